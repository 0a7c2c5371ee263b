from django import forms

from annotator.models import Role
from frontend.forms.base import Form


class MemberForm(Form):
    name = forms.CharField(
        label="User name",
        help_text="Letters, digits and @ . + - _ with no spaces. A new name makes a new account.",
        max_length=150,
    )
    role = forms.ChoiceField(choices=Role.choices)


class TokenForm(Form):
    name = forms.CharField(label="What the token is for", max_length=100)
