"""Files on this machine into a docket, with no server or worker running."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from django.db import transaction

from annotator.actions.codebooks import request_round
from annotator.actions.dockets import create_docket, describe_docket
from annotator.actions.imports import receive_file, start_import
from annotator.actions.outline import merge_outline
from annotator.errors import InputError, naming
from annotator.formats.archives import folder_files, packed
from annotator.formats.documents import DocumentReader
from annotator.formats.entries import Options
from annotator.formats.outlines import read_outline
from annotator.jobs.run import Watcher
from annotator.jobs.runner import run_here
from annotator.management.base import progress_bar
from annotator.models import Docket, Import, Job
from annotator.models.dockets import DeletedError
from annotator.selectors.outline import codebook_of

# Workers leave a job alone for this long, so that the command runs it and can show progress.
HEAD_START_SECONDS = 5


def load_docket(
    public_id: str,
    paths: Sequence[Path],
    options: Options,
    issues: Path | None = None,
    proposal: Path | None = None,
) -> tuple[Docket, list[Import]]:
    """A bad file stops no other: its import has an `error`. If all are bad, this raises."""
    for path in filter(None, (*paths, issues, proposal)):
        path.stat()
    with transaction.atomic():
        existing = Docket.objects.filter(public_id__iexact=public_id).first()
        docket = existing or create_docket(None, public_id)
        codebook = codebook_of(docket)
        if proposal:
            with naming(proposal):
                describe_docket(None, docket, proposal=text_of(proposal))
        if issues:
            with naming(issues):
                merge_outline(None, codebook, read_outline(issues))
    with progress_bar() as watcher:
        try:
            imports = [_load(docket, path, options, watcher) for path in paths]
            if imports and all(source.error for source in imports):
                raise InputError(imports[0].error)
        except (Job.DoesNotExist, Import.DoesNotExist):
            raise DeletedError from None
        except InputError:
            # A mistyped docket ID must not leave an empty docket behind.
            if not existing and not docket.comment_set.exists():
                docket.imports.all().delete()
                docket.delete()
            raise
        run_here(request_round(codebook), watcher)
    return docket, imports


def text_of(path: Path) -> str:
    with DocumentReader() as reader:
        document = reader.read(path)
    if document.problem:
        raise InputError(document.detail)
    return document.text


def _load(docket: Docket, path: Path, options: Options, watcher: Watcher) -> Import:
    with naming(path):
        whole = packed(folder_files(path)) if path.is_dir() else nullcontext(path)
        name = f"{path.resolve().name}.zip" if path.is_dir() else path.name
        with whole as upload, upload.open("rb") as file:
            source = receive_file(None, docket, name, file, upload.stat().st_size)
    run_here(start_import(None, source, options, HEAD_START_SECONDS), watcher)
    return Import.objects.select_related("job").get(pk=source.pk)
