"""What an import found: campaigns, and attachments."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.access import Can
from annotator.api.base import View
from annotator.selectors.attachments import attachments_of
from annotator.selectors.campaigns import campaigns_of


class CampaignSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    comments = serializers.IntegerField()
    unedited = serializers.IntegerField()
    with_additions = serializers.IntegerField()


class AttachmentSerializer(serializers.Serializer[Any]):
    comment_id = serializers.CharField(source="comment.public_id")
    name = serializers.CharField()
    state = serializers.CharField()
    waiting = serializers.BooleanField(help_text="Whether it is in the admin's queue.")
    detail = serializers.CharField()
    sha256 = serializers.CharField()
    urls = serializers.ListField(child=serializers.CharField())


class Campaigns(View):
    @extend_schema(responses=CampaignSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        return self.page(campaigns_of(self.docket(Can.READ)), CampaignSerializer)


class Attachments(View):
    @extend_schema(responses=AttachmentSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        found = attachments_of(self.docket(Can.READ)).select_related("comment")
        return self.page(found, AttachmentSerializer)
