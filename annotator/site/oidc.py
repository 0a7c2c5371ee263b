"""The OpenID Connect client. Authlib checks state, nonce, signature, issuer, audience and age."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, cast

from django.conf import settings
from django.http import HttpRequest

from annotator.errors import InputError

if TYPE_CHECKING:
    from authlib.integrations.django_client import DjangoOAuth2App

TIMEOUT_SECONDS = 10

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Claims:
    issuer: str
    subject: str
    # For people to read. It proves nothing.
    label: str


def context(request: HttpRequest) -> dict[str, str]:
    """Gives templates the provider's name, which is empty without single sign-on."""
    return {"sso_name": settings.OIDC_NAME if settings.OIDC_ISSUER else ""}


def authorization_url(request: HttpRequest, callback: str, **parameters: str) -> str:
    with _provider() as provider:
        return provider.authorize_redirect(request, callback, **parameters).url


def claims_from(request: HttpRequest) -> Claims:
    """Who the provider says has come back."""
    with _provider() as provider:
        token = provider.authorize_access_token(request)
        # Without an ID token, Authlib has checked nothing.
        claims = token["userinfo"] if "id_token" in token else {}
        subject = claims.get("sub")
        if not (isinstance(subject, str) and 0 < len(subject) <= 255 and subject.isprintable()):
            raise ValueError("The reply has no ID token with a usable subject.")
    label = str(claims.get("email") or claims.get("preferred_username") or subject)
    return Claims(settings.OIDC_ISSUER, subject, "".join(filter(str.isprintable, label))[:255])


@contextmanager
def _provider() -> Iterator["DjangoOAuth2App"]:
    # Late, since most installations never need them.
    from authlib.common.errors import AuthlibBaseError
    from joserfc.errors import JoseError

    try:
        yield _client(settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET)
    except (AuthlibBaseError, JoseError, OSError, RuntimeError, ValueError) as error:
        logger.warning("Single sign-on failed: %r", error)
        raise InputError(
            "Single sign-on did not succeed. Try again. If it keeps failing, your admin will "
            "find the reason in the server’s log."
        ) from error


@cache
def _client(issuer: str, client_id: str, secret: str) -> "DjangoOAuth2App":
    from authlib.integrations.django_client import OAuth

    client = OAuth().register(
        "oidc",
        client_id=client_id,
        client_secret=secret or None,
        issuer=issuer,
        server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid email profile",
            "code_challenge_method": "S256",
            "default_timeout": TIMEOUT_SECONDS,
        },
    )
    return cast("DjangoOAuth2App", client)
