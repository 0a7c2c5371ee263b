"""Excerpts, concerns and their responses, and the coverage."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import limits
from annotator.access import Can
from annotator.actions.concerns import merge_concerns, place_excerpts, set_aside, share_response
from annotator.actions.coverage import sign_off
from annotator.actions.excerpts import want_excerpts
from annotator.actions.responses import update_response, write
from annotator.api.base import Id, View
from annotator.errors import InputError
from annotator.models import Concern, Docket, Waiver
from annotator.models import Response as Answer
from annotator.selectors.coverage import coverage_of, described, gaps_of
from annotator.selectors.excerpts import live_excerpts, quotes, unplaced
from annotator.selectors.outline import codebook_of, issue_codes, issue_ids
from annotator.selectors.people import writers_of
from annotator.selectors.responses import history_of

GAPS = Waiver.Kind.values


class ExcerptFilterSerializer(serializers.Serializer[Any]):
    issue = serializers.CharField(default="", help_text="A code.")
    concern = Id(default=0)
    unplaced = serializers.BooleanField(default=False, help_text="Only those in no concern.")


class ExcerptSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="excerpt.pk")
    issue = serializers.SerializerMethodField()
    text = serializers.CharField()
    comment_id = serializers.CharField(source="comment.public_id")
    submitter = serializers.CharField(source="comment.submitter")
    organization = serializers.CharField(source="comment.organization")
    attachment = serializers.CharField(source="attachment.name", allow_null=True)
    page = serializers.IntegerField(allow_null=True)
    texts = serializers.IntegerField(source="excerpt.texts")
    submissions = serializers.IntegerField(source="excerpt.submissions")
    concern = serializers.IntegerField(source="excerpt.concern_id", allow_null=True)
    set_aside = serializers.CharField(source="excerpt.set_aside")
    offered = serializers.IntegerField(
        source="excerpt.offered_id", allow_null=True, help_text="The concern that is suggested."
    )
    group = serializers.IntegerField(
        source="excerpt.group", allow_null=True, help_text="The same for a suggested new concern."
    )

    def get_issue(self, quote: Any) -> str:
        return str(self.context["codes"].get(quote.excerpt.issue_id, ""))


class ExcerptsSerializer(serializers.Serializer[Any]):
    excerpts = serializers.ListField(child=Id(), max_length=limits.EXCERPTS_AT_ONCE)


class PlacingSerializer(ExcerptsSerializer):
    concern = Id(default=None, allow_null=True, help_text="Default: a new one.")


class SettingAsideSerializer(ExcerptsSerializer):
    reason = serializers.CharField(
        allow_blank=True, max_length=limits.NOTE_CHARACTERS, help_text="Empty puts them back."
    )


class ConcernSerializer(serializers.Serializer[Concern]):
    id = serializers.IntegerField(source="pk")
    issue = serializers.CharField(source="issue.code")
    statement = serializers.CharField()
    quotation = serializers.IntegerField(source="quotation_id", allow_null=True)
    texts = serializers.IntegerField()
    submissions = serializers.IntegerField()
    response_id = serializers.IntegerField(help_text="The same for concerns that share one.")
    response = serializers.CharField(source="response.text")
    state = serializers.CharField(source="response.state")
    owner = serializers.CharField(source="response.owner.username", allow_null=True)
    rule_changed = serializers.BooleanField(source="response.rule_changed", allow_null=True)
    revision = serializers.IntegerField(source="response.revision")


class ConcernChangeSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(Answer.State.values, required=False)
    seen = serializers.IntegerField(required=False, help_text="To approve: the `revision` read.")
    owner = serializers.CharField(required=False, allow_null=True, help_text="A user name.")
    rule_changed = serializers.BooleanField(required=False, allow_null=True)


class OtherSerializer(serializers.Serializer[Any]):
    concern = Id()


class SharingSerializer(serializers.Serializer[Any]):
    concern = Id(allow_null=True, help_text="Whose response to use. Null for one of its own.")


def _text(**options: Any) -> serializers.CharField:
    longest = limits.RESPONSE_CHARACTERS
    return serializers.CharField(
        allow_blank=True, trim_whitespace=False, max_length=longest, **options
    )


class WritingSerializer(serializers.Serializer[Any]):
    field = serializers.ChoiceField(["statement", "response"])
    base = _text(help_text="The text that the edit started from.")
    text = _text()
    key = serializers.CharField(max_length=64, default="", help_text="Makes a retry harmless.")


class WrittenSerializer(ConcernSerializer):
    clashed = serializers.BooleanField(
        help_text="A colleague changed the same sentence: both stay."
    )


class EventSerializer(serializers.Serializer[Any]):
    user = serializers.CharField(source="user.username", allow_null=True)
    what = serializers.CharField()
    text = serializers.CharField()
    created_at = serializers.DateTimeField()


class CoverageSerializer(serializers.Serializer[Any]):
    complete = serializers.BooleanField(help_text="Whether a final document can be exported.")
    unsettled = serializers.CharField(help_text="Work under way that may yet add gaps.")
    open = serializers.DictField(child=serializers.IntegerField())
    waived = serializers.DictField(child=serializers.IntegerField())


class GapKindSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(GAPS, default="unread")


class GapSerializer(serializers.Serializer[Any]):
    subject = serializers.IntegerField()
    name = serializers.CharField()
    detail = serializers.CharField()


class SignOffSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(GAPS)
    subjects = serializers.ListField(child=Id(), max_length=limits.EXCERPTS_AT_ONCE)
    reason = serializers.CharField(max_length=limits.NOTE_CHARACTERS)


class WritersView(View):
    def fresh(self, needed: Can = Can.WRITE) -> Docket:
        docket = self.docket(needed)
        want_excerpts(docket)
        return docket

    def concern(self, pk: int | None = None) -> Concern:
        concerns = self.docket(Can.WRITE).concerns.select_related("issue", "response__owner")
        return get_object_or_404(concerns, pk=self.kwargs["id"] if pk is None else pk)

    def reply(self, pk: int | None = None) -> Response:
        return Response(ConcernSerializer(self.concern(pk)).data)


class Excerpts(WritersView):
    @extend_schema(parameters=[ExcerptFilterSerializer], responses=ExcerptSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        docket, asked = self.fresh(), self.asked(ExcerptFilterSerializer)
        codebook, found = (
            codebook_of(docket),
            (unplaced if asked["unplaced"] else live_excerpts)(docket),
        )
        if asked["issue"]:
            found = found.filter(issue__in=issue_ids(codebook, [asked["issue"]]))
        if asked["concern"]:
            found = found.filter(concern=asked["concern"])
        quoted = quotes(docket, list(self.paginate_queryset(found) or ()))
        listed = ExcerptSerializer(quoted, many=True, context={"codes": issue_codes(codebook)})
        return self.get_paginated_response(listed.data)


class Place(WritersView):
    @extend_schema(request=PlacingSerializer, responses=ConcernSerializer)
    def post(self, request: Request, docket_id: str) -> Response:
        """Accept a suggestion, move excerpts, or split a concern."""
        docket, given = self.fresh(), self.parse(PlacingSerializer)
        to = None if given["concern"] is None else self.concern(given["concern"])
        return self.reply(place_excerpts(self.user, docket, given["excerpts"], to).pk)


class SetAside(WritersView):
    @extend_schema(request=SettingAsideSerializer, responses={204: None})
    def post(self, request: Request, docket_id: str) -> Response:
        """Record that these excerpts need no response."""
        docket, given = self.fresh(), self.parse(SettingAsideSerializer)
        set_aside(self.user, docket, given["excerpts"], given["reason"])
        return Response(status=204)


class Concerns(WritersView):
    @extend_schema(operation_id="concerns_list", responses=ConcernSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        concerns = self.fresh().concerns.select_related("issue", "response__owner")
        return self.page(concerns, ConcernSerializer)


class OneConcern(WritersView):
    @extend_schema(responses=ConcernSerializer)
    def get(self, request: Request, docket_id: str, id: int) -> Response:
        self.fresh()
        return self.reply()

    @extend_schema(request=ConcernChangeSerializer, responses=ConcernSerializer)
    def patch(self, request: Request, docket_id: str, id: int) -> Response:
        docket, concern, given = self.fresh(), self.concern(), self.parse(ConcernChangeSerializer)
        if name := given.get("owner"):
            given["owner"] = writers_of(docket).filter(username__iexact=name).first()
            if given["owner"] is None:
                raise InputError(f"{name} is not a rule-writer or supervisor in this docket.")
        update_response(self.user, concern, **given)
        return self.reply()


class Write(WritersView):
    @extend_schema(request=WritingSerializer, responses=WrittenSerializer)
    def post(self, request: Request, docket_id: str, id: int) -> Response:
        """Save a text. It is merged, sentence by sentence, with what others saved since `base`."""
        merged = write(self.user, self.concern(), **self.parse(WritingSerializer))
        return Response({**self.reply().data, "clashed": merged.clashed})


class Merge(WritersView):
    @extend_schema(request=OtherSerializer, responses=ConcernSerializer)
    def post(self, request: Request, docket_id: str, id: int) -> Response:
        """Merge this concern into another."""
        concern, into = self.concern(), self.concern(self.parse(OtherSerializer)["concern"])
        merge_concerns(self.user, concern, into)
        return self.reply(into.pk)


class Share(WritersView):
    @extend_schema(request=SharingSerializer, responses=ConcernSerializer)
    def post(self, request: Request, docket_id: str, id: int) -> Response:
        concern, other = self.concern(), self.parse(SharingSerializer)["concern"]
        share_response(self.user, concern, None if other is None else self.concern(other))
        return self.reply()


class History(WritersView):
    pagination_class = None

    @extend_schema(responses=EventSerializer(many=True))
    def get(self, request: Request, docket_id: str, id: int) -> Response:
        return Response(EventSerializer(history_of(self.concern().response), many=True).data)


class Coverage(WritersView):
    @extend_schema(responses=CoverageSerializer)
    def get(self, request: Request, docket_id: str) -> Response:
        return Response(CoverageSerializer(coverage_of(self.fresh())).data)

    @extend_schema(request=SignOffSerializer, responses=CoverageSerializer)
    def post(self, request: Request, docket_id: str) -> Response:
        """Sign gaps off."""
        docket = self.fresh(Can.SUPERVISE)
        sign_off(self.user, docket, **self.parse(SignOffSerializer))
        return Response(CoverageSerializer(coverage_of(docket)).data)


class Gaps(WritersView):
    @extend_schema(parameters=[GapKindSerializer], responses=GapSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        docket, kind = self.fresh(), self.asked(GapKindSerializer)["kind"]
        gaps = described(docket, kind, self.paginate_queryset(gaps_of(docket, kind)) or [])
        return self.get_paginated_response(GapSerializer(gaps, many=True).data)


urls = [
    path("excerpts/", Excerpts.as_view()),
    path("excerpts/place/", Place.as_view()),
    path("excerpts/set-aside/", SetAside.as_view()),
    path("concerns/", Concerns.as_view()),
    path("concerns/<int:id>/", OneConcern.as_view()),
    path("concerns/<int:id>/text/", Write.as_view()),
    path("concerns/<int:id>/merge/", Merge.as_view()),
    path("concerns/<int:id>/share/", Share.as_view()),
    path("concerns/<int:id>/history/", History.as_view()),
    path("coverage/", Coverage.as_view()),
    path("coverage/gaps/", Gaps.as_view()),
]
