from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from annotator import limits
from annotator.models import Docket, Response, Waiver
from annotator.selectors.people import writers_of
from frontend.forms.base import Form


class IdsField(forms.Field):
    """Checkboxes, each of which stands for one id or for several."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Iterable[str] | None) -> list[int]:
        ids = [part for each in value or () for part in each.split(",")]
        if not all(part.isdecimal() and len(part) < 19 for part in ids):
            raise forms.ValidationError("Reload the page, and choose again.")
        return list(dict.fromkeys(map(int, ids)))


class SortingForm(Form):
    excerpts = IdsField(required=False)
    # A suggestion's own button: the concern, or 0 for a new one, and then its excerpts.
    accept = IdsField(required=False)
    to = forms.IntegerField(required=False)
    reason = forms.CharField(required=False, max_length=limits.NOTE_CHARACTERS)


class ConcernForm(Form):
    quote = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)
    other = forms.IntegerField(required=False)


class ResponseForm(Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)
    state = forms.ChoiceField(choices=Response.State.choices, required=False)
    rule_changed = forms.NullBooleanField(
        label="Did the rule change?",
        widget=forms.Select(choices=[("", "Undecided"), (True, "Yes"), (False, "No")]),
    )

    def __init__(self, docket: Docket, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["owner"] = forms.ModelChoiceField(
            writers_of(docket), required=False, empty_label="Nobody"
        )


class SignOffForm(Form):
    kind = forms.ChoiceField(choices=Waiver.Kind.choices)
    subjects = IdsField(required=False)
    every = forms.IntegerField(required=False)
    reason = forms.CharField(required=False, max_length=limits.NOTE_CHARACTERS)
