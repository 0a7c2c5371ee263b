from typing import Any

from django import forms
from django.db.models import Q

from annotator import limits
from annotator.models import Codebook, Flag, User
from frontend.forms.base import Form


class NoteForm(Form):
    text = forms.CharField(
        label="Note", widget=forms.Textarea(attrs={"rows": 4}), max_length=limits.NOTE_CHARACTERS
    )
    wording = forms.IntegerField(
        required=False, min_value=0, max_value=2**31 - 1, widget=forms.HiddenInput
    )


class FlagForm(Form):
    kind = forms.ChoiceField(label="Flag", choices=Flag.Kind.choices)
    reason = forms.CharField(max_length=limits.NOTE_CHARACTERS)


class AssignForm(Form):
    def __init__(self, codebook: Codebook, data: Any) -> None:
        super().__init__(data)
        docket = codebook.docket
        member = Q(memberships__docket=docket) | Q(
            memberships__docket=None, memberships__isnull=False
        )
        people = User.objects.filter(member, is_active=True).distinct().order_by("username")
        self.fields["to"] = forms.ModelChoiceField(people, required=False, empty_label="Nobody")
        for name, choices in (("comments", docket.comment_set), ("issues", codebook.issues)):
            self.fields[name] = forms.ModelMultipleChoiceField(choices.all(), required=False)
