"""The list of dockets, and a docket's home."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotator.access import Can, dockets_for, is_site_admin, require_site_admin
from annotator.actions.dockets import create_docket
from annotator.models import Codebook
from annotator.selectors.reading import assigned_comments
from annotator.selectors.review import review_queue
from annotator.selectors.road import road_of, work_in
from annotator.selectors.status import status_of, with_counts
from frontend.forms.dockets import DocketForm
from frontend.guide import next_steps, stages
from frontend.views.base import Visit, docket_page, posted, user_of


def dockets(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    theirs = list(with_counts(dockets_for(user)))
    work = work_in(theirs)
    context = {"dockets": [(d, work[d.pk]) for d in theirs], "may_create": is_site_admin(user)}
    return render(request, "dockets/list.html", context)


def new_docket(request: HttpRequest) -> HttpResponse:
    require_site_admin(user_of(request))
    form = DocketForm(posted(request))
    if form.is_valid():
        with form.showing_errors("public_id"):
            return redirect("home", create_docket(user_of(request), **form.cleaned_data).public_id)
    return render(request, "dockets/new.html", {"form": form})


@docket_page(Can.READ)
def home(visit: Visit) -> HttpResponse:
    rounds = visit.codebook.rounds.order_by("-number")[:5]
    status, road = status_of(visit.codebook), road_of(visit.codebook, visit.outline)
    assigned = assigned_comments(visit.docket, visit.user).count()
    return visit.render(
        "dockets/home.html",
        status=status,
        steps=next_steps(status, road, visit.abilities, assigned),
        stages=stages(status, road),
        analysing=bool(status.distinct) and not road.analysed.complete,
        rounds=rounds,
        stale=len(review_queue(visit.codebook, visit.user)),
    )


@docket_page(Can.LABEL, Codebook.Kind.values)
def label(visit: Visit) -> HttpResponse:
    return visit.render("label.html", status=status_of(visit.codebook))
