"""Making a backup while people work."""

import os
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings
from django.utils import timezone

from annotator.errors import InputError
from annotator.management.backups import database
from annotator.management.backups.archive import FORMAT, STORED_FILE, Manifest, member_of
from annotator.management.backups.rows import Progress, dump
from annotator.selectors.uploads import uploads_in_use


def back_up(path: Path, progress: Progress) -> Manifest:
    if path.is_dir() or not path.parent.is_dir():
        raise InputError("Name a file in a folder that exists.")
    # Moved into place when whole, so that a failure leaves what was there before.
    with TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
        whole = Path(folder, path.name)
        whole.touch(mode=0o600)
        with whole.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as made:
                manifest = _fill(made, progress)
            file.flush()
            os.fsync(file.fileno())
        whole.replace(path)
    return manifest


def _fill(archive: ZipFile, progress: Progress) -> Manifest:
    # Listed before the snapshot, so that no shard is of sentences that the snapshot lacks.
    features = _stored("features")
    with database.snapshot():
        migration, created_at = database.applied_migration(), timezone.now()
        if migration not in database.known_migrations():
            raise InputError("A newer docketsift has used this database. Back it up with that one.")
        # Listed after it, so that every upload to which it refers is there.
        uploads = _stored("uploads")
        gone = [name for name in (*uploads, *features) if not _add(archive, name, progress)]
        if gone and uploads_in_use() & {Path(name).name for name in gone}:
            raise InputError("A docket was deleted during the backup. Run it again.")
        tables = {}
        for name, model in database.tables_at(migration).items():
            with archive.open(member_of(name), "w", force_zip64=True) as member:
                tables[name] = dump(model, member, progress)
    files = len(uploads) + len(features) - len(gone)
    when = created_at.isoformat(timespec="seconds")
    manifest = Manifest(FORMAT, version("docketsift"), when, migration, tables, files)
    manifest.write(archive)
    return manifest


def _stored(folder: str) -> list[str]:
    data = Path(settings.DATA_DIR)
    names = (path.relative_to(data).as_posix() for path in data.glob(f"{folder}/*/*"))
    return sorted(filter(STORED_FILE.fullmatch, names))


def _add(archive: ZipFile, name: str, progress: Progress) -> bool:
    """False if the file has just been removed."""
    # Vectors do not compress.
    method = ZIP_STORED if name.startswith("features/") else ZIP_DEFLATED
    try:
        archive.write(Path(settings.DATA_DIR, name), name, method)
    except FileNotFoundError:
        return False
    progress(archive.getinfo(name).file_size)
    return True
