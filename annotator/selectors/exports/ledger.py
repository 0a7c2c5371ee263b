"""What became of each submission: who read it, its issues, and the responses that answer it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np
from django.db.models import QuerySet
from numpy.typing import NDArray

from annotator.formats.sheets import Rows
from annotator.models import Comment, Docket, Response, Waiver
from annotator.models.dockets import row_of
from annotator.selectors.arrays import load_arrays
from annotator.selectors.concordance import no_rows
from annotator.selectors.coverage import gaps_of
from annotator.selectors.excerpts import live_excerpts
from annotator.selectors.exports.disclosure import Disclosure
from annotator.selectors.responses import Plan

T = TypeVar("T")

STAND_INS = "stand-ins"
READ, READ_AS_COPY, UNREAD, NOTHING_TO_READ = "yes", "as a copy", "no", "nothing to read"
ENTRIES_PER_READ = 5_000


@dataclass(frozen=True, eq=False)
class StandIns:
    # For each comment: the comment that is read in its place, which may be itself; or -1.
    rows: NDArray[np.int32] = field(default_factory=no_rows)


class Entry(NamedTuple):
    row: int
    id: str
    status: str
    submitter: str
    organization: str
    master: int | None


def in_batches(docket: Docket, comments: QuerySet[Comment, T], size: int) -> Iterator[T]:
    """In row order, and by key, so that a slow download holds no cursor or snapshot open."""
    for row in range(0, docket.comment_count(), size):
        ids = (docket.id_of(row), docket.id_of(row + size - 1))
        yield from comments.filter(pk__range=ids).order_by("pk")


def entries(docket: Docket) -> Iterator[Entry]:
    comments = Comment.objects.values_list(
        "pk", "public_id", "status", "submitter", "organization", "copy__variant__master"
    )
    for values in in_batches(docket, comments, ENTRIES_PER_READ):
        yield Entry(row_of(values[0]), *values[1:])


def _by_comment(pairs: Iterable[tuple[int, str]]) -> dict[int, list[str]]:
    found = defaultdict(list)
    for pk, value in pairs:
        found[row_of(pk)].append(value)
    return dict(found)


class Readings:
    def __init__(self, docket: Docket) -> None:
        self.readers = _by_comment(docket.readings.values_list("comment_id", "user__username"))
        self._stand_ins = (load_arrays(docket, STAND_INS, StandIns) or StandIns()).rows

    def stand_in(self, row: int) -> int:
        planned = row < len(self._stand_ins) and row not in self.readers
        return int(self._stand_ins[row]) if planned else row

    def state(self, row: int) -> str:
        through = self.stand_in(row)
        if through in self.readers:
            return READ if through == row else READ_AS_COPY
        return NOTHING_TO_READ if through < 0 else UNREAD


class Index:
    """From some names, each with its comments' rows, to the names of each comment."""

    def __init__(self, groups: Iterable[tuple[str, NDArray[np.int32]]]) -> None:
        parts = defaultdict(list)
        for name, rows in groups:
            parts[name].append(rows)
        members = [np.unique(np.concatenate(each)) for each in parts.values()]
        comments = np.concatenate([no_rows(), *members])
        names = np.repeat(np.arange(len(parts), dtype=np.int32), [len(m) for m in members] or 0)
        self._listed, self._names = list(parts), names[np.argsort(comments, kind="stable")]
        self._starts = [0, *np.cumsum(np.bincount(comments)).tolist()]

    def __getitem__(self, row: int) -> str:
        if row + 1 >= len(self._starts):
            return ""
        found = self._names[self._starts[row] : self._starts[row + 1]].tolist()
        return ";".join([self._listed[at] for at in found])


class Outcomes:
    """Each comment's issues, as people coded them, and its concerns and responses by number."""

    def __init__(self, shown: Disclosure) -> None:
        plan = Plan(shown.docket)
        coded, raised = defaultdict(list), defaultdict(list)
        excerpts = live_excerpts(shown.docket).defer("packed_texts").order_by()
        for excerpt in filter(shown.sees, excerpts.iterator(200)):
            coded[excerpt.issue_id].append(excerpt.comments)
            raised[excerpt.concern_id].append(excerpt.comments)
        issues = (section.node.issue for section in plan.sections)
        self.issues = Index((issue.code, rows) for issue in issues for rows in coded[issue.pk])
        self.raised = [(concern, rows) for concern in plan.concerns for rows in raised[concern.pk]]
        self.numbers = plan.concern_numbers
        self.concerns = Index((self.numbers[concern.pk], rows) for concern, rows in self.raised)
        self.responses = Index(
            (plan.response_numbers[concern.response_id], rows)
            for concern, rows in self.raised
            if concern.response.text.strip()
        )

    def unapproved(self) -> Index:
        return Index(
            (self.numbers[concern.pk], rows)
            for concern, rows in self.raised
            if concern.response.state != Response.State.APPROVED
        )


def _signed_off(docket: Docket) -> Index:
    """The kinds of exception that each comment is under."""
    groups = []
    for kind in (Waiver.Kind.UNREAD, Waiver.Kind.FLAGGED, Waiver.Kind.ATTACHMENT):
        key = "comment_id" if kind == Waiver.Kind.ATTACHMENT else "pk"
        ids = gaps_of(docket, kind, True).values_list(key, flat=True)
        groups.append((kind.value, np.fromiter(map(row_of, ids), np.int32)))
    for excerpt in gaps_of(docket, Waiver.Kind.EXCERPT, True).iterator(200):
        groups.append((Waiver.Kind.EXCERPT.value, excerpt.comments))
    return Index(groups)


def ledger_rows(shown: Disclosure) -> Rows:
    yield (
        *("id", "status", "campaign", "issues", "responses", "concerns", "unapproved"),
        *("read", "read_through", "exceptions", "protected"),
        *shown.inside("read_by", "flags", "notes"),
    )
    docket = shown.docket
    readings, outcomes, signed = Readings(docket), Outcomes(shown), _signed_off(docket)
    unapproved = outcomes.unapproved()
    ids = {
        row_of(pk): name
        for pk, name in docket.readings.values_list("comment_id", "comment__public_id")
    }
    flags = _by_comment(docket.flags.values_list("comment_id", "kind"))
    notes = _by_comment(docket.notes.values_list("comment_id", "text"))
    for entry in entries(docket):
        row = entry.row
        state, through = readings.state(row), readings.stand_in(row)
        yield (
            *(entry.id, entry.status, shown.campaign_of(entry.master), outcomes.issues[row]),
            *(outcomes.responses[row], outcomes.concerns[row], unapproved[row]),
            *(state, ids.get(through) if state == READ_AS_COPY else ""),
            signed[row] or (signed[through] if state == UNREAD else ""),
            "yes" if row in shown.protected else "",
            *shown.inside(
                ";".join(readings.readers.get(through, ())),
                ";".join(flags.get(row, ())),
                "\n".join(notes.get(row, ())),
            ),
        )


def commenter_rows(shown: Disclosure) -> Rows:
    """In order of name, and then those who gave none."""
    yield ("commenter", "organization", "id", "status", "campaign", "issues", "responses")
    outcomes = Outcomes(shown)
    named = [
        (shown.text_of(e.row, e.submitter), shown.text_of(e.row, e.organization), e)
        for e in entries(shown.docket)
    ]
    named.sort(key=lambda each: (not any(each[:2]), (each[0] or each[1]).casefold()))
    for name, organization, entry in named:
        yield (
            *(name, organization, entry.id, entry.status, shown.campaign_of(entry.master)),
            *(outcomes.issues[entry.row], outcomes.responses[entry.row]),
        )
