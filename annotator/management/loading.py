"""Files on this machine into a docket, with no server or worker running."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from django.db import transaction

from annotator.actions.codebooks import request_round
from annotator.actions.dockets import create_docket, describe_docket
from annotator.actions.imports import receive_file, start_import
from annotator.actions.outline import merge_outline
from annotator.errors import InputError
from annotator.formats.comments import CommentTable, Options
from annotator.formats.outlines import read_outline
from annotator.formats.text import read_text
from annotator.jobs.runner import run_here
from annotator.management.base import progress_bar
from annotator.models import Docket, Import, Job
from annotator.selectors.outline import codebook_of

# Workers leave a job alone for this long, so that the command runs it and can show progress.
HEAD_START_SECONDS = 5


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def load_docket(
    public_id: str,
    paths: Sequence[Path],
    options: Options,
    issues: Path | None = None,
    proposal: Path | None = None,
) -> tuple[Docket, list[Import]]:
    """Every file is checked before anything is stored."""
    for path in paths:
        with _naming(path):
            CommentTable(path, public_id, options).survey()
    with transaction.atomic():
        docket = Docket.objects.filter(public_id__iexact=public_id).first()
        docket = docket or create_docket(None, public_id)
        codebook = codebook_of(docket)
        if proposal:
            with _naming(proposal):
                describe_docket(None, docket, proposal=read_text(proposal))
        if issues:
            with _naming(issues):
                merge_outline(None, codebook, read_outline(issues))
    imports = []
    with progress_bar() as watcher:
        for path in paths:
            with _naming(path), path.open("rb") as file:
                source = receive_file(None, docket, path.name, file, path.stat().st_size)
                job = run_here(start_import(None, source, options, HEAD_START_SECONDS), watcher)
                if job.state == Job.State.FAILED:
                    raise InputError(job.error)
            source.refresh_from_db()
            imports.append(source)
        run_here(request_round(codebook), watcher)
    return docket, imports
