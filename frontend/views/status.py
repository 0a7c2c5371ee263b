"""The installation's status, for its admins."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotator.access import require_site_admin
from annotator.actions.jobs import retry_job
from annotator.selectors.installation import failed_jobs, installation
from frontend.views.admin import chosen, reporting_errors
from frontend.views.base import user_of


def site_status(request: HttpRequest) -> HttpResponse:
    require_site_admin(user_of(request))
    if request.method == "POST":
        with reporting_errors(request):
            retry_job(user_of(request), chosen(request, failed_jobs()))
            messages.success(request, "The job will be tried again.")
        return redirect("site-status")
    return render(request, "installation/status.html", {"status": installation()})
