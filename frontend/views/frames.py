"""Requests and frames, merged over the docket."""

from django.http import HttpResponse

from annotator.access import Can
from annotator.models.trees import Merged
from annotator.selectors.frames import sentences_of
from frontend.views.base import Visit, docket_page
from frontend.views.cards import cards
from frontend.views.opinions import render_analysis


def _typed(visit: Visit, name: str) -> str:
    return visit.request.GET.get(name, "").replace("\0", "").strip()[:200]


@docket_page(Can.READ)
def requests(visit: Visit) -> HttpResponse:
    words = _typed(visit, "q")
    groups = visit.docket.requestgroups.filter(action__icontains=words).defer("wordings")
    return render_analysis(visit, "opinions/requests.html", page=visit.page(groups), q=words)


@docket_page(Can.READ)
def frames(visit: Visit) -> HttpResponse:
    words = _typed(visit, "q")
    merged = visit.docket.mergedframes.filter(name__icontains=words.replace(" ", "_"))
    page = visit.page(merged.defer("wordings"))
    return render_analysis(visit, "opinions/frames.html", page=page, q=words)


@docket_page(Can.READ)
def request_group(visit: Visit) -> HttpResponse:
    # By its words, since groups are made anew as the analysis goes on.
    asked = {"action": visit.request.GET.get("action", "").replace("\0", "")}
    groups = visit.docket.requestgroups.filter(negated="not" in visit.request.GET, **asked)
    return _sentences(visit, groups.first(), "requests")


@docket_page(Can.READ)
def frame(visit: Visit) -> HttpResponse:
    return _sentences(
        visit, visit.docket.mergedframes.filter(name=_typed(visit, "name")).first(), "frames"
    )


def _sentences(visit: Visit, merged: Merged | None, among: str) -> HttpResponse:
    if merged is None:
        return visit.redirect(among)
    page = visit.page(sentences_of(merged))
    places = list(page.object_list)
    shown = cards(visit, visit.coding([place.wording for place in places]), places)
    return visit.render("opinions/merged.html", merged=merged, among=among, page=page, cards=shown)
