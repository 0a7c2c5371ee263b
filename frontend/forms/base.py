from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.forms.renderers import TemplatesSetting

from annotator.errors import InputError


class Renderer(TemplatesSetting):
    field_template_name = "parts/field.html"


class Form(forms.Form):
    @contextmanager
    def showing_errors(self, field: str | None = None) -> Iterator[None]:
        """An action's refusal appears on the form, with what was typed kept."""
        try:
            yield
        except InputError as error:
            self.add_error(field, str(error))
