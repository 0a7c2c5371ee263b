"""Every export, in each of its formats."""

from typing import Any

from django.http import Http404, StreamingHttpResponse
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from annotator.access import Can
from annotator.actions.exports import FORMATS, export
from annotator.api.base import View
from annotator.api.downloads import MEDIA_TYPES, download


class ExportOptionsSerializer(serializers.Serializer[None]):
    internal = serializers.BooleanField(
        default=False, help_text="With names, notes and protected text. For supervisors."
    )
    final = serializers.BooleanField(
        default=False, help_text="Not a draft. Refused while the coverage has open gaps."
    )


def _view(suffix: str) -> type[View]:
    offered = [what for what, suffixes in FORMATS.items() if suffix in suffixes]

    class Export(View):
        def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
            # The body is the file whatever the client accepts; only errors are JSON.
            return super().perform_content_negotiation(request, force=True)

        @extend_schema(
            parameters=[
                OpenApiParameter("what", str, OpenApiParameter.PATH, enum=offered),
                ExportOptionsSerializer,
            ],
            responses={
                (200, MEDIA_TYPES[suffix].partition(";")[0]): OpenApiTypes.BINARY,
                409: OpenApiResponse(description="It cannot be made yet; `detail` says why."),
            },
        )
        def get(self, request: Request, docket_id: str, what: str) -> StreamingHttpResponse:
            docket = self.docket(Can.EXPORT)
            if what not in offered:
                raise Http404
            options = self.asked(ExportOptionsSerializer)
            return download(*export(self.user, docket, what, suffix, **options))

    return Export


urls: list[URLPattern] = [
    path(
        f"exports/<slug:what>.{suffix}",
        _view(suffix).as_view(),
        name="export" if suffix == "csv" else f"export-{suffix}",
    )
    for suffix in MEDIA_TYPES
]
