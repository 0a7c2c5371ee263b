from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import limits
from annotator.access import Can
from annotator.actions.outline import merge_outline
from annotator.actions.reshaping import merge_issues, retire_issue, split_issue
from annotator.api.base import CODEBOOK, View
from annotator.formats.outlines import OutlineRow
from annotator.models import Codebook, Issue, User
from annotator.models.codebooks import EDITABLE
from annotator.selectors.coding import Coding
from annotator.selectors.outline import issue_ids, outline_of


class OutlineRowSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    name = serializers.CharField()
    definition = serializers.CharField(required=False, allow_blank=True)

    def get_fields(self) -> dict[str, Any]:
        # As a class attribute, it would shadow the serializer's own `parent`.
        parent = serializers.CharField(required=False, allow_blank=True, help_text="A code.")
        return {**super().get_fields(), "parent": parent}


class OutlineSerializer(serializers.Serializer[Any]):
    issues = serializers.ListField(child=OutlineRowSerializer(), max_length=limits.OUTLINE_ISSUES)


class IssueSerializer(OutlineRowSerializer):
    """The counts are of sentences, every copy included, under the issue or those below it."""

    path = serializers.CharField(help_text="The names of the issues above it.")
    coded = serializers.IntegerField()
    inherited = serializers.IntegerField()
    predicted = serializers.IntegerField()


def _issues(codebook: Codebook, viewer: User) -> Response:
    outline = outline_of(codebook)
    tallies = Coding(codebook, viewer=viewer).tallies(outline)
    return Response([{**node.summary, **vars(tallies[node.issue.pk])} for node in outline])


@extend_schema(parameters=[CODEBOOK])
class Issues(View):
    pagination_class = None

    @extend_schema(responses=IssueSerializer(many=True))
    def get(self, request: Request, docket_id: str) -> Response:
        return _issues(self.codebook(Can.READ), self.user)

    @extend_schema(request=OutlineSerializer, responses=IssueSerializer(many=True))
    def post(self, request: Request, docket_id: str) -> Response:
        """Add issues, or update those with the same codes."""
        codebook = self.codebook(Can.SUPERVISE, EDITABLE)
        rows = [OutlineRow(**row) for row in self.parse(OutlineSerializer)["issues"]]
        merge_outline(self.user, codebook, rows)
        return _issues(codebook, self.user)


class IssueChangeSerializer(serializers.Serializer[Any]):
    change = serializers.ChoiceField(["merge", "split", "retire"])
    issue = serializers.CharField(help_text="A code.")
    into = serializers.CharField(default="", help_text="Of a merge: the code that stays.")
    parts = serializers.ListField(
        child=OutlineRowSerializer(),
        max_length=limits.OUTLINE_ISSUES,
        default=list,
        help_text="Of a split: the new issues. With no parent, they go under the issue.",
    )
    preview = serializers.BooleanField(default=False, help_text="Check it, and change nothing.")


class ImpactSerializer(serializers.Serializer[Any]):
    labelled = serializers.IntegerField(help_text="Distinct sentences coded with the issue.")
    alone = serializers.IntegerField(help_text="Of those, how many have no other issue.")
    copies = serializers.IntegerField(help_text="The labelled sentences, every copy counted.")


@extend_schema(parameters=[CODEBOOK])
class IssueChanges(View):
    @extend_schema(request=IssueChangeSerializer, responses=ImpactSerializer)
    def post(self, request: Request, docket_id: str) -> Response:
        """Merge, split or retire an issue. No judgement is lost."""
        codebook = self.codebook(Can.SUPERVISE, EDITABLE)
        asked = self.parse(IssueChangeSerializer)

        def find(code: str) -> Issue:
            return codebook.issues.get(pk__in=issue_ids(codebook, [code]))

        issue, preview = find(asked["issue"]), asked["preview"]
        if asked["change"] == "merge":
            impact = merge_issues(self.user, issue, find(asked["into"]), preview=preview)
        elif asked["change"] == "split":
            parts = [OutlineRow(**{"parent": issue.code, **part}) for part in asked["parts"]]
            impact = split_issue(self.user, issue, parts, preview=preview)
        else:
            impact = retire_issue(self.user, issue, preview=preview)
        return Response(ImpactSerializer(impact).data)
