from collections.abc import Iterable
from typing import Any

from django import forms

from annotator import limits
from annotator.models import Docket, Issue
from annotator.selectors.outline import Node, Outline
from frontend.forms.base import Form

EXAMPLE = """\
Safety
  Collisions: Boats hitting each other.
  Emergency access
[ECON] Economy
  Cost to small businesses"""


class TypedOutlineForm(Form):
    text = forms.CharField(
        help_text="One a line. Indent to nest, and put a definition after a colon. Codes are "
        "numbered for you, unless you give one in square brackets.",
        widget=forms.Textarea(attrs={"rows": 9, "placeholder": EXAMPLE, "class": "mono"}),
        strip=False,
    )

    def __init__(self, kind: str, data: Any) -> None:
        super().__init__(data)
        self.fields["text"].label = f"Type or paste {kind}"


class OutlineFileForm(Form):
    file = forms.FileField(
        label="Or upload a table",
        help_text="With the columns code, name, parent and, if you like, definition. "
        "One whose code is already here is updated.",
    )


class IssueForm(Form):
    name = forms.CharField(max_length=limits.ISSUE_NAME_CHARACTERS)
    definition = forms.CharField(
        help_text="Analysts see it as they choose, and the model learns from it.",
        widget=forms.Textarea(attrs={"rows": 4}),
        max_length=limits.ISSUE_DEFINITION_CHARACTERS,
        required=False,
    )

    def __init__(self, outline: Outline, issue: Issue, data: Any) -> None:
        super().__init__(data, initial=outline.nodes[issue.pk].summary)
        others = _choices(node for node in outline if issue.pk not in node.lineage)
        self.fields["parent"] = forms.ChoiceField(
            label="Under", choices=[("", "Top level"), *others], required=False
        )


class CopyOutlineForm(Form):
    def __init__(self, dockets: Iterable[Docket], data: Any) -> None:
        super().__init__(data)
        self.dockets = {docket.public_id: docket for docket in dockets}
        self.fields["docket"] = forms.ChoiceField(
            label="Or copy another docket’s outline",
            help_text="Its names and definitions, but no labels. One whose code is "
            "already here is updated.",
            choices=[(key, f"{key} {docket.title}") for key, docket in self.dockets.items()],
        )


class MergeForm(Form):
    def __init__(self, outline: Outline, issue: Issue, data: Any) -> None:
        super().__init__(data)
        self.issues = {node.issue.code: node.issue for node in outline}
        others = _choices(node for node in outline if node.issue != issue)
        self.fields["into"] = forms.ChoiceField(
            label="Merge into",
            help_text="The one that stays. It keeps its own name and definition.",
            choices=[("", "Choose one"), *others],
        )


class SplitForm(Form):
    text = forms.CharField(
        label="Split into",
        help_text="One a line, with a definition after a colon.",
        widget=forms.Textarea(attrs={"rows": 4, "class": "mono"}),
    )
    beside = forms.TypedChoiceField(
        label="Put them",
        choices=[(0, "Under it, as finer parts"), (1, "Beside it, at the same level")],
        coerce=int,
    )


class LabelFileForm(Form):
    file = forms.FileField(
        label="A table of labels",
        help_text="CSV or Excel, with the column issues (codes joined by “;”), and either "
        "comment_id and position, or text. An export of sentences will do.",
    )


def _choices(nodes: Iterable[Node]) -> list[tuple[str, str]]:
    return [(node.issue.code, f"{'— ' * node.depth}{node.issue.name}") for node in nodes]
