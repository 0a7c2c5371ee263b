from django import forms

from annotator.selectors.log_actions import KINDS, OTHER
from frontend.forms.base import Form


class LogForm(Form):
    q = forms.CharField(
        label="Words",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "A sentence, issue, file or name"}),
    )
    person = forms.CharField(
        required=False,
        max_length=150,
        widget=forms.TextInput({"list": "names", "placeholder": "Anyone", "autocomplete": "off"}),
    )
    kind = forms.ChoiceField(
        label="Kind of action",
        required=False,
        choices=[("", "Any"), *((key, name) for key, (name, _) in KINDS.items()), (OTHER, "Other")],
    )
    since = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))
    # The id from which a page goes on.
    before = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    after = forms.IntegerField(required=False, min_value=0, max_value=2**62)
