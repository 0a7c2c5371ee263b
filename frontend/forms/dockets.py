from django import forms

from annotator import limits
from frontend.forms.base import Form


class DescriptionForm(Form):
    title = forms.CharField(max_length=500, required=False)
    proposal = forms.CharField(
        label="Summary of the proposal",
        help_text="Paste the summary from the notice. Analysts see it while they label.",
        widget=forms.Textarea(attrs={"rows": 8}),
        max_length=limits.PROPOSAL_CHARACTERS,
        required=False,
    )


class DocketForm(DescriptionForm):
    public_id = forms.CharField(
        label="Docket ID",
        help_text="As on regulations.gov, such as EPA-HQ-OAR-2021-0317. If a file holds several "
        "dockets, only the rows with this ID are taken.",
        max_length=64,
    )
    field_order = ["public_id"]


class DeletionForm(Form):
    confirm = forms.CharField(
        label="To confirm, type the docket’s ID",
        widget=forms.TextInput(attrs={"autocomplete": "off", "spellcheck": "false"}),
    )
