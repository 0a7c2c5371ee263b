from django import forms

from annotator import limits
from annotator.actions.team import CALIBRATION_SIZE
from frontend.forms.base import Form


class DoubleForm(Form):
    percent = forms.IntegerField(
        label="Share coded twice, in percent of the queries",
        help_text="Neither coder sees a suggestion or the other’s answer.",
        min_value=0,
        max_value=100,
    )


class CalibrationForm(Form):
    size = forms.IntegerField(
        label="Sentences to draw",
        help_text="At random, from those that nobody has labelled.",
        initial=50,
        min_value=1,
        max_value=CALIBRATION_SIZE,
    )


class AdjudicationForm(Form):
    wording = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    seen = forms.IntegerField(min_value=0, max_value=2**63 - 1)
    key = forms.CharField(max_length=64, required=False)
    # Codes between semicolons; none is "no issue".
    issues = forms.CharField(
        max_length=(limits.ISSUE_CODE_CHARACTERS + 1) * limits.ISSUES_PER_ANSWER, required=False
    )

    def clean_issues(self) -> list[str]:
        if "issues" not in self.data:
            raise forms.ValidationError("Choose an answer.")
        return [code for code in self.cleaned_data["issues"].split(";") if code]
