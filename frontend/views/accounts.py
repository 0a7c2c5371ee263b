"""Signing in, and one's own password and tokens."""

import secrets

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import LoginView
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.actions.people import issue_credential, redeem_link, revoke_token, set_password
from annotator.actions.sign_in import folded
from annotator.models import Credential, User
from frontend.forms.people import SignInForm, TokenForm
from frontend.views.base import posted, user_of

BY_LINK = "signed_in_by_link"
BROWSER_COOKIE = "docketsift_browser"
BROWSER_SECONDS = 180 * 24 * 3600


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_form_kwargs(self) -> dict[str, object]:
        salt = _browser_salt(self.request.POST.get("username", ""))
        browser = self.request.get_signed_cookie(BROWSER_COOKIE, "", salt, BROWSER_SECONDS)
        return super().get_form_kwargs() | {"browser": browser}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return _remember_browser(super().form_valid(form), form.get_user())

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = 429
        return response


def _browser_salt(name: str) -> str:
    return f"browser:{folded(name)}"


def _remember_browser(response: HttpResponse, user: User) -> HttpResponse:
    """Its attempts are then counted apart, so that a stranger's guesses do not lock it out."""
    response.set_signed_cookie(
        BROWSER_COOKIE,
        secrets.token_hex(16),
        _browser_salt(user.username),
        max_age=BROWSER_SECONDS,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )
    return response


@login_not_required
def sign_in_link(request: HttpRequest, secret: str) -> HttpResponse:
    # Only a POST spends the link, since mail and chat programs fetch links to preview them.
    if request.method != "POST":
        return render(request, "accounts/link.html")
    user = redeem_link(secret)
    if user is None:
        return render(request, "accounts/link.html", {"spent": True}, status=410)
    login(request, user)
    request.session[BY_LINK] = True
    return _remember_browser(redirect("account" if user.can_sign_in() else "dockets"), user)


def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    # Whoever came by a link may have forgotten the old password.
    fresh = request.session.get(BY_LINK) or not user.has_usable_password()
    password = (SetPasswordForm if fresh else PasswordChangeForm)(user, posted(request, "password"))
    password.fields["new_password1"].help_text = "At least 12 characters, and not a common one."
    password.fields["new_password2"].help_text = ""
    if password.is_valid():
        set_password(user, user, password.cleaned_data["new_password1"])
        update_session_auth_hash(request, user)
        request.session.pop(BY_LINK, None)
        messages.success(request, "Your password is set.")
        return redirect("dockets")
    token, secret = TokenForm(posted(request, "token")), None
    if token.is_valid():
        secret = issue_credential(user, user, Credential.Kind.TOKEN, token.cleaned_data["name"])
        token = TokenForm()
    tokens = user.credentials.filter(kind=Credential.Kind.TOKEN).order_by("pk")
    context = {"password": password, "token": token, "secret": secret, "tokens": tokens}
    identities = user.identities.order_by("pk")
    return render(request, "accounts/account.html", context | {"identities": identities})


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    revoke_token(get_object_or_404(user_of(request).credentials, pk=pk))
    messages.success(request, "The token is revoked.")
    return redirect("account")
