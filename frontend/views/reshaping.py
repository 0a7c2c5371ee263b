"""Merging, splitting and retiring an issue, each after a preview; and reviewing stale answers."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from annotator.access import Can
from annotator.actions.reshaping import merge_issues, restore_issue, retire_issue, split_issue
from annotator.errors import InputError
from annotator.formats.outlines import OutlineRow, free_code, parse_outline
from annotator.models import Issue
from annotator.models.codebooks import EDITABLE
from annotator.selectors.outline import used_codes
from annotator.selectors.review import review_queue
from frontend.forms.base import Form
from frontend.forms.outline import MergeForm, SplitForm
from frontend.views.base import Visit, docket_page, posted
from frontend.views.cards import cards
from frontend.views.outline import issue_in


def _previewing(visit: Visit) -> bool:
    return not posted(visit.request, "confirm")


def _done(visit: Visit, news: str) -> HttpResponse:
    messages.success(visit.request, news)
    return visit.redirect("outline")


@docket_page(Can.SUPERVISE, EDITABLE)
def merge(visit: Visit, pk: int) -> HttpResponse:
    issue, preview, shown = issue_in(visit, pk), _previewing(visit), {}
    form = MergeForm(visit.outline, issue, posted(visit.request))
    if form.is_valid():
        with form.showing_errors("into"):
            into = form.issues[form.cleaned_data["into"]]
            impact = merge_issues(visit.user, issue, into, preview=preview)
            if not preview:
                return _done(visit, f"Merged “{issue.name}” into “{into.name}”.")
            moving = [child for child in impact.children if child != into]
            shown = {"impact": impact, "into": into, "moving": moving}
    return visit.render("outline/merge.html", form=form, issue=issue, **shown)


@docket_page(Can.SUPERVISE, EDITABLE)
def split(visit: Visit, pk: int) -> HttpResponse:
    issue, preview, shown = issue_in(visit, pk), _previewing(visit), {}
    form = SplitForm(posted(visit.request))
    if form.is_valid():
        with form.showing_errors("text"):
            beside = form.cleaned_data["beside"]
            parent = visit.outline.nodes[pk].summary["parent"] if beside else issue.code
            parts = _parts(form.cleaned_data["text"], parent, used_codes(visit.codebook))
            impact = split_issue(visit.user, issue, parts, preview=preview)
            if not preview:
                return _done(visit, f"Split “{issue.name}”.")
            shown = {"impact": impact, "parts": parts, "beside": beside}
    return visit.render("outline/split.html", form=form, issue=issue, **shown)


def _parts(text: str, parent: str, used: set[str]) -> list[OutlineRow]:
    """A line with no code of its own in square brackets is numbered under the parent."""
    parts = []
    for line in text.splitlines():
        for row in parse_outline(line):
            code = row.code if f"[{row.code}]" in line else free_code(parent, used)
            used.add(code.casefold())
            parts.append(row._replace(code=code, parent=parent))
    return parts


@docket_page(Can.SUPERVISE, EDITABLE)
def retire(visit: Visit, pk: int) -> HttpResponse:
    issue, preview, impact = issue_in(visit, pk), _previewing(visit), None
    form = Form({})
    with form.showing_errors():
        impact = retire_issue(visit.user, issue, preview=preview)
        if not preview:
            return _done(visit, f"Retired “{issue.name}”.")
    return visit.render("outline/retire.html", form=form, issue=issue, impact=impact)


@require_POST
@docket_page(Can.SUPERVISE, EDITABLE)
def restore(visit: Visit, pk: int) -> HttpResponse:
    issue = get_object_or_404(Issue.ever, codebook=visit.codebook, pk=pk)
    try:
        restore_issue(visit.user, issue)
    except InputError as error:
        messages.error(visit.request, str(error))
        return visit.redirect("outline")
    return _done(visit, f"Restored “{issue.name}”.")


@docket_page(Can.READ, EDITABLE)
def review(visit: Visit) -> HttpResponse:
    page = visit.page(review_queue(visit.codebook, visit.user))
    places = [stale.place for stale in page.object_list]
    shown = cards(visit, visit.coding([place.wording for place in places]), places)
    rows = [
        (stale, card, visit.outline.codes(stale.kept))
        for stale, card in zip(page.object_list, shown, strict=True)
    ]
    return visit.render("outline/review.html", page=page, rows=rows)
