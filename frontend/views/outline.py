"""Writing the issue outline."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from annotator.access import Can
from annotator.actions.outline import delete_issue, merge_outline
from annotator.formats.outlines import OutlineRow, parse_outline, read_outline
from annotator.formats.store import store, stored_path
from frontend.forms.outline import IssueForm, OutlineFileForm, TypedOutlineForm
from frontend.templatetags.display import counted
from frontend.views.base import Visit, docket_page, posted


@docket_page(Can.SUPERVISE)
def outline(visit: Visit) -> HttpResponse:
    typed = TypedOutlineForm(posted(visit.request, "type"))
    upload = OutlineFileForm(posted(visit.request, "upload"), visit.request.FILES or None)
    if typed.is_valid():
        with typed.showing_errors("text"):
            existing = [
                OutlineRow(i["code"], i["name"], i["parent"]) for i in visit.issue_summaries()
            ]
            return _merge(visit, parse_outline(typed.cleaned_data["text"], existing))
    if upload.is_valid():
        with upload.showing_errors("file"):
            file = upload.cleaned_data["file"]
            return _merge(visit, read_outline(stored_path(store(file, file.size))))
    return visit.render("outline/outline.html", typed=typed, upload=upload)


@docket_page(Can.SUPERVISE)
def edit_issue(visit: Visit, pk: int) -> HttpResponse:
    issue = get_object_or_404(visit.codebook.issues, pk=pk)
    form = IssueForm(visit.outline, issue, posted(visit.request))
    if form.is_valid():
        with form.showing_errors():
            if not posted(visit.request, "delete"):
                return _merge(visit, [OutlineRow(code=issue.code, **form.cleaned_data)])
            delete_issue(visit.user, issue)
            messages.success(visit.request, f"Deleted “{issue.name}”.")
            return visit.redirect("outline")
    return visit.render("outline/issue.html", form=form, issue=issue)


def _merge(visit: Visit, rows: list[OutlineRow]) -> HttpResponse:
    changed = merge_outline(visit.user, visit.codebook, rows)
    news = f"Saved {counted(changed, 'issue')}." if changed else "Nothing had changed."
    messages.success(visit.request, news)
    return visit.redirect("outline")
