"""What the server says of itself when it is well, and when it is not."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from annotator.actions.incidents import hold_outage
from annotator.models import Worker
from annotator.site.outages import Outage, outage_of

RETRY_SECONDS = 2


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Worker.objects.exists()
    except Error:
        return HttpResponse(f"{Outage.DATABASE.value}\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """503 for an outage and 500 for the rest. Neither may need the database."""
    api = request.path.startswith("/api/")
    outage = outage_of(sys.exception())
    if not outage:
        if api:
            return JsonResponse({"detail": "Something went wrong on the server."}, status=500)
        return HttpResponse(render_to_string("500.html"), status=500)
    hold_outage(outage)
    headers = {"Retry-After": str(RETRY_SECONDS)}
    if api:
        return JsonResponse({"detail": outage.value}, status=503, headers=headers)
    page = render_to_string("503.html", {"cause": outage.value})
    return HttpResponse(page, status=503, headers=headers)
