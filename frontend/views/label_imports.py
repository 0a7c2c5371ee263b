"""Uploading labels that were made elsewhere."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from annotator.access import Can
from annotator.actions.label_imports import IMPORT, import_labels
from annotator.actions.labels import undo_batch
from annotator.formats.labels import read_labels
from annotator.formats.store import store, stored_path
from frontend.forms.outline import LabelFileForm
from frontend.views.base import Visit, docket_page, posted


@docket_page(Can.SUPERVISE)
def label_imports(visit: Visit) -> HttpResponse:
    batches = visit.codebook.batches.filter(purpose=IMPORT)
    if undo := posted(visit.request, "undo"):
        pk = undo.get("batch", "")
        batch = get_object_or_404(batches, pk=pk if pk.isdecimal() and len(pk) < 19 else 0)
        undo_batch(visit.user, batch)
        messages.success(visit.request, f"Took back the labels of {batch.description}.")
        return visit.redirect("import-labels")
    form = LabelFileForm(posted(visit.request, "upload"), visit.request.FILES or None)
    report, refused = None, []
    if form.is_valid():
        with form.showing_errors("file"):
            file = form.cleaned_data["file"]
            rows = read_labels(stored_path(store(file, file.size)))
            report = import_labels(visit.user, visit.codebook, rows, file.name)
            refused = sorted(report.refused.items(), key=lambda item: -len(item[1]))
    given = Count("judgements", filter=Q(judgements__supersedes=None))
    earlier = batches.select_related("user").annotate(size=given).order_by("-pk")
    return visit.render(
        "outline/labels.html", form=form, report=report, refused=refused, batches=earlier
    )
