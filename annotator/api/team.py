"""How far the coders agree."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.access import Can
from annotator.actions.checks import refresh_assessment
from annotator.api.base import View
from annotator.selectors.agreement import Agreement
from annotator.selectors.outline import codebook_of, outline_of


class FigureSerializer(serializers.Serializer[Any]):
    """With its 95% bootstrap interval, where there is one."""

    value = serializers.FloatField(allow_null=True, help_text="Null if undefined.")
    low = serializers.FloatField(allow_null=True)
    high = serializers.FloatField(allow_null=True)
    n = serializers.IntegerField(help_text="Distinct sentences.")


class ScoresSerializer(serializers.Serializer[Any]):
    overlap = FigureSerializer()
    top_level_overlap = FigureSerializer()
    cohen = FigureSerializer()
    fleiss = FigureSerializer()
    alpha = FigureSerializer()


class CoderSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="0 is the model.")
    name = serializers.CharField()


class CoderPairSerializer(serializers.Serializer[Any]):
    first = CoderSerializer()
    second = CoderSerializer()
    scores = ScoresSerializer()


class PeriodSerializer(serializers.Serializer[Any]):
    start = serializers.DateField()
    scores = ScoresSerializer()


class IssueAgreementSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(source="node.issue.code", allow_null=True)
    first = serializers.IntegerField(source="figures.first")
    second = serializers.IntegerField(source="figures.second")
    match = serializers.IntegerField(source="figures.match")
    kappa = FigureSerializer(source="figures.kappa")
    f_measure = FigureSerializer(source="figures.f_measure")


class ConfusionSerializer(serializers.Serializer[Any]):
    one = serializers.CharField(source="one.code", allow_null=True)
    other = serializers.CharField(source="other.code", allow_null=True)
    sentences = serializers.IntegerField()


class AgreementSerializer(serializers.Serializer[Any]):
    """A null issue code is "no issue"."""

    overall = ScoresSerializer()
    pairs = CoderPairSerializer(many=True)
    issues = IssueAgreementSerializer(many=True)
    confused = ConfusionSerializer(many=True)
    period = serializers.CharField(help_text="day or week.")
    periods = PeriodSerializer(many=True)


class BetweenSerializer(serializers.Serializer[Any]):
    coder = serializers.ListField(
        child=serializers.IntegerField(), default=list, help_text="Two ids, to compare only them."
    )


class TeamAgreement(View):
    @extend_schema(parameters=[BetweenSerializer], responses=AgreementSerializer)
    def get(self, request: Request, docket_id: str) -> Response:
        """From independent first answers. The model is only in `pairs`, unless it is chosen."""
        codebook = codebook_of(self.docket(Can.SUPERVISE))
        coders = self.asked(BetweenSerializer)["coder"]
        refresh_assessment(codebook)
        found = Agreement(codebook, outline_of(codebook), self.user, coders)
        return Response(AgreementSerializer(found).data)


urls = [path("agreement/", TeamAgreement.as_view())]
