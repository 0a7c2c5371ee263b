from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

POLICY = (
    "default-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

Handler = Callable[[HttpRequest], HttpResponse]


def protect(get_response: Handler) -> Handler:
    """Pages run only our own scripts, and are kept by no cache."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # PostgreSQL raises on a NUL in any query parameter.
        if "%00" in request.get_full_path():
            return HttpResponseBadRequest("The address holds a NUL character.")
        response = get_response(request)
        response.headers["Content-Security-Policy"] = POLICY
        response.headers["Cache-Control"] = "no-store"
        return response

    return middleware
