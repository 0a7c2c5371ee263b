from django import forms

from annotator import limits
from frontend.forms.base import Form


class FileForm(Form):
    file = forms.FileField(
        label="Upload a readable copy", help_text="PDF, Word, HTML, text, e-mail or an image."
    )


class PasteForm(Form):
    text = forms.CharField(
        label="Or paste its text",
        widget=forms.Textarea(attrs={"rows": 8}),
        max_length=limits.COMMENT_CHARACTERS,
    )


class DismissForm(Form):
    reason = forms.CharField(
        label="Or say why there is nothing to read",
        help_text="For example, a photograph, or the same letter as another attachment.",
        max_length=500,
    )
