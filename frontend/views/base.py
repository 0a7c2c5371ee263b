"""What every page of a docket shares."""

from collections.abc import Callable, Collection, Sized
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, cast

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from annotator.access import Can, docket_for, require
from annotator.models import Codebook, Docket, User
from annotator.selectors.coding import Coding
from annotator.selectors.outline import Outline, codebook_of, outline_of

PER_PAGE = 25


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def posted(request: HttpRequest, action: str | None = None) -> QueryDict | None:
    """The form data, if the page's form (or, of several, the one with this action) was sent."""
    sent = request.method == "POST" and action in (None, request.POST.get("action"))
    return request.POST if sent else None


@dataclass
class Visit:
    """A request for a docket's page, by someone who may see it."""

    request: HttpRequest
    docket: Docket
    abilities: set[Can]
    kind: str = Codebook.Kind.ISSUES

    @property
    def user(self) -> User:
        return user_of(self.request)

    @cached_property
    def codebook(self) -> Codebook:
        return codebook_of(self.docket, self.kind)

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.codebook)

    def coding(self, wordings: Collection[int] | None = None) -> Coding:
        """Labels and predictions, as far as this person may see them."""
        return Coding(self.codebook, wordings, self.user)

    def require(self, needed: Can) -> None:
        require(self.user, self.docket.pk, needed)

    def issue_summaries(self) -> list[dict[str, str]]:
        return [node.summary for node in self.outline]

    def page(self, items: Sized, size: int = PER_PAGE) -> "Page[Any]":
        return Paginator(cast(Any, items), size).get_page(self.request.GET.get("page"))

    def render(self, template: str, **context: object) -> HttpResponse:
        shared = {"visit": self, "docket": self.docket, "can": dict.fromkeys(self.abilities, True)}
        return render(self.request, template, shared | context)

    def url(self, name: str, *args: object) -> str:
        """A page of the docket, about the same codebook as this one."""
        query = "" if self.kind == Codebook.Kind.ISSUES else f"?codebook={self.kind}"
        return reverse(name, args=[self.docket.public_id, *args]) + query

    def redirect(self, name: str, *args: object) -> HttpResponse:
        return redirect(self.url(name, *args))


View = Callable[..., HttpResponseBase]


def docket_page(needed: Can, kinds: Collection[str] = ()) -> Callable[[View], View]:
    """The page is about the issues, unless its address names another codebook of these `kinds`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, docket_id: str, **kwargs: object) -> HttpResponseBase:
            visit = Visit(request, *docket_for(user_of(request), docket_id, needed))
            if (kind := request.GET.get("codebook", "")) in kinds:
                visit.kind = kind
            return view(visit, **kwargs)

        return checked

    return decorate
