"""Sorting an issue's excerpts into concerns, and the lists of all concerns."""

from collections import Counter

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from annotator.access import Can
from annotator.actions.concerns import place_excerpts, set_aside
from annotator.actions.excerpts import want_excerpts
from annotator.errors import InputError
from annotator.models import Concern, Excerpt, Job, Response
from annotator.selectors.coding import Source
from annotator.selectors.excerpts import live_excerpts, unplaced
from annotator.selectors.responses import Plan
from annotator.selectors.suggestions import quotations_of, shown, suggestions_for, summarised
from frontend.forms.responses import SortingForm
from frontend.templatetags.display import counted
from frontend.views.base import Visit, docket_page, posted

SUGGESTIONS_PER_PAGE = 12


@docket_page(Can.WRITE)
def outline(visit: Visit) -> HttpResponse:
    fresh = want_excerpts(visit.docket)
    waiting = dict(unplaced(visit.docket).order_by().values_list("issue").annotate(Count("pk")))
    rows = [
        (
            section,
            waiting.get(section.node.issue.pk, 0),
            Counter(concern.response.state for concern in section.concerns),
        )
        for section in Plan(visit.docket).sections
    ]
    started = any(waiting.values()) or visit.docket.excerpts.filter(live=True).exists()
    return visit.render("respond/outline.html", rows=rows, stale=not fresh, started=started)


@docket_page(Can.WRITE)
def responses(visit: Visit) -> HttpResponse:
    fresh, plan = want_excerpts(visit.docket), Plan(visit.docket)
    lists = {
        "All": plan.concerns,
        "Mine": [c for c in plan.concerns if c.response.owner == visit.user],
    }
    for state in Response.State:
        lists[state.label] = [c for c in plan.concerns if c.response.state == state]
    chosen = visit.request.GET.get("show", "All")
    page = visit.page(lists.get(chosen, plan.concerns))
    return visit.render(
        "respond/responses.html",
        stale=not fresh,
        tabs=[(name, len(each)) for name, each in lists.items()],
        chosen=chosen,
        page=page,
        concerns=listed(visit, plan, list(page)),
    )


def listed(visit: Visit, plan: Plan, concerns: list[Concern]) -> list[dict[str, object]]:
    quoted = quotations_of(visit.docket, concerns)
    return [
        {
            "concern": concern,
            "number": plan.concern_numbers.get(concern.pk, ""),
            "node": visit.outline.nodes.get(concern.issue_id),
            "shown": quoted.get(concern.pk),
        }
        for concern in concerns
    ]


def sort_excerpts(visit: Visit, only_unplaced: bool) -> HttpResponse:
    """The buttons under a selection, or beside a suggestion."""
    request, docket = visit.request, visit.docket
    try:
        given = SortingForm(request.POST).values()
        ids = given["accept"][1:] or given["excerpts"]
        if posted(request, "aside") and not given["reason"]:
            raise InputError("Say why they need no response. It goes into the record.")
        if posted(request, "aside") or posted(request, "release"):
            set_aside(visit.user, docket, ids, given["reason"] if posted(request, "aside") else "")
            messages.success(request, f"Moved {counted(len(ids), 'excerpt')}.")
        else:
            pk = given["accept"][0] if given["accept"] else given["to"]
            to = get_object_or_404(docket.concerns, pk=pk) if pk else None
            concern = place_excerpts(visit.user, docket, ids, to, only_unplaced=only_unplaced)
            if to is None:
                return visit.redirect("concern", concern.pk)
            messages.success(request, f"Added {counted(len(ids), 'excerpt')} to the concern.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect(request.get_full_path())


@docket_page(Can.WRITE)
def issue(visit: Visit, pk: int) -> HttpResponse:
    docket, asked = visit.docket, visit.request.GET
    if pk not in visit.outline.nodes:
        raise Http404
    fresh = want_excerpts(docket)
    if posted(visit.request):
        return sort_excerpts(visit, only_unplaced=True)
    plan, suggestions = Plan(docket), suggestions_for(docket, pk)
    [section] = [section for section in plan.sections if section.node.issue.pk == pk]
    aside = live_excerpts(docket).filter(issue=pk).exclude(set_aside="")
    opened = next((s for s in suggestions if asked.get("group") == str(s.ids[0])), None)
    if opened or "aside" in asked:
        page = visit.page(opened.ids if opened else aside.values_list("pk", flat=True))
        found = shown(docket, list(Excerpt.objects.filter(pk__in=list(page))))
        part: dict[str, object] = {
            "excerpts": [found[each] for each in page if each in found],
            "opened": opened,
        }
    else:
        page = visit.page(suggestions, SUGGESTIONS_PER_PAGE)
        offered = {concern.pk: concern for concern in section.concerns}
        summaries = [each for each in summarised(docket, list(page)) if each.shown]
        part = {"suggestions": [(s, offered.get(s.suggestion.concern or 0)) for s in summaries]}
    suggesting = docket.jobs.filter(kind=Job.Kind.SUGGEST, finished_at=None).exists()
    # Writers' words stay in sight when a concern has lost its excerpts.
    emptied = docket.concerns.filter(issue=pk, submissions=0).select_related("response__owner")
    return visit.render(
        "respond/issue.html",
        section=section,
        stale=not fresh,
        suggesting=suggesting,
        concerns=listed(visit, plan, [*section.concerns, *emptied]),
        choices=[(plan.concern_numbers[each.pk], each) for each in section.concerns],
        may_release="aside" in asked,
        waiting=sum(len(each.ids) for each in suggestions),
        aside=aside.count(),
        predicted=len(visit.coding().wordings(Source.PREDICTED, {pk})),
        page=page,
        **part,
    )
