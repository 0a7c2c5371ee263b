from dataclasses import fields
from typing import Any

from django import forms

from annotator.errors import InputError
from annotator.models import Docket
from annotator.selectors.coding import NO_ISSUE
from annotator.selectors.outline import Outline
from annotator.selectors.search_filters import NO_CAMPAIGN, SOURCES, Filters, coders
from annotator.selectors.search_query import MAX_CHARACTERS, parse
from frontend.forms.base import Form

FILTERS = [field.name for field in fields(Filters)]


def _issues(outline: Outline) -> list[tuple[int, str]]:
    return [(node.issue.pk, "\u2003" * node.depth + node.issue.name) for node in outline]


def _one_of(label: str, choices: list[tuple[int, str]]) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=[("", "Any"), *choices], coerce=int, empty_value=None, required=False
    )


def _day(label: str) -> forms.Field:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class SearchForm(Form):
    q = forms.CharField(
        required=False,
        max_length=MAX_CHARACTERS,
        widget=forms.SearchInput({"aria-label": "Words to find", "placeholder": "Words to find"}),
    )
    source = forms.ChoiceField(
        label="Source of the label",
        choices=[("", "Any"), *((source, source.capitalize()) for source in SOURCES)],
        required=False,
    )
    organization = forms.CharField(required=False)
    document = forms.CharField(label="Commented on (document ID)", required=False)
    since = _day("Posted from")
    until = _day("Posted until")

    def __init__(self, docket: Docket, outline: Outline, data: Any) -> None:
        super().__init__(data)
        campaigns = docket.campaigns.order_by("name").values_list("pk", "name")
        self.fields["issue"] = _one_of("Issue", [*_issues(outline), (NO_ISSUE, "No issue")])
        self.fields["campaign"] = _one_of("Campaign", [(NO_CAMPAIGN, "In no campaign"), *campaigns])
        self.fields["coder"] = forms.ChoiceField(
            choices=[("", "Anyone"), *((name, name) for name in coders(docket))], required=False
        )

    def clean_q(self) -> str:
        typed: str = self.cleaned_data["q"]
        try:
            parse(typed)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return typed

    def filters(self) -> Filters:
        return Filters(**{name: self.values()[name] for name in FILTERS})

    def filter_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in FILTERS]

    def filters_set(self) -> int:
        return sum(bool(self.data.get(name)) for name in FILTERS)


class RowsField(forms.Field):
    """Row numbers, from tick boxes or from one value, since a request has at most 1,000 fields."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        rows = " ".join(value or []).split()
        if not all(row.isdecimal() and len(row) < 10 for row in rows):
            raise forms.ValidationError("Those are not sentences of this search.")
        return [int(row) for row in rows]


class BulkForm(Form):
    wordings = RowsField(required=False)
    everything = forms.BooleanField(required=False)
    # Only the confirmation has one.
    key = forms.CharField(required=False, max_length=64)

    def __init__(self, outline: Outline, data: Any = None) -> None:
        super().__init__(data)
        self.fields["add"] = forms.TypedChoiceField(
            choices=[("", "Choose an issue to add"), *_issues(outline)],
            coerce=lambda pk: outline.nodes[int(pk)].issue,
            widget=forms.Select({"aria-label": "Issue to add"}),
            error_messages=dict.fromkeys(["required", "invalid_choice"], "Choose an issue to add."),
        )
