"""Removes what is no longer needed. Several hosts may do so at once."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone

from annotator.actions.jobs import WRITERS, enqueue
from annotator.jobs.pacing import erase, steps
from annotator.models import Docket, Import, Job, Round
from annotator.selectors.uploads import uploads_in_use

JOBS_KEPT = timedelta(hours=1)
FAILURES_KEPT = timedelta(days=30)
ROUNDS_KEPT = 100
# A file is written before the row that refers to it.
FILES_KEPT = timedelta(days=1)
EPOCH = datetime.fromtimestamp(0, UTC)


def tidy() -> None:
    now = timezone.now()
    old_rounds = Round.objects.filter(number__lte=F("codebook__round_number") - ROUNDS_KEPT)
    for rows in (_old_jobs(now), old_rounds, Session.objects.filter(expire_date__lt=now)):
        for some in steps(rows):
            erase(some)
    _resume_deletions()
    _tidy_files(now - FILES_KEPT)


def docket_folders(docket: Docket) -> list[Path]:
    data = Path(settings.DATA_DIR)
    return [data / "features" / docket.uid.hex, data / "fetch" / str(docket.uid)]


def remove_unused_uploads(before: datetime) -> None:
    # An import stores its attachments some time before it saves their rows.
    running = Import.objects.filter(job__state=Job.State.RUNNING)
    before = min([before, *running.values_list("created_at", flat=True)])
    used = uploads_in_use()
    uploads = Path(settings.DATA_DIR).glob("uploads/*/*")
    remove(_written((path for path in uploads if path.name not in used), before, _first_use()))


def remove(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)


def _old_jobs(now: datetime) -> QuerySet[Job]:
    finished = Job.objects.exclude(finished_at=None).exclude(kind__in=WRITERS)
    latest = finished.values("kind", "subject").annotate(latest=Max("pk")).values("latest")
    smooth = Q(state=Job.State.DONE, attempts__lte=1, finished_at__lt=now - JOBS_KEPT)
    return finished.filter(smooth | Q(finished_at__lt=now - FAILURES_KEPT)).exclude(pk__in=latest)


def _resume_deletions() -> None:
    """No page offers to retry one that has failed, since its docket has no pages."""
    working = Job.objects.filter(kind=Job.Kind.DELETE, finished_at=None).values("docket")
    for docket in Docket.ever.exclude(deleted_at=None).exclude(pk__in=working):
        enqueue(Job.Kind.DELETE, docket.pk, docket.pk)


def _tidy_files(before: datetime) -> None:
    data = Path(settings.DATA_DIR)
    remove(_written([*data.glob("incoming-*"), *data.glob("features/*/*.part")], before))
    owned = {folder for docket in Docket.ever.only("uid") for folder in docket_folders(docket)}
    for folder in owned:
        remove(_outgrown(folder))
    # An empty database beside stored files is more likely to be the wrong database.
    if owned:
        folders = {*data.glob("features/*"), *data.glob("fetch/*")}
        remove(_written(folders - owned, before, _first_use()))
        remove_unused_uploads(before)


def _outgrown(folder: Path) -> Iterator[Path]:
    """Shards, named BLOCK-ROWS, of a block that has a longer one."""
    longest: dict[str, Path] = {}
    for path in sorted(folder.glob("*-*.npy"), key=lambda path: (len(path.name), path.name)):
        block = path.name.partition("-")[0]
        if block in longest:
            yield longest[block]
        longest[block] = path


def _first_use() -> datetime:
    """Files older than the database are another's, as after a change of DATABASE_URL."""
    first: datetime = MigrationRecorder.Migration.objects.earliest("applied").applied
    return first


def _written(paths: Iterable[Path], before: datetime, after: datetime = EPOCH) -> Iterator[Path]:
    for path in paths:
        with suppress(FileNotFoundError):  # Another host was first.
            if after.timestamp() < path.stat().st_mtime < before.timestamp():
                yield path
