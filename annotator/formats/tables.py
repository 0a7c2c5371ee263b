"""Tables as people save them: CSV, xlsx or JSON, with a title above the header or empty rows."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from annotator import limits
from annotator.errors import InputError
from annotator.formats import records
from annotator.formats.archives import starts_with
from annotator.formats.text import open_text
from annotator.formats.workbooks import read_sheets

SEPARATORS = ",\t;|"
HEADER_WITHIN_ROWS = 30

# Twice the limit on a comment, so that a comment past it is one rejected row.
csv.field_size_limit(2 * limits.COMMENT_CHARACTERS)

Row = tuple[int, list[str]]
Reader = Callable[[], Iterator[Row]]
Known = Callable[[str], bool]


def column_key(name: str) -> str:
    """What is left of a column's name without case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


@dataclass(frozen=True)
class Table:
    header: list[str]
    header_row: int
    read: Reader
    # What is wrong with a row that is longer than the header.
    overflow: str = "Has more cells than the header has columns"

    def rows(self) -> Iterator[Row]:
        """The rows below the header that hold anything, numbered as a spreadsheet shows them."""
        width = len(self.header)
        for number, cells in self.read():
            if number > self.header_row and any(map(str.strip, cells)):
                yield number, cells + [""] * (width - len(cells))


def open_table(path: Path, known: Known) -> Table:
    """Of a workbook, the sheet with the most column names `known`."""
    tables = open_tables(path, known)
    return max(tables, key=lambda table: sum(known(column_key(name)) for name in table.header))


def open_tables(path: Path, known: Known) -> list[Table]:
    """One for each sheet that holds anything. The format is judged by content."""
    if starts_with(path, b"PK\x03\x04") or starts_with(path, b"\xd0\xcf\x11\xe0"):
        ways = [[(partial(iter, rows), rows[:HEADER_WITHIN_ROWS])] for rows in read_sheets(path)]
        tables = [table for each in ways if (table := _with_header(each, known))]
    else:
        with open_text(path) as file:
            encoding, opening = file.encoding, file.read(1000)
        is_json = records.OPENING.match(opening)
        table = _json_table(path, encoding) if is_json else _csv_table(path, encoding, known)
        tables = [table] if table else []
    if not tables:
        raise InputError("The file holds no table.")
    return tables


def _with_header(ways: Sequence[tuple[Reader, list[Row]]], known: Known) -> Table | None:
    """The header is the row, under whichever way of reading, with the most names `known`."""
    candidates = [(read, top, row) for read, top in ways for row in top if "".join(row[1]).strip()]

    def likeness(candidate: tuple[Reader, list[Row], Row]) -> tuple[int, int]:
        _, top, (number, cells) = candidate
        names = {column_key(cell) for cell in cells if len(cell) < 100} - {""}
        if recognised := sum(map(known, names)):
            return recognised, len(names)
        # Failing that, a header is as wide as the rows below it, and a title is not.
        alike = sum(below > number and len(row) == len(cells) for below, row in top)
        return 0, alike if len(names) > 1 else 0

    if not candidates:
        return None
    read, _, (number, cells) = max(candidates, key=likeness)
    _check_width(len(cells))
    return Table([" ".join(cell.split()) for cell in cells], number, read)


def _check_width(columns: int) -> None:
    if columns > limits.TABLE_COLUMNS:
        raise InputError(f"The table has more than {limits.TABLE_COLUMNS:,} columns.")


def _csv_table(path: Path, encoding: str, known: Known) -> Table | None:
    ways: list[tuple[Reader, list[Row]]] = []
    for separator in SEPARATORS:
        read = partial(_csv_rows, path, encoding, separator)
        with suppress(InputError):
            ways.append((read, list(islice(read(strict=False), HEADER_WITHIN_ROWS))))
    return _with_header(ways, known)


def _csv_rows(path: Path, encoding: str, separator: str, strict: bool = True) -> Iterator[Row]:
    with path.open(encoding=encoding, errors="replace", newline="") as file:
        lines = (line.replace("\0", "") for line in file)
        number = 0
        try:
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
            for number, cells in enumerate(reader, 1):
                yield number, cells
        except csv.Error as error:
            # Reading on could swallow the rows below into one cell, and lose their comments.
            raise InputError(
                f"Row {number + 1} has a misplaced or unclosed quotation mark, or a cell that is "
                f"far too long ({error}). Mend that row, or save the file again as CSV."
            ) from error


def _json_table(path: Path, encoding: str) -> Table | None:
    names: dict[str, None] = {}
    for _, record in records.read_records(path, encoding):
        names |= {} if isinstance(record, str) else dict.fromkeys(record)
        _check_width(len(names))

    def read() -> Iterator[Row]:
        for number, record in records.read_records(path, encoding):
            if isinstance(record, str):
                yield number, [*[""] * len(names), record]
            else:
                yield number, [record.get(name, "") for name in names]

    return Table(list(names), 0, read, "Is not a JSON object") if names else None
