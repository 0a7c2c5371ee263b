"""regulations.gov into a docket, by way of a spool folder that the importer reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout
from tqdm import tqdm

from annotator.actions.attachments import note_failed_download
from annotator.actions.dockets import create_docket
from annotator.errors import InputError
from annotator.formats.entries import Options
from annotator.management.loading import load_docket
from annotator.models import Docket, Import
from annotator.remote.api import Api
from annotator.remote.comments import TopUp
from annotator.remote.downloads import download
from annotator.remote.spool import Spool
from annotator.remote.web import Web
from annotator.selectors.attachments import missing_attachments

TITLE_CHARACTERS = Docket._meta.get_field("title").max_length


def find_or_create_docket(public_id: str, title: str) -> Docket:
    docket = Docket.objects.filter(public_id__iexact=public_id).first()
    return docket or create_docket(None, public_id, title[:TITLE_CHARACTERS])


@contextmanager
def locked_spool(docket: Docket) -> Iterator[Spool]:
    # Named by uid, so that a new docket with an old ID is not taken to be fetched already.
    home = Path(settings.DATA_DIR, "fetch", str(docket.uid))
    home.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(home / "lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"{docket.public_id} is already being fetched.") from None
    with lock:
        yield Spool(home)


@dataclass
class Fetch:
    docket: Docket
    spool: Spool
    imports: list[Import] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    failed_downloads: int = 0

    def comments(self, api: Api, public_id: str) -> None:
        with self._importing(), tqdm(disable=None, leave=False, unit=" comments") as bar:
            TopUp(api, self.spool, bar.update, self.problems).run(public_id)

    def attachments(self, web: Web) -> None:
        self._import()  # What a killed run left is then no longer missing.
        missing = missing_attachments(self.docket)
        with self._importing(), tqdm(missing, disable=None, leave=False, unit=" files") as bar:
            for comment_id, urls in bar:
                if reason := download(web, self.spool, comment_id, urls):
                    note_failed_download(self.docket, comment_id, urls[0], reason)
                    self.failed_downloads += 1

    @contextmanager
    def _importing(self) -> Iterator[None]:
        """Imports after an error too. Ctrl-C stops at once, and leaves that to the next run."""
        try:
            yield
        except InputError:
            self._import()
            raise
        self._import()

    def _import(self) -> None:
        if self.spool.has_files():
            # A failed import raises, and so leaves the spool for the next run.
            self.imports += load_docket(self.docket.public_id, [self.spool.folder], Options())[1]
            self.spool.clear()
