"""Redacting a comment, or some of its words."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import limits
from annotator.access import Can, comment_in
from annotator.actions.redactions import draft_redaction, request_redaction
from annotator.api.base import View
from annotator.models import Redaction
from annotator.selectors.redactions import preview_of


class RedactionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    reason = serializers.CharField(
        max_length=limits.REDACTION_REASON_CHARACTERS, help_text="Public: it is in the marker."
    )
    words = serializers.CharField(
        write_only=True,
        default="",
        max_length=limits.COMMENT_CHARACTERS,
        help_text="Whole words. They go wherever the comment has them.",
    )
    whole = serializers.BooleanField(default=False)
    everywhere = serializers.BooleanField(
        default=False, help_text="Also in the comments that have the same sentences."
    )
    done = serializers.BooleanField(read_only=True, help_text="False while it is under way.")
    created_at = serializers.DateTimeField(read_only=True)


class RedactedPlaceSerializer(serializers.Serializer[Any]):
    where = serializers.CharField()
    before = serializers.CharField()
    text = serializers.CharField()
    after = serializers.CharField()


class RedactionPreviewSerializer(serializers.Serializer[Any]):
    marker = serializers.CharField()
    total = serializers.IntegerField(help_text="Of places. The first 50 are listed.")
    places = RedactedPlaceSerializer(many=True)
    withheld = serializers.ListField(child=serializers.CharField())
    others = serializers.IntegerField(help_text="Other comments that have one of the sentences.")


class RedactionView(View):
    def draft(self, number: int) -> Redaction:
        comment = comment_in(self.docket(Can.ADMINISTER), number)
        return draft_redaction(self.user, comment, **self.parse(RedactionSerializer))


class Redactions(RedactionView):
    @extend_schema(responses=RedactionSerializer(many=True))
    def get(self, request: Request, docket_id: str, number: int) -> Response:
        comment = comment_in(self.docket(Can.READ), number)
        return self.page(comment.redactions.all(), RedactionSerializer)

    @extend_schema(request=RedactionSerializer, responses={202: RedactionSerializer})
    def post(self, request: Request, docket_id: str, number: int) -> Response:
        """Start a redaction. It cannot be undone."""
        return Response(RedactionSerializer(request_redaction(self.draft(number))).data, 202)


class RedactionPreview(RedactionView):
    @extend_schema(request=RedactionSerializer, responses=RedactionPreviewSerializer)
    def post(self, request: Request, docket_id: str, number: int) -> Response:
        """What a redaction would remove. Nothing is changed."""
        return Response(RedactionPreviewSerializer(preview_of(self.draft(number))).data)


urls = [
    path("comments/<int:number>/redactions/", Redactions.as_view()),
    path("comments/<int:number>/redactions/preview/", RedactionPreview.as_view()),
]
