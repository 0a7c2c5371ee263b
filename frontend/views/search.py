"""Search, and coding its hits in bulk."""

import uuid

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from annotator.access import Can
from annotator.actions import bulk_coding
from annotator.actions.bulk_coding import MAX_SENTENCES
from annotator.errors import InputError
from annotator.selectors.coding import Place
from annotator.selectors.search import Search
from annotator.selectors.search_batches import bulk_batches, recent_batches
from annotator.selectors.search_query import Piece, highlight
from frontend.forms.search import BulkForm, SearchForm
from frontend.views.base import Visit, docket_page
from frontend.views.cards import Card, cards


def _search(visit: Visit, form: SearchForm) -> Search:
    return Search(visit.codebook, visit.outline, visit.coding(), form.values()["q"], form.filters())


def _back(visit: Visit) -> HttpResponse:
    return redirect(reverse("search", args=[visit.docket.public_id], query=visit.request.GET))


def _marked(visit: Visit, found: Search, places: list[Place]) -> list[tuple[Card, list[Piece]]]:
    shown = cards(visit, found.coding, places)
    return [(card, highlight(card.passage.text, found.terms)) for card in shown]


def _hits(visit: Visit, found: Search) -> dict[str, object]:
    if visit.request.GET.get("show") != "comments":
        page = visit.page(found.wordings)
        return {"page": page, "sentences": _marked(visit, found, found.places([*page]))}
    page = visit.page(found.comments)
    hits = found.comment_hits([*page])
    places = [place for hit in hits for place in hit.places]
    marked = dict(zip(places, _marked(visit, found, places), strict=True))
    comments = [(hit.comment, [marked[place] for place in hit.places]) for hit in hits]
    return {"page": page, "comments": comments}


@docket_page(Can.READ)
def search(visit: Visit) -> HttpResponse:
    form = SearchForm(visit.docket, visit.outline, visit.request.GET)
    asked = form.is_valid() and (form.cleaned_data["q"] or form.filters_set())
    found = _search(visit, form) if asked else None
    return visit.render(
        "search/search.html",
        form=form,
        found=found,
        by_comment=visit.request.GET.get("show") == "comments",
        bulk=BulkForm(visit.outline) if visit.outline and Can.CORRECT in visit.abilities else None,
        limit=MAX_SENTENCES,
        batches=recent_batches(visit.codebook, visit.user),
        **(_hits(visit, found) if found else {}),
    )


@docket_page(Can.CORRECT)
def code_hits(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _back(visit)
    try:
        return _code(visit)
    except InputError as error:
        messages.error(visit.request, str(error))
        return _back(visit)


def _code(visit: Visit) -> HttpResponse:
    """Asks first. The confirmation names its sentences, so later hits are not swept in."""
    form = SearchForm(visit.docket, visit.outline, visit.request.GET)
    found, given = _search(visit, form), BulkForm(visit.outline, visit.request.POST).values()
    if not (given["everything"] or given["wordings"]):
        raise InputError("Tick at least one sentence.")
    rows = found.wordings if given["everything"] else found.among(given["wordings"])
    # One more than the limit is enough to be refused.
    places, issue, typed = found.places(rows[: MAX_SENTENCES + 1]), given["add"], form.values()["q"]
    if not given["key"]:
        return visit.render(
            "search/confirm.html",
            plan=bulk_coding.plan_coding(visit.user, visit.codebook, places, issue),
            issue=issue,
            wordings=[place.wording for place in places],
            key=uuid.uuid4().hex,
        )
    batch = bulk_coding.code_in_bulk(
        visit.user, visit.codebook, places, issue, query=typed, key=given["key"]
    )
    if batch and not batch.undone:
        messages.success(visit.request, f"Added “{issue.name}”. Undo is under Recent bulk coding.")
    else:
        messages.info(visit.request, "Nothing was changed.")
    return _back(visit)


@docket_page(Can.CORRECT)
def undo(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        pk = visit.request.POST.get("batch", "")[:18]
        batches = bulk_batches(visit.codebook)
        batch = get_object_or_404(batches, pk=int(pk) if pk.isdecimal() else 0)
        bulk_coding.undo_bulk(visit.user, batch)
        messages.success(visit.request, "Undone. Sentences recoded since keep their newer label.")
    return _back(visit)
