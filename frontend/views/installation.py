"""Everyone's accounts, for an admin of the whole installation."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from annotator.access import require_site_admin
from annotator.actions.people import grant_role, revoke_role, revoke_token, set_active
from annotator.actions.sign_in import disconnect_identity
from annotator.errors import InputError
from annotator.models import Role, User
from annotator.selectors.people import accounts
from frontend.forms.people import GrantForm, InvitationForm
from frontend.views.admin import chosen, new_link, reporting_errors
from frontend.views.base import PER_PAGE, posted, user_of


def everyone(request: HttpRequest) -> HttpResponse:
    require_site_admin(user_of(request))
    form, context = InvitationForm(posted(request)), {}
    if form.is_valid():
        with form.showing_errors("name"):
            user, created = grant_role(user_of(request), **form.cleaned_data)
            if not created:
                messages.success(request, f"{user} already had an account, and now has that role.")
                return _to_page_of(user)
            form, context = InvitationForm(), {"link": new_link(request, user), "invited": user}
    found = accounts(request.GET.get("q", "").strip()[:150])
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "installation/people.html", {"form": form, "page": page, **context})


def person(request: HttpRequest) -> HttpResponse:
    require_site_admin(user_of(request))
    user, link = get_object_or_404(accounts(), username=request.GET.get("name", "")), None
    if request.method == "POST":
        with reporting_errors(request):
            if posted(request, "link"):
                link = new_link(request, user)
            else:
                messages.success(request, _change(request, user))
        if not link:
            return _to_page_of(user)
    context = {
        "person": user,
        "credentials": user.credentials.order_by("pk"),
        "form": GrantForm(),
        "roles": Role.choices,
        "link": link,
        "invited": user,
    }
    return render(request, "installation/person.html", context)


def _change(request: HttpRequest, user: User) -> str:
    actor = user_of(request)
    match request.POST.get("action"):
        case "role":
            grant_role(actor, user.username, **GrantForm(request.POST).values())
            return "The role is saved."
        case "remove":
            revoke_role(actor, chosen(request, user.memberships.all()))
            return "The role is removed. Their labels stay."
        case "revoke":
            revoke_token(chosen(request, user.credentials.all()), actor)
            return "It is revoked."
        case "disconnect":
            disconnect_identity(actor, chosen(request, user.identities.all()))
            return "Single sign-on is disconnected."
        case "deactivate":
            set_active(actor, user, False)
            return f"{user} is deactivated. Their labels stay."
        case "reactivate":
            set_active(actor, user, True)
            return f"{user} can sign in again."
    raise InputError("Nothing was chosen.")


def _to_page_of(user: User) -> HttpResponse:
    return redirect(reverse("person", query={"name": user.username}))
