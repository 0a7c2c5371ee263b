"""The queue of attachments that could not be read, and the files themselves."""

import io

from django.contrib import messages
from django.db.models import Count
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404

from annotator.access import Can
from annotator.actions.attachments import settle_attachment
from annotator.actions.imports import expand_attachment, supply_attachment
from annotator.formats.store import stored_path
from annotator.models import Attachment
from annotator.selectors.attachments import attachments_of, waiting_attachments
from frontend.forms.attachments import DismissForm, FileForm, PasteForm
from frontend.views.base import Visit, docket_page, posted

State = Attachment.State


@docket_page(Can.READ)
def attachments(visit: Visit) -> HttpResponse:
    everything = attachments_of(visit.docket)
    counts = dict(everything.order_by().values_list("state").annotate(Count("pk")))
    state = visit.request.GET.get("state", "")
    shown = everything.filter(state=state) if state in counts else waiting_attachments(visit.docket)
    return visit.render(
        "attachments/list.html",
        page=visit.page(shown.select_related("comment").defer("comment__layout", "pages")),
        state=state if state in counts else "",
        states=[(each, counts[each]) for each in State if each in counts],
        waiting=sum(count for each, count in counts.items() if each not in Attachment.SETTLED),
        missing=counts.get(State.MISSING),
    )


@docket_page(Can.ADMINISTER)
def attachment(visit: Visit, pk: int) -> HttpResponse:
    found, request = get_object_or_404(attachments_of(visit.docket), pk=pk), visit.request
    upload = FileForm(posted(request, "upload"), request.FILES or None)
    paste, dismiss = PasteForm(posted(request, "paste")), DismissForm(posted(request, "dismiss"))
    source = None
    if upload.is_valid():
        with upload.showing_errors("file"):
            file = upload.cleaned_data["file"]
            source = supply_attachment(visit.user, found, file.name, file, file.size)
    elif paste.is_valid():
        text = paste.cleaned_data["text"].encode("utf-8-sig")
        name = f"{found.key} (pasted).txt"
        source = supply_attachment(visit.user, found, name, io.BytesIO(text), len(text))
    elif posted(request, "expand") and found.state == State.SPREADSHEET and found.sha256:
        source = expand_attachment(visit.user, found)
    elif posted(request, "retry") and found.state == State.SCANNED and found.sha256:
        path = stored_path(found.sha256)
        with path.open("rb") as file:
            source = supply_attachment(visit.user, found, found.name, file, path.stat().st_size)
    elif dismiss.is_valid() and found.waiting:
        settle_attachment(visit.user, found, State.DISMISSED, dismiss.cleaned_data["reason"])
        messages.success(request, f"{found.name} has left the queue.")
        return visit.redirect("attachments")
    if source:
        return visit.redirect("import", source.pk)
    forms = {"upload": upload, "paste": paste, "dismiss": dismiss}
    return visit.render("attachments/one.html", attachment=found, **forms)


@docket_page(Can.READ)
def original(visit: Visit, pk: int) -> FileResponse:
    found = get_object_or_404(attachments_of(visit.docket), pk=pk)
    if not found.sha256:
        raise Http404
    # Never shown in the browser, since the public chose its content.
    return FileResponse(
        stored_path(found.sha256).open("rb"),
        as_attachment=True,
        filename=" ".join(found.name.split()),
        content_type="application/octet-stream",
    )
