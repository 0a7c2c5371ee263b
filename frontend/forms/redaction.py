from django import forms

from annotator import limits
from frontend.forms.base import Form


class RedactionForm(Form):
    words = forms.CharField(
        label="Words to redact",
        help_text="Select them in the text, or type or paste them. Case and punctuation do not "
        "matter. They go wherever this comment has them.",
        required=False,
        max_length=limits.COMMENT_CHARACTERS,
        widget=forms.Textarea(attrs={"rows": 3}),
    )
    reason = forms.CharField(
        help_text="It stays in their place, and is public. For example: personal information.",
        max_length=limits.REDACTION_REASON_CHARACTERS,
    )
    whole = forms.BooleanField(required=False)
    everywhere = forms.BooleanField(required=False)
