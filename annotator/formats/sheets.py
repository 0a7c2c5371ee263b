"""Tables for spreadsheets, in which the public's text stays text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
CHUNK_CHARACTERS = 2**16
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Cells:
    """The end of many rows, encoded once."""

    __slots__ = ("csv", "values")

    def __init__(self, *values: object) -> None:
        self.values, self.csv = values, _line(values)


class Series(NamedTuple):
    """Rows that each hold the key, their number from 1, and then their `Cells`."""

    key: str
    ends: Sequence[Cells]


Row = Sequence[object] | Series
Rows = Iterator[Row]


def unguarded(cell: str) -> str:
    """A cell on one line, without the apostrophe that an export put before it."""
    line = " ".join(cell.split())
    return line[1:] if line.startswith("'") and line[1:].startswith(_FORMULA) else line


def _cell(value: object) -> str:
    # Several times faster on long text than the csv module, which goes character by character.
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = f"'{value}" if value.startswith(_FORMULA) else value
    if "," in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def _line(row: Iterable[object]) -> str:
    return ",".join(map(_cell, row)) + "\r\n"


def plain_rows(rows: Iterable[Row]) -> Iterator[Sequence[object]]:
    for row in rows:
        if isinstance(row, Series):
            yield from ((row.key, at, *end.values) for at, end in enumerate(row.ends, 1))
        else:
            yield row


def csv_file(rows: Iterable[Row]) -> Iterator[bytes]:
    """With the byte order mark without which Excel misreads UTF-8."""
    yield BYTE_ORDER_MARK
    waiting, size = [], 0
    for row in rows:
        if isinstance(row, Series):
            key = _cell(row.key)
            text = "".join([f"{key},{at},{end.csv}" for at, end in enumerate(row.ends, 1)])
        else:
            text = _line(row)
        waiting.append(text)
        if (size := size + len(text)) > CHUNK_CHARACTERS:
            yield "".join(waiting).encode()
            waiting, size = [], 0
    yield "".join(waiting).encode()
