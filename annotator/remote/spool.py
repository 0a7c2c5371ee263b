"""What has been fetched for one docket: files that await import, and a log of their dates."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from annotator.remote.web import RemoteError

# One visible path component on any system, with room for a suffix.
SAFE_NAME = re.compile(r"\w[\w .,()+%-]{0,199}", re.ASCII)


class Spool:
    def __init__(self, home: Path) -> None:
        self.folder = home / "regulations.gov"
        self._partial = home / "partial"
        self._log = home / "dates.log"
        self._dates: dict[str, datetime] = {}
        with suppress(FileNotFoundError), self._log.open(encoding="utf-8") as lines:
            for line in lines:
                with suppress(ValueError):  # A kill can cut the last line short.
                    date, key, _ = line.split("\t")
                    self._dates[key] = datetime.fromisoformat(date)

    def path(self, *names: str) -> Path:
        for name in names:
            if not SAFE_NAME.fullmatch(name):
                raise RemoteError(f"{name[:80]!r} cannot be used as a file name.")
        return self.folder.joinpath(*names)

    def write(self, path: Path, blocks: Iterable[bytes]) -> None:
        """The file appears whole or not at all."""
        try:
            with self._partial.open("wb") as file:
                file.writelines(blocks)
                file.flush()
                os.fsync(file.fileno())
            path.parent.mkdir(parents=True, exist_ok=True)
            self._partial.replace(path)
        finally:
            self._partial.unlink(missing_ok=True)

    def has_files(self) -> bool:
        return any(path.is_file() for path in self.folder.rglob("*"))

    def clear(self) -> None:
        shutil.rmtree(self.folder)

    def date_of(self, key: str) -> datetime | None:
        return self._dates.get(key)

    def note_date(self, key: str, moment: datetime) -> None:
        if self._dates.get(key) != moment:
            self._dates[key] = moment
            with self._log.open("a", encoding="utf-8") as log:
                log.write(f"\n{moment.isoformat()}\t{key}\t")
