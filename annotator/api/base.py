from typing import Any, cast

from django.db.models import QuerySet
from rest_framework import status
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import exception_handler

from annotator.access import Can, docket_for
from annotator.errors import ConflictError, InputError
from annotator.models import Docket, User


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        conflict = isinstance(error, ConflictError)
        code = status.HTTP_409_CONFLICT if conflict else status.HTTP_400_BAD_REQUEST
        return Response({"detail": str(error)}, code)
    return exception_handler(error, context)


class View(GenericAPIView[Any]):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def docket(self, needed: Can) -> Docket:
        return docket_for(self.user, self.kwargs["docket_id"], needed)[0]

    def parse(self, serializer: type[BaseSerializer[Any]]) -> dict[str, Any]:
        parsed = serializer(data=self.request.data)
        parsed.is_valid(raise_exception=True)
        return dict(parsed.validated_data)

    def page(self, rows: QuerySet[Any], serializer: type[BaseSerializer[Any]]) -> Response:
        return self.get_paginated_response(serializer(self.paginate_queryset(rows), many=True).data)
