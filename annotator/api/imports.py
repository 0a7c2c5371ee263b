from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.access import Can
from annotator.actions.imports import receive_file, start_import
from annotator.api.base import View
from annotator.formats.dates import DAY_FIRST, MONTH_FIRST
from annotator.formats.entries import Options
from annotator.models import Import


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    text_column = serializers.CharField(required=False)
    id_column = serializers.CharField(required=False, allow_blank=True)
    dates = serializers.ChoiceField([MONTH_FIRST, DAY_FIRST], required=False)


class ImportSerializer(serializers.Serializer[Import]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    state = serializers.CharField(
        source="job.state", default="new", help_text="new, pending, running, done or failed."
    )
    error = serializers.CharField(source="job.error", default="")
    counts = serializers.DictField(child=serializers.IntegerField())
    reasons = serializers.DictField(child=serializers.DictField(child=serializers.IntegerField()))


class Imports(View):
    parser_classes = [MultiPartParser]

    @extend_schema(operation_id="imports_list", responses=ImportSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        imports = self.docket(Can.ADMINISTER).imports.select_related("job").order_by("-pk")
        return self.page(imports, ImportSerializer)

    @extend_schema(request=UploadSerializer, responses={202: ImportSerializer})
    def post(self, request: Request, docket_id: str) -> Response:
        """Upload a file of comments. A worker imports it."""
        docket, upload = self.docket(Can.ADMINISTER), self.parse(UploadSerializer)
        file = upload["file"]
        source = receive_file(self.user, docket, file.name, file, file.size)
        columns = {n: upload[f"{n}_column"] for n in ("text", "id") if f"{n}_column" in upload}
        start_import(self.user, source, Options(columns, upload.get("dates", "")))
        return Response(ImportSerializer(source).data, 202)


class OneImport(View):
    @extend_schema(responses=ImportSerializer)
    def get(self, request: Request, docket_id: str, id: int) -> Response:
        source = get_object_or_404(self.docket(Can.ADMINISTER).imports, pk=id)
        return Response(ImportSerializer(source).data)
