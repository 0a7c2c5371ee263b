"""What the pages about people and their accounts share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.conf import settings
from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from annotator.actions.people import issue_credential
from annotator.errors import InputError
from annotator.models import Credential, User
from frontend.views.base import user_of

M = TypeVar("M", bound=Model)


def public_url(request: HttpRequest, name: str, *args: object) -> str:
    """The address that people use, whatever host a proxy passes on."""
    return request.build_absolute_uri(settings.PUBLIC_URL + reverse(name, args=args))


def new_link(request: HttpRequest, user: User) -> str:
    secret = issue_credential(user_of(request), user, Credential.Kind.LINK)
    return public_url(request, "sign-in-link", secret)


def chosen(request: HttpRequest, rows: QuerySet[M]) -> M:
    """The row whose id the form sent."""
    pk = request.POST.get("id", "")
    return get_object_or_404(rows, pk=int(pk[:18]) if pk.isdecimal() else 0)


@contextmanager
def reporting_errors(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        messages.error(request, str(error))
