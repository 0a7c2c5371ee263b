"""Issue outlines: a table with codes and parents, or text with indentation."""

import re
from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from annotator import limits
from annotator.errors import InputError
from annotator.formats.archives import gunzipped
from annotator.formats.columns import describe
from annotator.formats.sheets import unguarded
from annotator.formats.tables import column_key, open_table
from annotator.formats.text import tidy

COLUMNS = {
    "code": ("code", "issuecode", "id", "issueid", "number"),
    "name": ("name", "issuename", "issue", "title", "label", "topic"),
    "parent": ("parent", "parentcode", "parentid", "parentissue"),
    "definition": ("definition", "description"),
}
_NO_PARENT = frozenset({"", "-", "n/a", "#n/a", "na", "none", "null", "nan"})
_LINE = re.compile(
    r"""(?:[-*•]\s+)?
        (?:\[(?P<code>[^\]]+)\]\s* | (?P<number>\d{1,2}(?:\.\d{1,2})+ | \d{1,2}(?=[.)]))[.)]?\s+)?
        (?P<name>.*?) (?::\s+(?P<definition>.*))?""",
    re.VERBOSE,
)


class OutlineRow(NamedTuple):
    code: str
    name: str
    # None says nothing, and leaves an existing issue's value alone.
    parent: str | None = None
    definition: str | None = None


def read_outline(path: Path) -> list[OutlineRow]:
    with gunzipped(path) as plain:
        return _read_outline(plain)


def _read_outline(path: Path) -> list[OutlineRow]:
    table = open_table(path, lambda key: any(key in keys for keys in COLUMNS.values()))
    header = [column_key(name) for name in table.header]
    at = {
        field: header.index(found[0])
        for field, keys in COLUMNS.items()
        if (found := [key for key in keys if key in header])
    }
    for field in ("code", "name"):
        if field not in at:
            raise InputError(f"The outline needs a column “{field}”. {describe(table.header)}")
    rows = []
    for number, cells in islice(table.rows(), limits.OUTLINE_ISSUES + 1):
        if [column_key(cell) for cell in cells] == header:
            continue
        if any(map(str.strip, cells[len(header) :])):
            raise InputError(f"Row {number} has more cells than the header has columns.")
        row = OutlineRow(**{field: unguarded(cells[index]) for field, index in at.items()})
        if not row.code or not row.name:
            raise InputError(f"Row {number} needs both a code and a name.")
        rows.append(row)
    if not rows:
        raise InputError("The outline has no issues.")
    blanks = _NO_PARENT - {row.code.casefold() for row in rows}
    return [
        r._replace(parent="") if r.parent and r.parent.casefold() in blanks else r for r in rows
    ]


def parse_outline(text: str, existing: Sequence[OutlineRow] = ()) -> list[OutlineRow]:
    """One issue a line, as "[CODE] Name: definition".

    A line with no code means the existing issue of that name and parent, or gets a number."""
    lines = [line for line in text.expandtabs(4).splitlines() if tidy(line)]
    rows: list[OutlineRow] = []
    above: list[tuple[tuple[int, int], str]] = []
    used = {row.code.casefold() for row in existing}
    named = {(row.parent, row.name.casefold()): row.code for row in existing}
    for line in lines[: limits.OUTLINE_ISSUES + 1]:
        match = _LINE.fullmatch(" ".join(tidy(line).split()))
        assert match
        # Unindented, "2.1" still belongs under "2".
        depth = (len(line) - len(line.lstrip()), (match["number"] or "").count("."))
        while above and above[-1][0] >= depth:
            above.pop()
        parent = above[-1][1] if above else ""
        code = (match["code"] or "").strip() or named.get((parent, match["name"].casefold()))
        if not code:
            number = match["number"]
            code = number if number and number not in used else free_code(parent, used)
        used.add(code.casefold())
        above.append((depth, code))
        rows.append(OutlineRow(code, match["name"], parent, match["definition"]))
    return rows


def free_code(parent: str, used: set[str]) -> str:
    """The first number under `parent` that is not among the case-folded codes `used`."""
    numbered = (f"{parent}.{n}" if parent else str(n) for n in count(1))
    return next(code for code in numbered if code.casefold() not in used)
