from typing import Any

from django import forms

from annotator import limits
from annotator.models import Codebook, Group
from annotator.selectors.outline import Outline
from frontend.forms.base import Form


class LearnerForm(Form):
    method = forms.ChoiceField(
        choices=Codebook.Method.choices,
        help_text="The default needs by far the fewest labels. The others are for comparison.",
    )
    sample_percent = forms.IntegerField(
        label="Random sample, in percent of the queries",
        help_text="These measure the model, and do not train it. More gives narrower intervals.",
        min_value=0,
        max_value=limits.SAMPLE_PERCENT,
    )


class AuditForm(Form):
    size = forms.IntegerField(
        label="Sentences to draw",
        help_text="If none of 100 is a miss, the bound is 3%. If none of 300 is, 1%.",
        initial=100,
        min_value=1,
        max_value=limits.AUDIT_SIZE,
    )


class AdoptForm(Form):
    name = forms.CharField(max_length=limits.ISSUE_NAME_CHARACTERS)

    def __init__(self, outline: Outline, group: Group, data: Any) -> None:
        super().__init__(data)
        parents = [(node.issue.code, "") for node in outline]
        self.fields["parent"] = forms.ChoiceField(choices=parents, required=False)
        self.fields["examples"] = forms.TypedMultipleChoiceField(
            choices=[(row, "") for row in group.wordings], coerce=int, required=False
        )
