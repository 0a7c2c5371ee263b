"""Upload a file, check its columns, and watch it being imported."""

from itertools import islice
from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404

from analysis.sentences import Splitter
from annotator.access import Can
from annotator.actions.erasing.imports import Copies
from annotator.actions.imports import receive_file, start_import
from annotator.api.downloads import csv_download
from annotator.errors import InputError
from annotator.formats.archives import packed
from annotator.formats.comments import CommentTable
from annotator.formats.entries import Options, Submission
from annotator.formats.sources import Source
from annotator.formats.store import stored_path
from annotator.models import Import, Job
from annotator.selectors.exports.tables import rejected_rows
from annotator.selectors.redactions import redactions_by_id, scrubbed
from annotator.selectors.status import worker_missing
from frontend.forms.imports import ColumnsForm, UploadForm
from frontend.views.base import Visit, docket_page, posted

PREVIEW_ROWS = 5
PREVIEW_WITHIN_ROWS = 5000


@docket_page(Can.ADMINISTER)
def imports(visit: Visit) -> HttpResponse:
    form = UploadForm(posted(visit.request), visit.request.FILES or None)
    if form.is_valid():
        with form.showing_errors("uploads"):
            return visit.redirect("import", _receive(visit, form.cleaned_data["uploads"]).pk)
    earlier = visit.docket.imports.select_related("job", "user").order_by("-pk")
    return visit.render("imports/list.html", form=form, page=visit.page(earlier))


def _receive(visit: Visit, files: list[Any]) -> Import:
    if len(files) == 1:
        return receive_file(visit.user, visit.docket, files[0].name, files[0], files[0].size)
    with packed((file.name, file) for file in files) as path, path.open("rb") as together:
        name = f"{len(files)} files.zip"
        return receive_file(visit.user, visit.docket, name, together, path.stat().st_size)


@docket_page(Can.ADMINISTER)
def one_import(visit: Visit, pk: int) -> HttpResponse:
    source = get_object_or_404(visit.docket.imports.select_related("job"), pk=pk)
    job = source.job
    if job is None or (
        job.state == Job.State.FAILED and not source.reasons and not source.supplies
    ):
        return _preview(visit, source)
    if posted(visit.request) is not None:
        if job.state == Job.State.FAILED:
            start_import(visit.user, source, Options(**source.options))
        return visit.redirect("import", pk)
    rejected = source.rejected_rows.defer("cells").order_by("pk")[:10]
    missing = worker_missing(visit.docket)
    return visit.render("imports/one.html", source=source, rejected=rejected, no_worker=missing)


def _preview(visit: Visit, source: Import) -> HttpResponse:
    path, docket_id = stored_path(source.sha256), visit.docket.public_id
    form, sample, problem = None, [], source.job.error if source.job else ""
    readable, options = False, Options(**source.options)
    try:
        with Source(path, source.name, docket_id, options, keep=False) as upload:
            readable, valid = True, posted(visit.request) is not None
            if len(upload.tables) == 1:
                form = ColumnsForm(upload.tables[0], posted(visit.request))
                if valid := form.is_valid():
                    options, problem = form.options(), ""
                    upload.tables = [CommentTable(upload.tables[0].table, docket_id, options)]
            if valid and posted(visit.request, "import"):
                start_import(visit.user, source, options)
                return visit.redirect("import", source.pk)
            if all(table.usable for table in upload.tables):
                entries = islice(upload.entries(), PREVIEW_WITHIN_ROWS)
                sample = list(
                    islice((e for e in entries if isinstance(e, Submission)), PREVIEW_ROWS)
                )
    except InputError as error:
        problem = str(error)
    redacted = redactions_by_id(visit.docket, [row.public_id for row in sample])
    copies = Copies(visit.docket, Splitter())
    sample = [
        scrubbed(row, redacted[row.public_id] or copies.redactions_for([row.text]))
        for row in sample
    ]
    return visit.render(
        "imports/preview.html",
        source=source,
        form=form,
        sample=sample,
        problem=problem,
        readable=readable,
    )


@docket_page(Can.ADMINISTER)
def rejected(visit: Visit, pk: int) -> StreamingHttpResponse:
    source = get_object_or_404(visit.docket.imports, pk=pk)
    return csv_download(f"{visit.docket.public_id}-rejected-rows", rejected_rows(source))
