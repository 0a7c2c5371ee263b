"""Who works on a docket."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from annotator.access import Can, is_site_admin, require_site_admin
from annotator.actions.people import grant_role, revoke_role
from annotator.models import Membership, Role, User
from frontend.forms.people import MemberForm, RoleForm
from frontend.views.admin import new_link, reporting_errors
from frontend.views.base import Visit, docket_page, posted


@docket_page(Can.ADMINISTER)
def people(visit: Visit) -> HttpResponse:
    form = MemberForm(posted(visit.request))
    if form.is_valid():
        with form.showing_errors("name"):
            role = form.cleaned_data["role"]
            user, created = grant_role(visit.user, form.cleaned_data["name"], role, visit.docket)
            if created:
                return _with_link(visit, user)
            messages.success(visit.request, f"{user}, who has an account, is now {role} here.")
            return visit.redirect("people")
    return _list(visit, form)


@docket_page(Can.ADMINISTER)
def member(visit: Visit, pk: int) -> HttpResponse:
    membership = get_object_or_404(visit.docket.memberships, pk=pk)
    user = membership.user
    with reporting_errors(visit.request):
        if posted(visit.request, "link"):
            # A link opens the whole account, so one docket's admin must not get it.
            require_site_admin(visit.user)
            return _with_link(visit, user)
        if data := posted(visit.request, "role"):
            role = RoleForm(data).values()["role"]
            grant_role(visit.user, user.username, role, visit.docket)
            messages.success(visit.request, f"{user} is now {role} here.")
        if posted(visit.request, "remove"):
            revoke_role(visit.user, membership)
            messages.success(visit.request, f"{user} is removed. Their labels stay.")
    return visit.redirect("people")


def _with_link(visit: Visit, user: User) -> HttpResponse:
    return _list(visit, MemberForm(), link=new_link(visit.request, user), invited=user)


def _list(visit: Visit, form: MemberForm, **context: object) -> HttpResponse:
    members = Membership.objects.filter(Q(docket=visit.docket) | Q(docket=None))
    return visit.render(
        "people.html",
        form=form,
        members=members.select_related("user").order_by("user__username"),
        roles=Role.choices,
        site_admin=is_site_admin(visit.user),
        **context,
    )
