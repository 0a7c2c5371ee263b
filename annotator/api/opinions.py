"""Opinions, requests and frames, summed over a docket."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.opinions.types import Stance
from annotator.access import Can
from annotator.api.base import View
from annotator.selectors.opinion_sums import BY_NAME, SIDES, quotations, sum_rows
from annotator.selectors.passages import passages
from annotator.selectors.trees import progress_of


class BySerializer(serializers.Serializer[Any]):
    by = serializers.ChoiceField(list(BY_NAME), default="all")


class CellChoiceSerializer(BySerializer):
    key = serializers.IntegerField(default=0, help_text="A row's.")
    side = serializers.ChoiceField([side.value for side in SIDES], default="oppose")


class CountsSerializer(serializers.Serializer[Any]):
    texts = serializers.IntegerField(help_text="Distinct texts.")
    submissions = serializers.IntegerField()


class CellSerializer(CountsSerializer):
    stance = serializers.CharField()
    sentences = serializers.IntegerField(source="reasons", help_text="Distinct sentences.")


class SumRowSerializer(serializers.Serializer[Any]):
    key = serializers.IntegerField()
    code = serializers.CharField()
    name = serializers.CharField()
    cells = CellSerializer(many=True)


class SumsSerializer(serializers.Serializer[Any]):
    texts = serializers.IntegerField(help_text="The docket's distinct texts.")
    analysed = serializers.IntegerField(help_text="How many of those have their tree and stance.")
    framed = serializers.IntegerField(help_text="How many have their frames.")
    rows = SumRowSerializer(many=True)


class QuotationSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    comment_id = serializers.CharField(source="comment.public_id")
    comment_number = serializers.IntegerField(source="comment.row")
    position = serializers.IntegerField()


class MergedSerializer(CountsSerializer):
    wordings = serializers.ListField(child=serializers.IntegerField())


class RequestGroupSerializer(MergedSerializer):
    action = serializers.CharField()
    negated = serializers.BooleanField(help_text="The request is not to do it.")
    speakers = serializers.ListField(child=serializers.CharField())
    addressees = serializers.ListField(child=serializers.CharField())


class MergedFrameSerializer(MergedSerializer):
    name = serializers.CharField()
    verbs = serializers.ListField(child=serializers.CharField())
    roles = serializers.JSONField(help_text="Pairs of a role and its commonest fillers.")


class Opinions(View):
    @extend_schema(parameters=[BySerializer], responses=SumsSerializer)
    def get(self, request: Request, docket_id: str) -> Response:
        """Sums of predictions, except where people have coded or corrected."""
        docket = self.docket(Can.READ)
        rows = sum_rows(docket, BY_NAME[self.asked(BySerializer)["by"]])
        return Response(SumsSerializer({**progress_of(docket)._asdict(), "rows": rows}).data)


class Quotations(View):
    @extend_schema(parameters=[CellChoiceSerializer], responses=QuotationSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        docket, asked = self.docket(Can.READ), self.asked(CellChoiceSerializer)
        cell = (BY_NAME[asked["by"]], asked["key"], Stance(asked["side"]))
        shown = self.paginate_queryset(quotations(docket, self.user, *cell))
        found = QuotationSerializer(passages(docket, shown or []), many=True)
        return self.get_paginated_response(found.data)


class Requests(View):
    @extend_schema(responses=RequestGroupSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        """Who asks whom to do what, like requests together."""
        return self.page(self.docket(Can.READ).requestgroups.all(), RequestGroupSerializer)


class Frames(View):
    @extend_schema(responses=MergedFrameSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        return self.page(self.docket(Can.READ).mergedframes.all(), MergedFrameSerializer)


urls = [
    path("opinions/", Opinions.as_view()),
    path("opinions/quotations/", Quotations.as_view()),
    path("requests/", Requests.as_view()),
    path("frames/", Frames.as_view()),
]
