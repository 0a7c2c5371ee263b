"""The sheets of an xlsx file, as rows of text."""

import warnings
from datetime import date
from pathlib import Path

from annotator import limits
from annotator.errors import InputError
from annotator.formats.archives import open_zip

SHEET_ROWS = 2**20


def read_sheets(path: Path) -> list[list[tuple[int, list[str]]]]:
    # Late, since most processes never see a workbook.
    import openpyxl
    from openpyxl.utils.escape import unescape

    def text(value: object) -> str:
        if isinstance(value, str):
            return (unescape(value) if "_x" in value else value).replace("\0", "")
        if isinstance(value, date):
            return value.isoformat()
        whole = isinstance(value, float) and value.is_integer()
        return "" if value is None else f"{value:.0f}" if whole else str(value)

    open_zip(path, limits.IN_MEMORY_BYTES).close()
    sheets = []
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                # Some programs state a size that is wrong.
                sheet.reset_dimensions()  # type: ignore[attr-defined]
                rows = zip(
                    range(1, SHEET_ROWS + 1), sheet.iter_rows(values_only=True), strict=False
                )
                width = limits.TABLE_COLUMNS + 1
                sheets.append([(n, [text(v) for v in row[:width]]) for n, row in rows if row])
    except Exception as error:  # A damaged workbook raises whatever its parser trips over.
        raise InputError(f"The file is no readable xlsx workbook ({error}).") from error
    return sheets
