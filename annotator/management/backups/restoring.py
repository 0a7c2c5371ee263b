"""Filling an empty installation from a backup: wholly, or not at all."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError

from annotator.errors import InputError
from annotator.management.backups import database
from annotator.management.backups.archive import DAMAGED, Manifest, member_of, opened, too_new
from annotator.management.backups.rows import Progress, load
from annotator.models import Docket


def restore(path: Path, progress: Progress) -> Manifest:
    """Jobs that were running come back so, and are taken up like those of a killed worker."""
    with opened(path) as archive, ExitStack() as undo:
        manifest = Manifest.read(archive)
        if manifest.migration not in database.known_migrations():
            raise too_new(manifest.version)
        names = manifest.stored_files(archive)
        with database.all_or_nothing():
            if Docket.ever.exists():
                raise InputError("This installation already has dockets. Restore into a new one.")
            # The files go first, so that no committed row is ever without its file.
            _restore_files(archive, names, undo, progress)
            try:
                _restore_tables(archive, manifest, progress)
            except (DataError, IntegrityError, ValidationError) as error:
                cause = str(error).partition("\n")[0][:200]
                raise InputError(f"The backup has a row that cannot be stored: {cause}") from error
        undo.pop_all()
    return manifest


def _restore_files(archive: ZipFile, names: list[str], undo: ExitStack, progress: Progress) -> None:
    with TemporaryDirectory(prefix="incoming-", dir=settings.DATA_DIR) as folder:
        incoming = Path(folder, "file")
        for name in names:
            with archive.open(name) as member, incoming.open("wb") as file:
                shutil.copyfileobj(member, file)
                file.flush()
                os.fsync(file.fileno())
            path = Path(settings.DATA_DIR, name)
            for parent in (path.parent.parent, path.parent):
                if not parent.exists():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            if not path.exists():
                undo.callback(path.unlink, missing_ok=True)
            incoming.replace(path)
            progress(archive.getinfo(name).file_size)


def _restore_tables(archive: ZipFile, manifest: Manifest, progress: Progress) -> None:
    models = database.tables_at(manifest.migration)
    if models.keys() != manifest.tables.keys():
        raise InputError(DAMAGED)
    # A session names its user by id, and the ids are about to mean other people.
    Session.objects.all().delete()
    database.start_again_at(manifest.migration)
    for name, table in manifest.tables.items():
        with archive.open(member_of(name)) as member:
            load(models[name], table, member, progress)
    database.migrate_to(database.known_migrations()[-1])
