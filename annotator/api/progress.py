"""How good the model is, what it may have missed, and its settings."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import limits
from annotator.access import Can
from annotator.actions.checks import configure_learner, draw_audit, refresh_assessment
from annotator.api.base import View
from annotator.models import Codebook
from annotator.selectors.accuracy import accuracy_of
from annotator.selectors.audits import findings
from annotator.selectors.outline import codebook_of, outline_of


class EstimateSerializer(serializers.Serializer[Any]):
    """With its 95% interval."""

    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()
    n = serializers.IntegerField()


class PointSerializer(serializers.Serializer[Any]):
    labels = serializers.IntegerField()
    detailed = EstimateSerializer()
    top_level = EstimateSerializer()


class IssueScoreSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(source="node.issue.code")
    precision = EstimateSerializer(allow_null=True)
    recall = EstimateSerializer(allow_null=True)


class AccuracySerializer(serializers.Serializer[Any]):
    curve = PointSerializer(many=True)
    gain = EstimateSerializer(allow_null=True, help_text="From doubling the labels.")
    trend = serializers.CharField(help_text="rising, flat, falling or unclear.")
    issues = IssueScoreSerializer(many=True)


class ProgressSerializer(serializers.Serializer[Any]):
    measuring = serializers.BooleanField(help_text="Whether newer figures are on their way.")
    accuracy = AccuracySerializer(allow_null=True)


class FindingSerializer(serializers.Serializer[Any]):
    size = serializers.IntegerField(min_value=1, max_value=limits.AUDIT_SIZE)
    population = serializers.IntegerField(source="audit.population", read_only=True)
    answered = serializers.IntegerField(read_only=True)
    missed = serializers.IntegerField(read_only=True)
    rate = serializers.FloatField(read_only=True, allow_null=True)
    bound = serializers.FloatField(read_only=True, help_text="One-sided, at 95%.")
    missed_at_most = serializers.IntegerField(read_only=True)


class LearnerSerializer(serializers.ModelSerializer[Codebook]):
    class Meta:
        model = Codebook
        fields = ["method", "sample_percent"]


class Progress(View):
    @extend_schema(responses=ProgressSerializer)
    def get(self, request: Request, docket_id: str) -> Response:
        codebook = codebook_of(self.docket(Can.READ))
        measuring = refresh_assessment(codebook)
        accuracy = accuracy_of(codebook, outline_of(codebook))
        return Response(ProgressSerializer({"measuring": measuring, "accuracy": accuracy}).data)


class Audits(View):
    pagination_class = None

    @extend_schema(responses=FindingSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        found = findings(codebook_of(self.docket(Can.READ)))
        return Response(FindingSerializer(found, many=True).data)

    @extend_schema(request=FindingSerializer, responses={201: FindingSerializer})
    def post(self, request: Request, docket_id: str) -> Response:
        """Draw a missed-issue audit. Its sentences go to the front of the queue."""
        codebook = codebook_of(self.docket(Can.SUPERVISE))
        draw_audit(self.user, codebook, self.parse(FindingSerializer)["size"])
        return Response(FindingSerializer(findings(codebook)[0]).data, 201)


class Learner(View):
    @extend_schema(responses=LearnerSerializer)
    def get(self, request: Request, docket_id: str) -> Response:
        return Response(LearnerSerializer(codebook_of(self.docket(Can.READ))).data)

    @extend_schema(request=LearnerSerializer, responses=LearnerSerializer)
    def patch(self, request: Request, docket_id: str) -> Response:
        codebook = codebook_of(self.docket(Can.SUPERVISE))
        configure_learner(self.user, codebook, **self.parse(LearnerSerializer))
        return self.get(request, docket_id)
