"""Tables as people save them: any separator, a title above the header, empty rows."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from annotator import limits
from annotator.errors import InputError
from annotator.formats.text import open_text

SEPARATORS = ",\t;|"
HEADER_WITHIN_ROWS = 30

# Twice the limit on a comment, so that a comment past it is one rejected row.
csv.field_size_limit(2 * limits.COMMENT_CHARACTERS)

Row = tuple[int, list[str]]


def column_key(name: str) -> str:
    """What is left of a column's name without case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


@dataclass(frozen=True)
class Table:
    header: list[str]
    header_row: int
    read: Callable[[], Iterator[Row]]

    def rows(self) -> Iterator[Row]:
        """The rows below the header that hold anything, numbered as a spreadsheet shows them."""
        width = len(self.header)
        for number, cells in self.read():
            if number > self.header_row and any(map(str.strip, cells)):
                yield number, cells + [""] * (width - len(cells))


def open_table(path: Path, known: Callable[[str], bool]) -> Table:
    """The header is the row, under whichever separator, with the most column names `known`."""
    with open_text(path) as file:
        encoding = file.encoding
    candidates = []
    for separator in SEPARATORS:
        try:
            top = list(islice(_csv_rows(path, encoding, separator, False), HEADER_WITHIN_ROWS))
        except InputError:
            continue
        candidates += [
            (separator, number, cells) for number, cells in top if "".join(cells).strip()
        ]
    if not candidates:
        raise InputError("The file holds no table.")

    def likeness(candidate: tuple[str, int, list[str]]) -> tuple[int, int]:
        separator, number, cells = candidate
        names = {column_key(cell) for cell in cells if len(cell) < 100}
        if recognised := sum(map(known, names)):
            return recognised, len(names)
        # Failing that, a header is as wide as the rows below it, and a title is not.
        alike = sum(
            s == separator and n > number and len(c) == len(cells) for s, n, c in candidates
        )
        return 0, alike if len(names - {""}) > 1 else 0

    separator, number, cells = max(candidates, key=likeness)
    header = [" ".join(cell.split()) for cell in cells]
    return Table(header, number, lambda: _csv_rows(path, encoding, separator, True))


def _csv_rows(path: Path, encoding: str, separator: str, strict: bool) -> Iterator[Row]:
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
