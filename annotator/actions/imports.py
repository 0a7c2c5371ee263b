"""Taking in a file. jobs/ingest.py reads it."""

from dataclasses import asdict
from typing import IO

from django.db import transaction

from annotator.actions.audit import record
from annotator.actions.jobs import enqueue
from annotator.errors import ConflictError
from annotator.formats.entries import Options
from annotator.formats.store import store
from annotator.models import Attachment, Docket, Import, Job, User


def receive_file(
    user: User | None, docket: Docket, name: str, file: IO[bytes], size: int
) -> Import:
    name = name.encode(errors="replace").decode()
    return Import.objects.create(docket=docket, user=user, name=name, sha256=store(file, size))


def supply_attachment(
    user: User, attachment: Attachment, name: str, file: IO[bytes], size: int
) -> Import:
    """Its text adds wordings to the docket, so it takes its turn as an import."""
    source = receive_file(user, attachment.docket, name, file, size)
    source.attachment = attachment
    source.save()
    start_import(user, source, Options())
    return source


def expand_attachment(user: User, attachment: Attachment) -> Import:
    """An import of the spreadsheet's rows, to be previewed and started like any other."""
    return attachment.imports.create(
        docket=attachment.docket,
        user=user,
        name=attachment.name,
        sha256=attachment.sha256,
        expands=True,
    )


@transaction.atomic
def start_import(user: User | None, source: Import, options: Options, delay: float = 0) -> Job:
    """Start an import, or start it again after a failure."""
    job = Import.objects.select_for_update().get(pk=source.pk).job
    if job and job.state != Job.State.FAILED:
        raise ConflictError("This import has already been started.")
    source.options = asdict(options)
    source.job = enqueue(Job.Kind.IMPORT, source.docket_id, source.pk, delay)
    source.save(update_fields=["options", "job"])
    record("import.start", user, source.docket_id, file=source.name, sha256=source.sha256)
    return source.job
