from typing import Any

from django import forms

from annotator.formats.columns import FIELDS
from annotator.formats.comments import CommentTable, Options
from annotator.formats.dates import DAY_FIRST, MONTH_FIRST
from frontend.forms.base import Form


class UploadForm(Form):
    file = forms.FileField(
        label="File of comments",
        help_text="A regulations.gov bulk download, or any CSV with a column of comment text.",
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
