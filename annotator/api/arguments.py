"""A comment's argument tree, and corrections to it."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.arguments.types import Link, Role
from analysis.opinions.report import nested
from analysis.opinions.types import CLAIM_STANCES
from annotator.access import Can, comment_in
from annotator.actions.trees import change_unit, confirm_tree, hurry_analysis
from annotator.api.base import View
from annotator.models import Comment, User
from annotator.selectors.frames import frames_in
from annotator.selectors.trees import agreement_on_trees, argument_of


class FreshSerializer(serializers.Serializer[Any]):
    fresh = serializers.BooleanField(
        default=False, help_text="The caller's own second reading, in place of a colleague's tree."
    )


class ArgumentSerializer(serializers.Serializer[Any]):
    pending = serializers.BooleanField(help_text="A worker is on it. Ask again shortly.")
    checksum = serializers.IntegerField(allow_null=True)
    stance = serializers.CharField(allow_null=True)
    stance_source = serializers.CharField(allow_null=True)
    roots = serializers.ListField(
        child=serializers.DictField(),
        help_text="Units with `unit`, `text`, `role`, `source`, `subtopics`, `subtopics_source`, "
        "`frames` and `children`. A root has `stance`, `stance_source` and `confidence`; the "
        "others have `link`.",
    )
    asides = serializers.ListField(child=serializers.DictField())


class SeenSerializer(FreshSerializer):
    seen = serializers.IntegerField(help_text="The tree's `checksum` as last read. If stale: 409.")


class UnitChangeSerializer(SeenSerializer):
    unit = serializers.IntegerField()
    role = serializers.ChoiceField([role.value for role in Role])
    link = serializers.ChoiceField([link.value for link in Link], default="")
    stance = serializers.ChoiceField([stance.value for stance in CLAIM_STANCES], default="")

    def get_fields(self) -> dict[str, Any]:
        parent = serializers.IntegerField(default=None, help_text="Default: the nearest.")
        return {**super().get_fields(), "parent": parent}


class LevelSerializer(serializers.Serializer[Any]):
    role = serializers.CharField()
    first = serializers.IntegerField()
    second = serializers.IntegerField()
    matches = serializers.IntegerField()
    f_measure = serializers.FloatField(allow_null=True)
    f_measure_with_type = serializers.FloatField(allow_null=True)


class TreeAgreementSerializer(serializers.Serializer[Any]):
    texts = serializers.IntegerField()
    levels = LevelSerializer(many=True)


def _argument(comment: Comment, viewer: User, fresh: bool) -> Response:
    reply: dict[str, Any] = dict.fromkeys(("checksum", "stance", "stance_source"))
    reply |= {"pending": hurry_analysis(comment), "roots": [], "asides": []}
    if argument := argument_of(comment, viewer, fresh):
        frames = frames_in(comment.docket, set(comment.letter))

        def describe(at: int) -> dict[str, Any]:
            part = argument.parts[at]
            names = ("stance", "stance_source", "confidence")
            return {
                **{"unit": at, "text": part.text, "role": part.unit.role, "source": part.source},
                **dict(zip(names, part.position or (), strict=False)),
                "subtopics": argument.labels.outline.codes(part.subtopics.issues),
                "subtopics_source": part.subtopics.source,
                "frames": [frame._asdict() for frame in frames.get(part.wording, ())],
            }

        reply |= {
            "checksum": argument.checksum,
            "stance": argument.position.stance,
            "stance_source": argument.position.source,
            "roots": nested(argument.units, describe),
            "asides": [describe(p.at) for p in argument.parts if p.unit.role == Role.ASIDE],
        }
    return Response(reply)


class OneArgument(View):
    @extend_schema(parameters=[FreshSerializer], responses=ArgumentSerializer)
    def get(self, request: Request, docket_id: str, number: int) -> Response:
        """A comment that has not been analysed goes to the front of the queue."""
        comment = comment_in(self.docket(Can.READ), number)
        return _argument(comment, self.user, **self.asked(FreshSerializer))

    @extend_schema(request=UnitChangeSerializer, responses=ArgumentSerializer)
    def post(self, request: Request, docket_id: str, number: int) -> Response:
        """Change one unit, in every copy of the text."""
        comment, given = (
            comment_in(self.docket(Can.CORRECT), number),
            self.parse(UnitChangeSerializer),
        )
        change_unit(self.user, comment, **given)
        return _argument(comment, self.user, given["fresh"])


class ConfirmArgument(View):
    @extend_schema(request=SeenSerializer, responses=ArgumentSerializer)
    def post(self, request: Request, docket_id: str, number: int) -> Response:
        """Keep the tree as it is, whatever a later analysis finds."""
        comment, given = comment_in(self.docket(Can.CORRECT), number), self.parse(SeenSerializer)
        confirm_tree(self.user, comment, **given)
        return _argument(comment, self.user, given["fresh"])


class TreeAgreement(View):
    @extend_schema(responses=TreeAgreementSerializer)
    def get(self, request: Request, docket_id: str) -> Response:
        texts, levels = agreement_on_trees(self.docket(Can.SUPERVISE))
        return Response(TreeAgreementSerializer({"texts": texts, "levels": levels}).data)


urls = [
    path("comments/<int:number>/argument/", OneArgument.as_view()),
    path("comments/<int:number>/argument/confirm/", ConfirmArgument.as_view()),
    path("agreement/trees/", TreeAgreement.as_view()),
]
