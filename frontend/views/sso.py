"""Single sign-on, and connecting it to one's own account."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET, require_POST

from annotator.actions.sign_in import (
    admit,
    connect_identity,
    disconnect_identity,
    record_provider_failure,
)
from annotator.errors import InputError
from annotator.site import oidc
from frontend.views.admin import chosen, public_url, reporting_errors
from frontend.views.base import user_of

# In the session while the browser is at the provider: whose account to connect, or where to go.
ERRAND = "sso_errand"


@login_not_required
@require_GET
def start(request: HttpRequest) -> HttpResponse:
    """Reached by a link, since the page's policy lets no form lead to another site."""
    after = request.GET.get("next", "")
    local = after.startswith("/") and url_has_allowed_host_and_scheme(after, None)
    with reporting_errors(request):
        return redirect(_leave(request, {"next": after if local else reverse("dockets")}))
    return redirect("sign-in")


@require_POST
def connect(request: HttpRequest) -> HttpResponse:
    with reporting_errors(request):
        # Asked afresh, lest whoever last used this browser at the provider be connected.
        url = _leave(request, {"connect": user_of(request).pk}, prompt="login")
        # Browsers hold a form's redirects to the policy too, but not a refresh.
        response = render(request, "accounts/leaving.html", {"url": url})
        response.headers["Refresh"] = f"0; url={url}"
        return response
    return redirect("account")


def _leave(request: HttpRequest, errand: dict[str, object], **parameters: str) -> str:
    if not settings.OIDC_ISSUER:
        raise Http404
    url = oidc.authorization_url(request, public_url(request, "sso-callback"), **parameters)
    request.session[ERRAND] = errand
    return url


@login_not_required
@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    if not settings.OIDC_ISSUER:
        raise Http404
    errand = request.session.pop(ERRAND, None)
    with reporting_errors(request):
        if errand is None:
            raise InputError("That sign-in is over, or began in another browser. Start again.")
        try:
            claims = oidc.claims_from(request)
        except InputError:
            record_provider_failure()
            raise
        if "next" in errand:
            login(request, admit(claims))
            return redirect(errand["next"])
        if errand["connect"] == request.user.pk:
            connect_identity(user_of(request), claims)
            messages.success(request, f"You can now sign in as {claims.label}.")
    return redirect("account" if request.user.is_authenticated else "sign-in")


@require_POST
def disconnect(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    with reporting_errors(request):
        disconnect_identity(user, chosen(request, user.identities.all()))
        messages.success(request, "Single sign-on is disconnected.")
    return redirect("account")
