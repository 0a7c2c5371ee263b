"""A table's rows as comments. Every row comes out as a comment or as the reason it is none."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import NamedTuple

from annotator import limits
from annotator.errors import InputError
from annotator.formats.columns import KNOWN, describe, match_columns
from annotator.formats.dates import date_order, parse_date
from annotator.formats.tables import column_key, open_table
from annotator.formats.text import plain_text

DATES = ("posted", "received")
BLANKS = frozenset({"n/a", "#n/a", "na", "null", "none", "nan", "-"})
YES = frozenset({"true", "yes", "y", "t", "x", "1", "1.0", "withdrawn"})
# The other types that regulations.gov has. An unknown type may be a comment, so it is taken.
NOT_COMMENTS = {
    column_key(name): name
    for name in ("Notice", "Rule", "Proposed Rule", "Supporting & Related Material", "Other")
}


class Submission(NamedTuple):
    """A comment as one source gives it. An empty value says nothing."""

    public_id: str
    text: str = ""
    original: str = ""
    title: str = ""
    submitter: str = ""
    organization: str = ""
    comment_on: str = ""
    posted: date | None = None
    received: date | None = None
    withdrawn: bool = False


class Skipped(NamedTuple):
    reason: str


class Rejected(NamedTuple):
    reason: str
    row: int
    cells: list[str]


Entry = Submission | Skipped | Rejected


@dataclass(frozen=True)
class Options:
    """What an admin may choose where the guess is wrong, or there is none."""

    columns: Mapping[str, str] = field(default_factory=dict)
    dates: str = ""


class CommentTable:
    def __init__(self, path: Path, docket_id: str, options: Options) -> None:
        chosen = {column_key(name) for name in options.columns.values() if name}
        self.table = open_table(path, (KNOWN | chosen).__contains__)
        self.columns = match_columns(self.table.header, options.columns)
        self.docket_id = docket_id
        self.dates = options.dates

    def survey(self) -> int:
        """Count the rows, and raise for what is wrong with the whole file before any is stored."""
        if "text" not in self.columns:
            raise InputError(
                "No column looks like the comment text. Choose it (--text-column on the command "
                f"line). {describe(self.table.header)}"
            )
        dockets: Counter[str] = Counter()
        dates: dict[str, int] = {}
        for number, cells in self.table.rows():
            dockets[self._cell(cells, "docket")] += 1
            for name in DATES:
                dates.setdefault(self._cell(cells, name), number)
        if not dockets:
            raise InputError("The file has a header, but no rows.")
        if not any(map(self._ours, dockets)):
            found = ", ".join(name[:64] for name, _ in dockets.most_common(5))
            raise InputError(f"No row belongs to docket {self.docket_id}. The file has {found}.")
        self.dates = self.dates or date_order((number, cell) for cell, number in dates.items())
        return dockets.total()

    def entries(self) -> Iterator[Entry]:
        seen: dict[str, int] = {}
        twins: Counter[str] = Counter()
        for number, cells in self.table.rows():
            entry = self._entry(number, cells)
            if isinstance(entry, Submission):
                if not entry.public_id:
                    entry = _with_stable_id(entry, twins)
                if entry.public_id not in seen:
                    seen[entry.public_id] = hash(entry)
                elif seen[entry.public_id] == hash(entry):
                    entry = Skipped("Repeats an earlier row")
                else:
                    entry = Rejected(
                        "An earlier row has this ID, with other content", number, cells
                    )
            yield entry

    def _entry(self, number: int, cells: list[str]) -> Entry:
        header = self.table.header
        if len(header) > 1 and [" ".join(cell[:100].split()) for cell in cells[:9]] == header[:9]:
            return Skipped("Repeats the header")
        if any(map(str.strip, cells[len(header) :])):
            return Rejected("Has more cells than the header has columns", number, cells)
        if not self._ours(self._cell(cells, "docket")):
            return Skipped("Belongs to another docket")
        kind = column_key(self._cell(cells, "type"))
        if name := NOT_COMMENTS.get(kind) or NOT_COMMENTS.get(kind.removesuffix("s")):
            return Skipped(f"Not a comment: {name}")
        original, public_id = cells[self.columns["text"]], self._cell(cells, "id")
        if len(original) > limits.COMMENT_CHARACTERS:
            reason = f"The text is longer than {limits.COMMENT_CHARACTERS:,} characters"
            return Rejected(reason, number, cells)
        if len(public_id) > limits.ID_CHARACTERS:
            reason = f"The ID is longer than {limits.ID_CHARACTERS} characters"
            return Rejected(reason, number, cells)
        text = plain_text(original)
        if not text and not public_id:
            return Skipped("Has neither text nor an ID")
        if not text and len(header) > 2 and sum(bool(cell.strip()) for cell in cells) == 1:
            return Skipped("A note, with one cell only")
        try:
            posted, received = (self._date(cells, name) for name in DATES)
        except ValueError:
            return Rejected("A date cannot be read", number, cells)
        names = f"{self._cell(cells, 'first_name')} {self._cell(cells, 'last_name')}".strip()
        return Submission(
            public_id=public_id,
            text=text,
            original=original if original != text else "",
            title=self._cell(cells, "title"),
            submitter=self._cell(cells, "submitter") or names,
            organization=self._cell(cells, "organization"),
            comment_on=self._cell(cells, "comment_on"),
            posted=posted,
            received=received,
            withdrawn=self._cell(cells, "withdrawn").casefold() in YES,
        )

    def _cell(self, cells: list[str], name: str) -> str:
        if name not in self.columns:
            return ""
        cell = " ".join(cells[self.columns[name]].split())
        # "Na" and "Nan" are people's names.
        blank = cell.casefold() in BLANKS and not (
            name.endswith("_name") and cell.istitle() and cell.isalpha()
        )
        return "" if blank else cell

    def _date(self, cells: list[str], name: str) -> date | None:
        cell = self._cell(cells, name)
        return parse_date(cell, self.dates) if cell else None

    def _ours(self, docket_id: str) -> bool:
        return not docket_id or column_key(docket_id) == column_key(self.docket_id)


def _with_stable_id(entry: Submission, twins: Counter[str]) -> Submission:
    """An ID from the content, so that it survives sorting. Identical rows are counted off."""
    content = (entry.text, entry.submitter, entry.organization, entry.posted, entry.received)
    digest = hashlib.sha256("\0".join(map(str, content)).encode()).hexdigest()[:16]
    twins[digest] += 1
    return entry._replace(public_id=f"{digest}-{twins[digest]}")
