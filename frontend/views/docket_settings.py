"""A docket's description, and its deletion."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.access import Can, is_site_admin, require_site_admin
from annotator.actions.dockets import delete_docket, describe_docket
from frontend.forms.dockets import DeletionForm, DescriptionForm
from frontend.views.base import Visit, docket_page, posted


@docket_page(Can.ADMINISTER)
def describe(visit: Visit) -> HttpResponse:
    request, docket = visit.request, visit.docket
    deletion = DeletionForm(posted(request, "delete"))
    initial = {"title": docket.title, "proposal": docket.proposal}
    form = DescriptionForm(None if deletion.is_bound else posted(request), initial=initial)
    if deletion.is_bound:
        require_site_admin(visit.user)
    if deletion.is_valid():
        with deletion.showing_errors("confirm"):
            delete_docket(visit.user, docket, deletion.cleaned_data["confirm"])
            messages.success(request, f"Deleted {docket.public_id}.")
            return redirect("dockets")
    if form.is_valid():
        describe_docket(visit.user, docket, **form.cleaned_data)
        messages.success(request, "Saved.")
        return visit.redirect("home")
    return visit.render(
        "dockets/describe.html", form=form, deletion=deletion if is_site_admin(visit.user) else None
    )
