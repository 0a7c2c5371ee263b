"""Tables for spreadsheets, in which the public's text stays text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
CHUNK_CHARACTERS = 2**16


def unguarded(cell: str) -> str:
    """A cell on one line, without the apostrophe that an export put before it."""
    line = " ".join(cell.split())
    return line[1:] if line.startswith("'") and line[1:].startswith(_FORMULA) else line


def csv_chunks(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in rows:
        writer.writerow(
            [
                f"'{cell}" if type(cell) is str and cell.startswith(_FORMULA) else cell
                for cell in row
            ]
        )
        if buffer.tell() > CHUNK_CHARACTERS:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def csv_file(rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """With the byte order mark without which Excel misreads UTF-8."""
    yield b"\xef\xbb\xbf"
    for chunk in csv_chunks(rows):
        yield chunk.encode()
