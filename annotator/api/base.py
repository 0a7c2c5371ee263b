from collections.abc import Collection
from typing import Any, cast

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter
from rest_framework import status
from rest_framework.fields import IntegerField
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import exception_handler

from annotator.access import Can, docket_for
from annotator.errors import ConflictError, InputError
from annotator.models import Codebook, Docket, User
from annotator.selectors.outline import codebook_of


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        conflict = isinstance(error, ConflictError)
        code = status.HTTP_409_CONFLICT if conflict else status.HTTP_400_BAD_REQUEST
        return Response({"detail": str(error)}, code)
    return exception_handler(error, context)


CODEBOOK = OpenApiParameter("codebook", str, enum=Codebook.Kind.values, default="issues")


class Id(IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=2**63 - 1, **options)


def _valid(parsed: BaseSerializer[Any]) -> dict[str, Any]:
    parsed.is_valid(raise_exception=True)
    return dict(parsed.validated_data)


class View(GenericAPIView[Any]):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def docket(self, needed: Can) -> Docket:
        return docket_for(self.user, self.kwargs["docket_id"], needed)[0]

    def codebook(self, needed: Can, kinds: Collection[str] = tuple(Codebook.Kind)) -> Codebook:
        docket, kind = self.docket(needed), self.request.GET.get("codebook", Codebook.Kind.ISSUES)
        if kind not in kinds:
            raise InputError(f"The codebook must be one of: {', '.join(kinds)}.")
        return codebook_of(docket, kind)

    def asked(self, serializer: type[BaseSerializer[Any]]) -> dict[str, Any]:
        """The address's parameters."""
        return _valid(serializer(data=self.request.query_params))

    def parse(self, serializer: type[BaseSerializer[Any]]) -> dict[str, Any]:
        return _valid(serializer(data=self.request.data))

    def page(self, rows: QuerySet[Any], serializer: type[BaseSerializer[Any]]) -> Response:
        return self.get_paginated_response(serializer(self.paginate_queryset(rows), many=True).data)
