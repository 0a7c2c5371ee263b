"""Search over a docket's sentences and comments."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.access import Can
from annotator.api.base import View
from annotator.api.comments import CommentSerializer, SentenceSerializer
from annotator.selectors.coding import NO_ISSUE, Coding, Place
from annotator.selectors.outline import Outline, codebook_of, issue_ids, outline_of
from annotator.selectors.passages import passages
from annotator.selectors.search import UNITS, Search
from annotator.selectors.search_filters import SOURCES, Filters
from annotator.selectors.search_query import MAX_CHARACTERS, highlight


class SearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(
        default="", max_length=MAX_CHARACTERS, help_text='Words, "phrases" and -exclusions.'
    )
    show = serializers.ChoiceField(UNITS, default=UNITS[0])
    issue = serializers.CharField(required=False, help_text="A code; includes the issues under it.")
    no_issue = serializers.BooleanField(default=False, help_text="In place of `issue`.")
    coder = serializers.CharField(required=False, help_text="A user name.")
    campaign = serializers.IntegerField(
        required=False, min_value=0, max_value=2**63 - 1, help_text="An id, or 0 for none."
    )
    organization = serializers.CharField(required=False, help_text="Part of its name.")
    document = serializers.CharField(required=False, help_text="The ID that was commented on.")
    since = serializers.DateField(required=False)
    until = serializers.DateField(required=False)

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), "source": serializers.ChoiceField(SOURCES, required=False)}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["no_issue"] and "issue" in attrs:
            raise serializers.ValidationError("Give either issue or no_issue.")
        return attrs


class PieceSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    marked = serializers.BooleanField()


class MatchSerializer(SentenceSerializer):
    paragraph = None  # type: ignore[assignment]
    pieces = PieceSerializer(many=True, help_text="The text, cut where matches start and end.")


class HitSerializer(serializers.Serializer[Any]):
    comment = CommentSerializer()
    sentences = MatchSerializer(many=True)


def _matches(search: Search, outline: Outline, places: list[Place]) -> dict[Place, dict[str, Any]]:
    matches = {}
    for place, passage in zip(places, passages(search.docket, places), strict=True):
        result = search.coding.result(*place)
        matches[place] = {
            "comment": passage.comment,
            "position": passage.position,
            "wording": passage.wording,
            "text": passage.text,
            "pieces": highlight(passage.text, search.terms),
            "issues": outline.codes(result.issues),
            "confidence": result.confidence,
            "judgement": result.judgement,
            "source": result.source,
            "hidden": place.wording in search.coding.hidden,
        }
    return matches


class Hits(View):
    @extend_schema(
        operation_id="search", parameters=[SearchSerializer], responses=HitSerializer(many=True)
    )
    def get(self, request: Request, docket_id: str) -> Response:
        """Each distinct sentence with one comment that has it, or each comment with excerpts."""
        codebook = codebook_of(self.docket(Can.READ))
        given = self.asked(SearchSerializer)
        typed, show = given.pop("q"), given.pop("show")
        if given.pop("no_issue"):
            given["issue"] = NO_ISSUE
        elif "issue" in given:
            [given["issue"]] = issue_ids(codebook, [given["issue"]])
        outline, coding = outline_of(codebook), Coding(codebook, viewer=self.user)
        search = Search(codebook, outline, coding, typed, Filters(**given))
        if show == "comments":
            found = search.comment_hits(self._page_of(search.comments))
            matches = _matches(search, outline, [place for hit in found for place in hit.places])
            hits = [(hit.comment, [matches[place] for place in hit.places]) for hit in found]
        else:
            matches = _matches(search, outline, search.places(self._page_of(search.wordings)))
            hits = [(match["comment"], [match]) for match in matches.values()]
        rows = [{"comment": comment, "sentences": sentences} for comment, sentences in hits]
        return self.get_paginated_response(HitSerializer(rows, many=True).data)

    def _page_of(self, rows: Any) -> list[int]:
        return list(self.paginate_queryset(rows) or [])


urls = [path("search/", Hits.as_view())]
