"""The sentences behind the agreement figures, and their adjudication."""

import uuid
from http import HTTPStatus
from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from annotator.access import Can
from annotator.actions.team import adjudicate
from annotator.errors import ConflictError, InputError
from annotator.selectors import disputes
from annotator.selectors.agreement import Agreement
from annotator.selectors.first_answers import MODEL
from frontend.forms.team import AdjudicationForm
from frontend.views.base import Visit, docket_page, posted
from frontend.views.cards import Card, cards
from frontend.views.team import chosen_agreement, numbers


class Dispute(NamedTuple):
    card: Card
    sides: list[disputes.Side]
    settled: bool


def _shown(visit: Visit, found: Agreement, wordings: list[int]) -> list[Dispute]:
    places = [disputes.place_of(found, wording) for wording in wordings]
    settled = disputes.settled_wordings(visit.codebook)
    return [
        Dispute(card, disputes.sides(found, wording), wording in settled)
        for wording, card in zip(
            wordings, cards(visit, visit.coding(wordings), places), strict=True
        )
    ]


@docket_page(Can.SUPERVISE)
def disagreements(visit: Visit) -> HttpResponse:
    found, issues = chosen_agreement(visit), numbers(visit, "issue")
    page = visit.page(disputes.disagreements(found, issues))
    return visit.render(
        "team/disagreements.html",
        agreement=found,
        issues=[visit.outline.nodes.get(pk) for pk in issues],
        page=page,
        disputes=_shown(visit, found, list(page)),
        with_model=MODEL in found.between,
    )


@docket_page(Can.SUPERVISE)
def adjudication(visit: Visit) -> HttpResponse:
    """Shows the `wording` asked for, or else the one that waits next `after` another."""
    form, asked = AdjudicationForm(posted(visit.request)), numbers(visit, "wording")
    status = HTTPStatus.OK
    if form.is_bound:
        try:
            given = form.values()
            asked = [given["wording"]]
            adjudicate(visit.user, visit.codebook, codes=given.pop("issues"), **given)
            return redirect(f"{visit.request.path}?after={asked[0]}")
        except InputError as error:
            messages.error(visit.request, f"Not saved. {error}")
            stale = isinstance(error, ConflictError)
            status = HTTPStatus.CONFLICT if stale else HTTPStatus.BAD_REQUEST
    # Before the answers are read, so that one which arrives in between makes the page stale.
    seen = disputes.latest_judgement(visit.codebook)
    found = Agreement(visit.codebook, visit.outline, visit.user)
    asked = [wording for wording in asked if wording in found.sentences]
    if "wording" in visit.request.GET and not asked and not form.is_bound:
        raise Http404
    after = [wording for wording in numbers(visit, "after")[:1] if wording in found.sentences]
    waiting = disputes.unsettled(visit.codebook, found.sentences)
    place = {wording: at for at, wording in enumerate(found.sentences)}
    later = [wording for wording in waiting if after and place[wording] > place[after[0]]]
    current = (asked or later or waiting)[:1]
    shown = _shown(visit, found, current + after)
    response = visit.render(
        "team/adjudicate.html",
        dispute=shown[0] if current else None,
        previous=shown[-1] if after else None,
        waiting=len(waiting),
        seen=seen,
        key=uuid.uuid4().hex,
    )
    response.status_code = status
    return response
