"""Tables of labels that were made elsewhere."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from annotator.errors import InputError
from annotator.formats.archives import gunzipped
from annotator.formats.columns import describe
from annotator.formats.sheets import unguarded
from annotator.formats.tables import column_key, open_table

COLUMNS = {
    "issues": ("issues", "issue", "issuecodes", "codes", "code", "labels", "label"),
    "comment_id": ("commentid", "documentid", "id"),
    "position": ("position", "sentencenumber"),
    "text": ("text", "sentence", "sentencetext"),
    "source": ("source",),
}
BY_PEOPLE = ("coded", "inherited")
NO_ISSUE = ("no issue", "none")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?")


class LabelRow(NamedTuple):
    number: int
    codes: tuple[str, ...] = ()
    comment_id: str = ""
    # From 1; 0 if it is not given.
    position: int = 0
    text: str = ""
    inherited: bool = False
    # Why the row cannot be taken, whatever the docket holds.
    problem: str = ""


def read_labels(path: Path) -> Iterator[LabelRow]:
    with gunzipped(path) as plain:
        table = open_table(plain, lambda key: any(key in keys for keys in COLUMNS.values()))
        header = [column_key(name) for name in table.header]
        at = _columns(header, table.header)
        for number, cells in table.rows():
            if any(map(str.strip, cells[len(header) :])):
                yield LabelRow(number, problem=table.overflow)
            elif [cell.strip() for cell in cells] != table.header:
                yield _row(number, {field: unguarded(cells[index]) for field, index in at.items()})


def _columns(header: list[str], names: list[str]) -> dict[str, int]:
    at = {}
    for field, keys in COLUMNS.items():
        if key := next((key for key in keys if key in header), None):
            if header.count(key) > 1:
                raise InputError(f"Two columns are called “{names[header.index(key)]}”.")
            at[field] = header.index(key)
    if "issues" not in at:
        raise InputError(f"The table needs a column “issues”. {describe(names)}")
    if "text" not in at and not {"comment_id", "position"} <= at.keys():
        raise InputError(
            f"The table needs “comment_id” and “position”, or “text”. {describe(names)}"
        )
    return at


def _row(number: int, cells: dict[str, str]) -> LabelRow:
    source = cells.get("source", "coded").casefold()
    if source not in BY_PEOPLE:
        known = {"predicted": "Predicted by a model", "": "Nobody coded it: its source is empty"}
        return LabelRow(number, problem=known.get(source, "Its source is not coded or inherited"))
    codes = tuple(filter(None, map(str.strip, cells["issues"].split(";"))))
    if not codes and "source" not in cells:
        return LabelRow(number, problem="Its issues are blank; write “no issue” if none applies")
    position = _WHOLE_NUMBER.fullmatch(cells.get("position", ""))
    return LabelRow(
        number,
        codes,
        cells.get("comment_id", ""),
        int(position[1]) if position else 0,
        cells.get("text", ""),
        source == "inherited",
    )
