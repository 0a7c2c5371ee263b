"""A table's rows as comments. Every row comes out as a comment or as the reason it is none."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from annotator import limits
from annotator.errors import InputError
from annotator.formats.columns import KNOWN, describe, match_columns
from annotator.formats.dates import date_order, parse_date
from annotator.formats.entries import (
    Entry,
    Options,
    Rejected,
    Skipped,
    Submission,
    listed_enclosures,
)
from annotator.formats.tables import Table, column_key, open_tables
from annotator.formats.text import plain_text

DATES = ("posted", "received")
FILES = ("content", "attachments")
BLANKS = frozenset({"n/a", "#n/a", "na", "null", "none", "nan", "-"})
YES = frozenset({"true", "yes", "y", "t", "x", "1", "1.0", "withdrawn"})
# The other types that regulations.gov has. An unknown type may be a comment, so it is taken.
NOT_COMMENTS = {
    column_key(name): name
    for name in (
        "Notice",
        "Rule",
        "Proposed Rule",
        "Supporting & Related Material",
        "Other",
        "Docket",
    )
}


def comment_tables(path: Path, docket_id: str, options: Options) -> list["CommentTable"]:
    """Every sheet that holds comments or, failing that, the first."""
    known = KNOWN | {column_key(name) for name in options.columns.values() if name}
    tables, errors = [], []
    for table in open_tables(path, known.__contains__):
        try:
            tables.append(CommentTable(table, docket_id, options))
        except InputError as error:
            errors.append(error)
    if not tables:
        raise errors[0]
    return [table for table in tables if table.usable] or tables[:1]


class CommentTable:
    def __init__(self, table: Table, docket_id: str, options: Options) -> None:
        self.table, self.docket_id, self.dates = table, docket_id, options.dates
        self.columns = match_columns(table.header, options.columns)
        self.dockets: Counter[str] = Counter()

    @property
    def usable(self) -> bool:
        """A regulations.gov list has no text, but can be joined by ID to a table that has."""
        return "text" in self.columns or {"id", "type"} <= self.columns.keys()

    @property
    def has_ours(self) -> bool:
        return any(map(self._ours, self.dockets))

    def survey(self) -> int:
        """Count the rows, and raise for what is wrong with the whole table."""
        if not self.usable:
            raise InputError(
                "No column looks like the comment text. Choose it (--text-column on the command "
                f"line). {describe(self.table.header)}"
            )
        dates: dict[str, int] = {}
        for number, cells in self.table.rows():
            self.dockets[self._cell(cells, "docket")] += 1
            for name in DATES:
                dates.setdefault(self._cell(cells, name), number)
        self.dates = self.dates or date_order((number, cell) for cell, number in dates.items())
        return self.dockets.total()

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
                        "An earlier row has this ID, with other content", number, tuple(cells)
                    )
            yield entry

    def _entry(self, number: int, cells: list[str]) -> Entry:
        header = self.table.header
        if len(header) > 1 and [" ".join(cell[:100].split()) for cell in cells[:9]] == header[:9]:
            return Skipped("Repeats the header")
        if any(map(str.strip, cells[len(header) :])):
            return Rejected(self.table.overflow, number, tuple(cells))
        public_id = self._cell(cells, "id")
        if not self._ours(self._cell(cells, "docket")):
            return Skipped("Belongs to another docket", public_id)
        kind = column_key(self._cell(cells, "type"))
        if name := NOT_COMMENTS.get(kind) or NOT_COMMENTS.get(kind.removesuffix("s")):
            return Skipped(f"Not a comment: {name}", public_id)
        original = cells[self.columns["text"]] if "text" in self.columns else ""
        if len(original) > limits.COMMENT_CHARACTERS:
            reason = f"The text is longer than {limits.COMMENT_CHARACTERS:,} characters"
            return Rejected(reason, number, tuple(cells))
        if len(public_id) > limits.ID_CHARACTERS:
            reason = f"The ID is longer than {limits.ID_CHARACTERS} characters"
            return Rejected(reason, number, tuple(cells))
        text = plain_text(original)
        count = self._cell(cells, "attachment_count")
        listed = (
            min(int(count), limits.ATTACHMENTS_PER_COMMENT)
            if count.isdecimal() and len(count) < 9
            else 0
        )
        files = [cells[self.columns[name]] for name in FILES if name in self.columns]
        enclosures = listed_enclosures(",".join(files), listed) if listed or any(files) else ()
        if len(enclosures) > limits.ATTACHMENTS_PER_COMMENT:
            reason = f"It lists more than {limits.ATTACHMENTS_PER_COMMENT:,} attachments"
            return Rejected(reason, number, tuple(cells))
        if not text and not public_id and not enclosures:
            return Skipped("Has neither text nor an ID")
        if not text and len(header) > 2 and sum(bool(cell.strip()) for cell in cells) == 1:
            return Skipped("A note, with one cell only")
        try:
            posted, received = (self._date(cells, name) for name in DATES)
        except ValueError:
            return Rejected("A date cannot be read", number, tuple(cells))
        names = f"{self._cell(cells, 'first_name')} {self._cell(cells, 'last_name')}".strip()
        return Submission(
            public_id=public_id,
            text=text,
            original=original if original != text else "",
            title=self._cell(cells, "title"),
            submitter=self._cell(cells, "submitter") or names,
            organization=self._cell(cells, "organization") or self._cell(cells, "agency"),
            comment_on=self._cell(cells, "comment_on"),
            posted=posted,
            received=received,
            withdrawn=self._cell(cells, "withdrawn").casefold() in YES,
            enclosures=enclosures,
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
        return (
            not docket_id
            or not self.docket_id
            or column_key(docket_id) == column_key(self.docket_id)
        )


def _with_stable_id(entry: Submission, twins: Counter[str]) -> Submission:
    """An ID from the content, so that it survives sorting. Identical rows are counted off."""
    content: tuple[object, ...] = (
        entry.text,
        entry.submitter,
        entry.organization,
        entry.posted,
        entry.received,
    )
    content += entry.enclosures
    digest = hashlib.sha256("\0".join(map(str, content)).encode()).hexdigest()[:16]
    twins[digest] += 1
    return entry._replace(public_id=f"{digest}-{twins[digest]}")
