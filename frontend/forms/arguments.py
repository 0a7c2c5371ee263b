from django import forms

from analysis.arguments.types import Link, Role
from annotator.models import Docket
from frontend.forms.base import Form

ROLES = {
    Role.ROOT: "Main claim",
    Role.SUBROOT: "Reason",
    Role.LEAF: "Detail",
    Role.ASIDE: "Not part of the argument",
}
LINKS = {Link.SUPPORT: "Supports it", Link.OPPOSE: "Tells against it", Link.RESTATE: "Restates it"}
STANCES = {
    "support": "Supports the proposal",
    "oppose": "Opposes the proposal",
    "propose": "Proposes a new idea",
    "unclear": "Unclear",
}


class SeenForm(Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)


class UnitForm(SeenForm):
    unit = forms.IntegerField(widget=forms.HiddenInput)
    role = forms.ChoiceField(choices=ROLES)
    # The page lists the units that the chosen role can hang from.
    parent = forms.IntegerField(label="Under", required=False, widget=forms.Select)
    link = forms.ChoiceField(label="How it bears on that", choices=LINKS, required=False)
    stance = forms.ChoiceField(choices={"": "Leave it to the model", **STANCES}, required=False)


class StanceMethodForm(Form):
    method = forms.ChoiceField(label="Stance method", choices=Docket.StanceMethod.choices)
