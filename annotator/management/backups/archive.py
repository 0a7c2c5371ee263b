"""The file: a zip of a manifest, JSON lines for each table, and the stored files."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from annotator.errors import InputError

FORMAT = 1
MANIFEST = "docketsift-backup.json"
# All that a backup may put in the data folder. No part can be "..", a drive or a root.
STORED_FILE = re.compile(
    r"uploads/[0-9a-f]{2}/[0-9a-f]{64}|features/[0-9a-f]{32}/\w[\w.-]*\.np[yz]"
)
DAMAGED = "This is not a whole docketsift backup. It may be cut short or damaged."


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: int
    # The highest id ever given out. Caches and JSON fields hold ids, so none may be used twice.
    last_id: int


@dataclass(frozen=True)
class Manifest:
    format: int
    version: str
    created_at: str
    # The last one applied, which says what the tables mean.
    migration: str
    tables: dict[str, Table]
    files: int

    @property
    def summary(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"{rows:,} rows and {self.files:,} stored files"

    def write(self, archive: ZipFile) -> None:
        archive.writestr(MANIFEST, json.dumps(asdict(self), indent=1))

    @classmethod
    def read(cls, archive: ZipFile) -> "Manifest":
        values = json.loads(archive.read(MANIFEST))
        if values["format"] > FORMAT:
            raise too_new(values["version"])
        tables = {name: Table(**table) for name, table in values["tables"].items()}
        return cls(**values | {"tables": tables})

    def stored_files(self, archive: ZipFile) -> list[str]:
        others = {MANIFEST, *map(member_of, self.tables)}
        names = [name for name in archive.namelist() if name not in others]
        for name in names:
            if not STORED_FILE.fullmatch(name):
                raise InputError(f"The backup holds {name[:100]!r}, which has no place in one.")
        if len(names) != self.files:
            raise InputError(DAMAGED)
        return names


def member_of(table: str) -> str:
    return f"tables/{table}.jsonl"


def too_new(version: str) -> InputError:
    return InputError(f"A newer docketsift ({version}) made this backup. Upgrade, then restore.")


@contextmanager
def opened(path: Path) -> Iterator[ZipFile]:
    """A member's checksum is tested when it has been read, so damage may show at any time."""
    try:
        with ZipFile(path) as archive:
            yield archive
    # The last is for a flipped bit that reads as encryption, or as an unknown compression.
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        TypeError,
        ValueError,
        RuntimeError,
    ) as error:
        raise InputError(DAMAGED) from error
