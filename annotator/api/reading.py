"""The reading view's calls: code a passage, undo that, and mark the comment read."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import limits
from annotator.access import Can, comment_in
from annotator.actions.labels import undo_batch
from annotator.actions.reading import code_passage, mark_read
from annotator.api.base import View
from annotator.api.comments import CorrectionSerializer
from annotator.selectors.outline import codebook_of


class CodingSerializer(CorrectionSerializer):
    key = None  # type: ignore[assignment]


class PassageSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(max_length=64, default="", help_text="Makes a retry harmless.")
    codings = serializers.ListField(
        child=CodingSerializer(), min_length=1, max_length=limits.SENTENCES_AT_ONCE
    )


class BatchSerializer(serializers.Serializer[Any]):
    batch = serializers.IntegerField(source="pk")


class ReadSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="The comment's, as last read. If stale: 409.")


class Passages(View):
    @extend_schema(request=PassageSerializer, responses=BatchSerializer)
    def post(self, request: Request, docket_id: str, number: int) -> Response:
        """Code several of the comment's sentences, all or none."""
        docket = self.docket(Can.CORRECT)
        comment, given = comment_in(docket, number), self.parse(PassageSerializer)
        batch = code_passage(self.user, codebook_of(docket), comment, **given)
        return Response(BatchSerializer(batch).data)


class UndoBatch(View):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, docket_id: str, id: int) -> Response:
        """Take back one of the caller's own batches."""
        batches = codebook_of(self.docket(Can.CORRECT)).batches
        undo_batch(self.user, get_object_or_404(batches, pk=id, user=self.user))
        return Response(status=204)


class Read(View):
    @extend_schema(request=ReadSerializer, responses={204: None})
    def post(self, request: Request, docket_id: str, number: int) -> Response:
        comment = comment_in(self.docket(Can.CORRECT), number)
        mark_read(self.user, comment, self.parse(ReadSerializer)["version"])
        return Response(status=204)
