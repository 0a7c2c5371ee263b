"""Excel workbooks that hold a table of any size, and no formula."""

from collections.abc import Iterable, Sequence
from datetime import date
from tempfile import TemporaryDirectory
from typing import IO, Any

from xlsxwriter import Workbook

from annotator.formats.sheets import Row, plain_rows

SHEET_ROWS = 1_048_576
# Excel counts in UTF-16, where a character can take two.
CELL_UNITS = 32_767
PART_CHARACTERS = 16_000
LONG_CELLS = "Long cells"
CONTINUED = f" [continued on the sheet “{LONG_CELLS}”]"
WIDE = {"text", "attachment_text", "added_text", "letter", "definition", "action", "fillers"}


class _Sheets:
    """A table that goes on in another sheet, under the same header, when one is full."""

    def __init__(self, book: Any, name: str, header: Sequence[object], marking: str) -> None:
        self.book, self.name, self.header, self.marking = book, name, header, marking
        self.count, self.row = 0, SHEET_ROWS

    def open(self) -> None:
        self.count += 1
        name = self.name if self.count == 1 else f"{self.name} {self.count}"
        self.sheet, self.row = self.book.add_worksheet(name), 1
        self.sheet.freeze_panes(1, 0)
        self.sheet.repeat_rows(0)
        self.sheet.set_header(self.marking)
        bold = self.book.add_format({"bold": True, "bottom": 1})
        for column, title in enumerate(self.header):
            self.sheet.set_column(column, column, 80 if title in WIDE else 24)
            self.sheet.write_string(0, column, str(title), bold)

    def advance(self) -> None:
        self.row += 1
        if self.row > SHEET_ROWS:
            self.open()
            self.row += 1

    def put(self, column: int, value: object) -> None:
        at = (self.row - 1, column)
        if isinstance(value, date | int | float):
            self.sheet.write(*at, value)
        elif (text := "" if value is None else str(value)).startswith("<r>") and text != "<r>":
            # XlsxWriter would take it for its own markup, and leave it unescaped.
            self.sheet.write_rich_string(*at, text[0], text[1], text[2:])
        elif text:
            self.sheet.write_string(*at, text)


def write_xlsx(file: IO[bytes], name: str, rows: Iterable[Row], marking: str = "") -> None:
    lines = plain_rows(rows)
    header = next(lines)
    with TemporaryDirectory() as folder:
        options = {"constant_memory": True, "use_zip64": True, "tmpdir": folder}
        book = Workbook(file, options | {"default_date_format": "yyyy-mm-dd"})
        table = _Sheets(book, f"{name} {marking}".strip(), header, marking)
        rest = _Sheets(book, LONG_CELLS, ("sheet", "row", "column", "part", "text"), marking)
        table.open()
        for line in lines:
            table.advance()
            for column, value in enumerate(line):
                first, *more = _parts(value)
                table.put(column, f"{first}{CONTINUED}" if more else first)
                for number, part in enumerate(more, 2):
                    rest.advance()
                    place = (table.sheet.name, table.row, header[column], number)
                    for at, cell in enumerate((*place, part)):
                        rest.put(at, cell)
        book.close()


def _parts(value: object) -> Sequence[object]:
    if (
        not isinstance(value, str)
        or len(value) <= PART_CHARACTERS
        or len(value.encode("utf-16-le")) <= 2 * CELL_UNITS
    ):
        return [value]
    return [value[at : at + PART_CHARACTERS] for at in range(0, len(value), PART_CHARACTERS)]
