from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse

from annotator.models import Worker


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Worker.objects.exists()
    except Error:
        return HttpResponse("The database is out of reach.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
