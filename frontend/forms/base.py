from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from annotator.errors import InputError


class Renderer(TemplatesSetting):
    field_template_name = "parts/field.html"


class Form(forms.Form):
    def values(self) -> dict[str, Any]:
        """For a form that is not shown again: its first error is raised."""
        if not self.is_valid():
            raise InputError(str(next(iter(self.errors.values()))[0]))
        return self.cleaned_data

    @contextmanager
    def showing_errors(self, field: str | None = None) -> Iterator[None]:
        """An action's refusal appears on the form, with what was typed kept."""
        try:
            yield
        except InputError as error:
            self.add_error(field, str(error))
