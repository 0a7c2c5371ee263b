"""Signing in, and one's own password and tokens."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.actions.people import issue_credential, redeem_link, revoke_token
from annotator.models import Credential
from frontend.forms.people import TokenForm
from frontend.views.base import posted, user_of

BY_LINK = "signed_in_by_link"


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
    return redirect("account" if user.has_usable_password() else "dockets")


def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    # Whoever came by a link may have forgotten the old password.
    fresh = request.session.get(BY_LINK) or not user.has_usable_password()
    password = (SetPasswordForm if fresh else PasswordChangeForm)(user, posted(request, "password"))
    password.fields["new_password1"].help_text = "At least 12 characters, and not a common one."
    password.fields["new_password2"].help_text = ""
    if password.is_valid():
        update_session_auth_hash(request, password.save())
        request.session.pop(BY_LINK, None)
        messages.success(request, "Your password is set.")
        return redirect("dockets")
    token, secret = TokenForm(posted(request, "token")), None
    if token.is_valid():
        secret = issue_credential(user, user, Credential.Kind.TOKEN, token.cleaned_data["name"])
        token = TokenForm()
    tokens = user.credentials.filter(kind=Credential.Kind.TOKEN).order_by("pk")
    context = {"password": password, "token": token, "secret": secret, "tokens": tokens}
    return render(request, "accounts/account.html", context)


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    revoke_token(get_object_or_404(user_of(request).credentials, pk=pk))
    messages.success(request, "The token is revoked.")
    return redirect("account")
