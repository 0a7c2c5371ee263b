"""One concern: its response, written beside its excerpts."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404

from annotator.access import Can
from annotator.actions.concerns import choose_quotation, merge_concerns, share_response
from annotator.actions.excerpts import want_excerpts
from annotator.actions.responses import update_response
from annotator.errors import InputError
from annotator.models import Concern
from annotator.selectors.excerpts import live_excerpts
from annotator.selectors.responses import Plan, history_of
from annotator.selectors.suggestions import quotations_of, shown
from frontend.forms.responses import ConcernForm, ResponseForm
from frontend.views.base import Visit, docket_page, posted
from frontend.views.respond import sort_excerpts

HISTORY = 100


@docket_page(Can.WRITE)
def concern(visit: Visit, pk: int) -> HttpResponse:
    docket = visit.docket
    fresh = want_excerpts(docket)
    found = get_object_or_404(docket.concerns.select_related("issue", "response__owner"), pk=pk)
    if data := posted(visit.request):
        return _change(visit, found, data)
    plan, response = Plan(docket), found.response
    excerpts = live_excerpts(docket).filter(concern=found)
    page = visit.page(excerpts.exclude(pk=found.quotation_id or 0))
    leading = quotations_of(docket, [found]) if page.number == 1 else {}
    others = [(plan.concern_numbers[c.pk], c) for c in plan.concerns if c != found]
    order = [*plan.concerns, None]
    initial = {"seen": response.revision, "owner": response.owner}
    return visit.render(
        "respond/concern.html",
        concern=found,
        response=response,
        number=plan.concern_numbers.get(pk, ""),
        following=order[order.index(found) + 1] if found in order else None,
        stale=not fresh,
        page=page,
        excerpts=[*leading.values(), *shown(docket, list(page)).values()],
        excerpt_count=excerpts.count(),
        offered=live_excerpts(docket).filter(offered=found, concern=None, set_aside="").count(),
        others=others,
        siblings=[(number, c) for number, c in others if c.issue_id == found.issue_id],
        sharers=[(number, c) for number, c in others if c.response_id == response.pk],
        form=ResponseForm(docket, initial=initial | {"rule_changed": response.rule_changed}),
        history=history_of(response)[:HISTORY],
    )


def _change(visit: Visit, found: Concern, data: QueryDict) -> HttpResponse:
    action, user, docket = data.get("action"), visit.user, visit.docket
    if action in ("move", "aside", "release"):
        reply = sort_excerpts(visit, only_unplaced=False)
        if (
            docket.concerns.filter(pk=found.pk).exists()
            or reply["Location"] != visit.request.get_full_path()
        ):
            return reply
        return visit.redirect("respond-issue", found.issue_id)
    try:
        if "quote" in data:
            choose_quotation(user, docket, ConcernForm(data).values()["quote"])
        elif action in ("merge", "share"):
            chosen = ConcernForm(data).values()["other"]
            other = get_object_or_404(docket.concerns, pk=chosen) if chosen else None
            if action == "share":
                share_response(user, found, other)
            elif other:
                merge_concerns(user, found, other)
                return visit.redirect("concern", other.pk)
        else:
            update_response(user, found, **ResponseForm(docket, data).values())
    except InputError as error:
        messages.error(visit.request, str(error))
    return visit.redirect("concern", found.pk)
