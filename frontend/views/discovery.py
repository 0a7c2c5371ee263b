"""Issues that the outline lacks, and sentences like a given one."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from annotator.access import Can
from annotator.actions.checks import adopt_group, search_for_issues
from annotator.errors import InputError
from annotator.models import Job
from annotator.selectors.coding import Place
from annotator.selectors.concordance import concordance_of
from annotator.selectors.passages import passages
from annotator.selectors.similar import similar_to_issue, similar_wordings
from annotator.selectors.status import worker_missing
from frontend.forms.checks import AdoptForm
from frontend.views.base import Visit, docket_page, posted
from frontend.views.cards import cards

EXAMPLES = 4


@docket_page(Can.SUPERVISE)
def groups(visit: Visit) -> HttpResponse:
    found = list(visit.codebook.groups.select_related("issue").order_by("pk"))
    if posted(visit.request, "search"):
        search_for_issues(visit.codebook)
        return visit.redirect("groups")
    if posted(visit.request, "draft"):
        with transaction.atomic():
            for group in (group for group in found if not group.issue):
                adopt_group(visit.user, group, group.name)
        messages.success(visit.request, "Here is your draft. Rename, nest and define its issues.")
        return visit.redirect("outline")
    concordance = concordance_of(visit.docket)
    examples = [concordance.first_places(group.wordings)[:EXAMPLES] for group in found]
    shown = iter(passages(visit.docket, [Place(*place) for places in examples for place in places]))
    job = visit.docket.jobs.filter(kind=Job.Kind.DISCOVER).order_by("pk").last()
    return visit.render(
        "discovery/groups.html",
        groups=[(g, [next(shown) for _ in e]) for g, e in zip(found, examples, strict=True)],
        job=job,
        no_worker=worker_missing(visit.docket),
        has_text=len(concordance.body),
    )


@docket_page(Can.SUPERVISE)
def adopt(visit: Visit, pk: int) -> HttpResponse:
    group = get_object_or_404(visit.codebook.groups, pk=pk)
    try:
        if data := posted(visit.request):
            issue = adopt_group(visit.user, group, **AdoptForm(visit.outline, group, data).values())
            messages.success(visit.request, f"“{issue.name}” is now an issue.")
    except InputError as error:
        messages.error(visit.request, str(error))
    return visit.redirect("groups")


@docket_page(Can.READ)
def like_sentence(visit: Visit, wording: int) -> HttpResponse:
    concordance = concordance_of(visit.docket)
    if wording >= len(concordance) or concordance.first[wording] < 0:
        raise Http404
    [original] = passages(visit.docket, [Place(wording, int(concordance.first[wording]))])
    return _similar(visit, similar_wordings(visit.docket, [wording]), original=original)


@docket_page(Can.READ)
def like_issue(visit: Visit, pk: int) -> HttpResponse:
    issue = get_object_or_404(visit.codebook.issues, pk=pk)
    found = similar_to_issue(visit.coding(), visit.outline.branch(pk))
    return _similar(visit, found, issue=issue)


def _similar(visit: Visit, found: list[int] | None, **context: object) -> HttpResponse:
    page = visit.page(found or [])
    places = [Place(*place) for place in concordance_of(visit.docket).first_places(list(page))]
    shown = cards(visit, visit.coding(list(page)), places)
    return visit.render(
        "discovery/similar.html", waiting=found is None, page=page, cards=shown, **context
    )
