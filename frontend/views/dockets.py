"""The list of dockets, a docket's home, and its description."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotator.access import Can, dockets_for, is_site_admin, require_site_admin
from annotator.actions.dockets import create_docket, describe_docket
from annotator.models import Codebook
from annotator.selectors.reading import unread_tasks
from annotator.selectors.review import review_queue
from annotator.selectors.status import status_of, with_counts
from frontend.forms.dockets import DescriptionForm, DocketForm
from frontend.views.base import Visit, docket_page, posted, user_of


def dockets(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    context = {"dockets": with_counts(dockets_for(user)), "may_create": is_site_admin(user)}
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
    return visit.render(
        "dockets/home.html",
        status=status_of(visit.codebook),
        rounds=rounds,
        stale=len(review_queue(visit.codebook, visit.user)),
        unread=unread_tasks(visit.docket).count(),
    )


@docket_page(Can.ADMINISTER)
def describe(visit: Visit) -> HttpResponse:
    initial = {"title": visit.docket.title, "proposal": visit.docket.proposal}
    form = DescriptionForm(posted(visit.request), initial=initial)
    if form.is_valid():
        describe_docket(visit.user, visit.docket, **form.cleaned_data)
        messages.success(visit.request, "Saved.")
        return visit.redirect("home")
    return visit.render("dockets/describe.html", form=form)


@docket_page(Can.LABEL, Codebook.Kind.values)
def label(visit: Visit) -> HttpResponse:
    return visit.render("label.html", status=status_of(visit.codebook))
