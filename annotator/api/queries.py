"""Labelling: lease ten queries, then answer, skip or undo each."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import limits
from annotator.access import Can, query_for
from annotator.actions.queries import answer_query, lease_queries, skip_query, undo_query
from annotator.api.base import CODEBOOK, View
from annotator.selectors.queries import Question, questions


class QuerySerializer(serializers.Serializer[Question]):
    id = serializers.IntegerField(source="query.pk")
    text = serializers.CharField(source="passage.text")
    before = serializers.CharField(source="passage.before", help_text="In the same paragraph.")
    after = serializers.CharField(source="passage.after")
    comment_id = serializers.CharField(source="passage.comment.public_id")
    comment_number = serializers.IntegerField(source="passage.comment.row")
    position = serializers.IntegerField(source="passage.position")
    copies = serializers.IntegerField(source="query.copies", help_text="Comments that have it.")
    disagreement = serializers.IntegerField(
        source="query.disagreement", help_text="The committee's, from 1 to 7; 0 if not ranked."
    )
    why = serializers.CharField()
    suggestions = serializers.ListField(child=serializers.CharField(), help_text="Issue codes.")


class LeaseSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    outline_revision = serializers.IntegerField(help_text="Changes when the issues do.")
    queries = QuerySerializer(many=True)


class UndoSerializer(serializers.Serializer[Any]):
    undoes = serializers.CharField(
        max_length=64, default="", help_text="An answer's key. Any other answer is left standing."
    )


class AnswerSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(
        max_length=64, default="", help_text="Any unique string. A retry with it changes nothing."
    )
    issues = serializers.ListField(
        child=serializers.CharField(max_length=limits.ISSUE_CODE_CHARACTERS),
        max_length=limits.ISSUES_PER_ANSWER,
        help_text="Issue codes. An empty list means that no issue applies.",
    )


class SavedSerializer(serializers.Serializer[Any]):
    judgement = serializers.IntegerField(source="pk")


class Lease(View):
    @extend_schema(
        operation_id="queries_lease", parameters=[CODEBOOK], request=None, responses=LeaseSerializer
    )
    def post(self, request: Request, docket_id: str) -> Response:
        """Lease the caller's next ten sentences. Unanswered ones come back."""
        codebook = self.codebook(Can.LABEL)
        leased = questions(codebook, lease_queries(self.user, codebook))
        lease = {"round": codebook.round_number, "outline_revision": codebook.outline_revision}
        return Response(LeaseSerializer({**lease, "queries": leased}).data)


class Answer(View):
    @extend_schema(request=AnswerSerializer, responses=SavedSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Label the sentence, and so every copy of it. A different second answer gets 409."""
        query, answer = query_for(self.user, id), self.parse(AnswerSerializer)
        judgement = answer_query(self.user, query, answer["issues"], answer["key"])
        return Response(SavedSerializer(judgement).data)


class Skip(View):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Leave the sentence to someone else."""
        skip_query(query_for(self.user, id))
        return Response(status=204)


class Undo(View):
    @extend_schema(request=UndoSerializer, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Take back the answer or the skip, and hold the query again."""
        undo_query(self.user, query_for(self.user, id), self.parse(UndoSerializer)["undoes"])
        return Response(status=204)
