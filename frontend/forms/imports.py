from typing import Any

from django import forms

from annotator.formats.columns import FIELDS
from annotator.formats.comments import CommentTable
from annotator.formats.dates import DAY_FIRST, MONTH_FIRST
from annotator.formats.entries import Options
from frontend.forms.base import Form


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = SeveralFiles

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [forms.FileField.clean(self, file) for file in data or [None]]


class UploadForm(Form):
    uploads = FilesField(
        label="Files of comments",
        help_text="A regulations.gov download; any CSV, xlsx or JSON table with a column of text; "
        "or letters as PDF, Word, HTML, text or e-mail. For a folder or many files, upload a zip.",
    )


class ColumnsForm(Form):
    dates = forms.ChoiceField(
        label="Dates such as 01/02/2024",
        choices=[
            ("", "Tell from the file"),
            (MONTH_FIRST, "Month first"),
            (DAY_FIRST, "Day first"),
        ],
        required=False,
    )

    def __init__(self, table: CommentTable, data: Any) -> None:
        super().__init__(data, initial={"dates": table.dates})
        header = table.table.header
        choices = [("", "None"), *((name, name[:60]) for name in dict.fromkeys(header) if name)]
        for name, field in FIELDS.items():
            self.fields[name] = forms.ChoiceField(
                label=field.label, choices=choices, required=False
            )
            self.initial[name] = header[table.columns[name]] if name in table.columns else ""
        self.order_fields(FIELDS)

    def options(self) -> Options:
        columns = {name: self.cleaned_data[name] for name in FIELDS}
        return Options(columns, self.cleaned_data["dates"])
