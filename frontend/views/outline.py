"""Writing the issue outline."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from annotator.access import Can, dockets_for
from annotator.actions.outline import delete_issue, merge_outline, reorder_issue
from annotator.errors import ConflictError
from annotator.formats.outlines import OutlineRow, parse_outline, read_outline
from annotator.formats.store import store, stored_path
from annotator.models import Issue
from annotator.models.codebooks import EDITABLE
from annotator.selectors.outline import codebook_of, departed_issues, outline_rows
from annotator.selectors.review import impact_of, review_queue
from frontend.forms.outline import CopyOutlineForm, IssueForm, OutlineFileForm, TypedOutlineForm
from frontend.templatetags.display import counted
from frontend.views.base import Visit, docket_page, posted


@docket_page(Can.SUPERVISE, EDITABLE)
def outline(visit: Visit) -> HttpResponse:
    typed = TypedOutlineForm(visit.kind, posted(visit.request, "type"))
    upload = OutlineFileForm(posted(visit.request, "upload"), visit.request.FILES or None)
    others = dockets_for(visit.user).exclude(pk=visit.docket.pk)
    outlined = others.filter(codebooks__kind=visit.codebook.kind, codebooks__outline_revision__gt=0)
    copy = CopyOutlineForm(outlined, posted(visit.request, "copy"))
    departed = departed_issues(visit.codebook)
    if typed.is_valid():
        with typed.showing_errors("text"):
            reserved = [OutlineRow(issue.code, issue.name) for issue in departed]
            existing = [*outline_rows(visit.codebook), *reserved]
            return _merge(visit, parse_outline(typed.cleaned_data["text"], existing))
    if upload.is_valid():
        with upload.showing_errors("file"):
            file = upload.cleaned_data["file"]
            return _merge(visit, read_outline(stored_path(store(file, file.size))))
    if copy.is_valid():
        with copy.showing_errors("docket"):
            source = copy.dockets[copy.cleaned_data["docket"]]
            return _merge(visit, outline_rows(codebook_of(source, visit.codebook.kind)))
    siblings = visit.outline.children
    return visit.render(
        "outline/outline.html",
        rows=[(node, siblings[node.issue.parent_id]) for node in visit.outline],
        departed=departed,
        waiting=len(review_queue(visit.codebook, visit.user)),
        typed=typed,
        upload=upload,
        copy=copy,
    )


def issue_in(visit: Visit, pk: int) -> Issue:
    return get_object_or_404(visit.codebook.issues, pk=pk)


@docket_page(Can.SUPERVISE, EDITABLE)
def edit_issue(visit: Visit, pk: int) -> HttpResponse:
    issue = issue_in(visit, pk)
    form = IssueForm(visit.outline, issue, posted(visit.request))
    if form.is_valid():
        with form.showing_errors():
            if not posted(visit.request, "delete"):
                return _merge(visit, [OutlineRow(code=issue.code, **form.cleaned_data)])
            delete_issue(visit.user, issue)
            messages.success(visit.request, f"Deleted “{issue.name}”.")
            return visit.redirect("outline")
    return visit.render("outline/issue.html", form=form, issue=issue, impact=impact_of(issue))


@require_POST
@docket_page(Can.SUPERVISE, EDITABLE)
def reorder(visit: Visit, pk: int) -> HttpResponse:
    # The page that follows shows an issue that has just left as gone.
    with suppress(ConflictError):
        reorder_issue(visit.user, issue_in(visit, pk), -1 if posted(visit.request, "up") else 1)
    response = visit.redirect("outline")
    response["Location"] += f"#issue-{pk}"
    return response


def _merge(visit: Visit, rows: list[OutlineRow]) -> HttpResponse:
    changed = merge_outline(visit.user, visit.codebook, rows)
    news = f"Saved {counted(changed, visit.codebook.noun)}." if changed else "Nothing had changed."
    messages.success(visit.request, news)
    return visit.redirect("outline")
