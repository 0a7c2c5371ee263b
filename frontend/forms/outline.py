from typing import Any

from django import forms

from annotator import limits
from annotator.models import Issue
from annotator.selectors.outline import Outline
from frontend.forms.base import Form

EXAMPLE = """\
Safety
  Collisions: Boats hitting each other.
  Emergency access
[ECON] Economy
  Cost to small businesses"""


class TypedOutlineForm(Form):
    text = forms.CharField(
        label="Type or paste issues",
        help_text="One a line. Indent to nest, and put a definition after a colon. Codes are "
        "numbered for you, unless you give one in square brackets.",
        widget=forms.Textarea(attrs={"rows": 9, "placeholder": EXAMPLE, "class": "mono"}),
        strip=False,
    )


class OutlineFileForm(Form):
    file = forms.FileField(
        label="Or upload a table",
        help_text="With the columns code, name, parent and, if you like, definition. "
        "An issue whose code is already here is updated.",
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
        others = [node for node in outline if issue.pk not in node.lineage]
        choices = [(n.issue.code, f"{'— ' * n.depth}{n.issue.name}") for n in others]
        self.fields["parent"] = forms.ChoiceField(
            label="Under", choices=[("", "Top level"), *choices], required=False
        )
