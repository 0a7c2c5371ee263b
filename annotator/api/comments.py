"""Comments with their sentences, and corrections to those."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.access import Can, comment_in
from annotator.actions.labels import correct
from annotator.api.base import CODEBOOK, View
from annotator.api.queries import AnswerSerializer, SavedSerializer
from annotator.models import Comment
from annotator.selectors.coding import Source
from annotator.selectors.outline import outline_of
from annotator.selectors.passages import coding_of, lines, sentence_states
from annotator.selectors.reading import version_of


class CommentSerializer(serializers.Serializer[Comment]):
    number = serializers.IntegerField(source="row", help_text="Names the comment in this API.")
    id = serializers.CharField(source="public_id")
    status = serializers.CharField()
    title = serializers.CharField()
    submitter = serializers.CharField()
    organization = serializers.CharField()
    posted = serializers.DateField(allow_null=True)
    received = serializers.DateField(allow_null=True)


class SentenceSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField()
    paragraph = serializers.IntegerField()
    wording = serializers.IntegerField(help_text="The same for every copy of a sentence.")
    text = serializers.CharField()
    issues = serializers.ListField(child=serializers.CharField())
    confidence = serializers.FloatField(allow_null=True)
    judgement = serializers.IntegerField(allow_null=True)
    hidden = serializers.BooleanField(help_text="The caller may yet have to code it blind.")

    def get_fields(self) -> dict[str, Any]:
        source = serializers.ChoiceField([source.value for source in Source], allow_null=True)
        return {**super().get_fields(), "source": source}


class WholeCommentSerializer(CommentSerializer):
    version = serializers.IntegerField(help_text="Changes with the text.")
    sentences = SentenceSerializer(many=True)


class CorrectionSerializer(AnswerSerializer):
    wording = serializers.IntegerField(min_value=0, max_value=2**31 - 1)
    seen = serializers.IntegerField(
        allow_null=True, help_text="The sentence's `judgement` as last read. If stale: 409."
    )
    only_here = serializers.BooleanField(default=False, help_text="Leave other copies as they are.")


class Comments(View):
    @extend_schema(operation_id="comments_list", responses=CommentSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        docket = self.docket(Can.READ)
        # By their numbers, since the database would step over every row before the page.
        ids = self.paginate_queryset(range(docket.id_of(0), docket.id_of(docket.comment_count())))
        comments: Any = Comment.objects.filter(pk__in=ids or ()).defer("layout").order_by("pk")
        return self.get_paginated_response(CommentSerializer(comments, many=True).data)


@extend_schema(parameters=[CODEBOOK])
class OneComment(View):
    @extend_schema(responses=WholeCommentSerializer)
    def get(self, request: Request, docket_id: str, number: int) -> Response:
        codebook = self.codebook(Can.READ)
        comment = comment_in(codebook.docket, number)
        coding = coding_of(codebook, comment, self.user)
        sentences = sentence_states(lines(comment, coding), coding, outline_of(codebook))
        whole = {"version": version_of(comment), "sentences": sentences}
        return Response({**CommentSerializer(comment).data, **whole})


@extend_schema(parameters=[CODEBOOK])
class Corrections(View):
    @extend_schema(request=CorrectionSerializer, responses=SavedSerializer)
    def post(self, request: Request, docket_id: str, number: int) -> Response:
        """Recode one of the comment's sentences."""
        codebook = self.codebook(Can.CORRECT)
        comment, given = comment_in(codebook.docket, number), self.parse(CorrectionSerializer)
        codes = given.pop("issues")
        judgement = correct(self.user, codebook, comment, codes=codes, **given)
        return Response(SavedSerializer(judgement).data)
