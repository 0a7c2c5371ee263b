"""Dockets and their status."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import limits
from annotator.access import Can, dockets_for, require_site_admin
from annotator.actions.dockets import create_docket, delete_docket, describe_docket
from annotator.api.base import View
from annotator.models import Docket
from annotator.selectors.outline import codebook_of
from annotator.selectors.status import Status, status_of


class DescriptionSerializer(serializers.Serializer[Docket]):
    title = serializers.CharField(required=False, allow_blank=True, max_length=500)
    proposal = serializers.CharField(
        required=False, allow_blank=True, max_length=limits.PROPOSAL_CHARACTERS
    )


class DocketSerializer(DescriptionSerializer):
    id = serializers.CharField(source="public_id")


class ListedDocketSerializer(serializers.Serializer[Docket]):
    id = serializers.CharField(source="public_id")
    title = serializers.CharField()


class DeletionSerializer(serializers.Serializer[Docket]):
    confirm = serializers.CharField(help_text="The docket’s ID, once more.")


class StatusSerializer(serializers.Serializer[Status]):
    comments = serializers.IntegerField()
    sentences = serializers.IntegerField()
    distinct = serializers.IntegerField(help_text="Distinct sentences that can be labelled.")
    labelled = serializers.IntegerField(help_text="Distinct sentences that a person has coded.")
    round = serializers.IntegerField(source="latest_round.number", default=0)
    learned = serializers.IntegerField(
        source="latest_round.labels", default=0, help_text="Labels in the latest round."
    )
    embedded = serializers.BooleanField(
        source="latest_round.embedded", default=False, help_text="Whether it used sentence vectors."
    )
    busy = serializers.BooleanField(help_text="Whether an import or embedding is under way.")
    predicting = serializers.BooleanField(help_text="Whether a large docket is being predicted.")
    worker_missing = serializers.BooleanField()


class Dockets(View):
    @extend_schema(operation_id="dockets_list", responses=ListedDocketSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(dockets_for(self.user), ListedDocketSerializer)

    @extend_schema(request=DocketSerializer, responses={201: DocketSerializer})
    def post(self, request: Request) -> Response:
        require_site_admin(self.user)
        docket = create_docket(self.user, **self.parse(DocketSerializer))
        return Response(DocketSerializer(docket).data, 201)


class OneDocket(View):
    @extend_schema(responses=DocketSerializer)
    def get(self, request: Request, docket_id: str) -> Response:
        return Response(DocketSerializer(self.docket(Can.READ)).data)

    @extend_schema(request=DescriptionSerializer, responses=DocketSerializer)
    def patch(self, request: Request, docket_id: str) -> Response:
        docket = self.docket(Can.ADMINISTER)
        describe_docket(self.user, docket, **self.parse(DescriptionSerializer))
        return Response(DocketSerializer(docket).data)

    @extend_schema(parameters=[DeletionSerializer], responses={204: None})
    def delete(self, request: Request, docket_id: str) -> Response:
        docket = self.docket(Can.ADMINISTER)
        require_site_admin(self.user)
        delete_docket(self.user, docket, self.asked(DeletionSerializer)["confirm"])
        return Response(status=204)


class DocketStatus(View):
    @extend_schema(responses=StatusSerializer)
    def get(self, request: Request, docket_id: str) -> Response:
        return Response(StatusSerializer(status_of(codebook_of(self.docket(Can.READ)))).data)
