"""What stands between a team and its final document."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import Comment, Docket, Flag, Job, RejectedRow, Response, Waiver
from annotator.selectors.attachments import waiting_attachments
from annotator.selectors.coding import standing_labels
from annotator.selectors.concordance import concordance_of
from annotator.selectors.excerpts import excerpt_basis, quotes, unplaced
from annotator.selectors.outline import codebook_of
from annotator.selectors.reading import unread_tasks

Kind = Waiver.Kind


class Gap(NamedTuple):
    subject: int
    name: str
    detail: str
    # The page where it can be closed, and that page's argument.
    page: str
    argument: int
    issue: str = ""


@dataclass(frozen=True)
class Coverage:
    # By kind: how many gaps are open, and how many have been signed off.
    open: dict[Kind, int]
    waived: dict[Kind, int]
    # Work under way that may yet add gaps. Nobody can sign it off.
    unsettled: str

    @property
    def complete(self) -> bool:
        return not self.unsettled and not any(self.open.values())


def _every(docket: Docket, kind: str) -> QuerySet[Any]:
    """Each row's `pk` is the gap's subject."""
    if kind == Kind.REJECTED:
        return docket.imports.filter(Exists(RejectedRow.objects.filter(source=OuterRef("pk"))))
    if kind == Kind.ATTACHMENT:
        return waiting_attachments(docket).select_related("comment")
    if kind == Kind.UNREAD:
        return unread_tasks(docket).select_related("comment")
    if kind == Kind.FLAGGED:
        return docket.comment_set.filter(pk__in=_flagged_without_excerpt(docket))
    if kind == Kind.EXCERPT:
        return unplaced(docket).select_related("issue")
    concerns = docket.concerns.filter(submissions__gt=0).select_related("issue", "quotation")
    return concerns.exclude(response__state=Response.State.APPROVED)


def _flagged_without_excerpt(docket: Docket) -> list[int]:
    flags = docket.flags.filter(kind=Flag.Kind.SUBSTANTIVE)
    flagged = flags.exclude(comment__status__in=Comment.GONE)
    if not (ids := list(flagged.values_list("comment_id", flat=True))):
        return []
    concordance, labels = concordance_of(docket), standing_labels(codebook_of(docket))
    coded = np.zeros(len(concordance), bool)
    coded[
        [s.wording for s in labels if s.issues and not s.only_here and s.wording < len(coded)]
    ] = 1
    rows = np.unique(concordance.comments_having(coded)).tolist()
    quoted = {docket.id_of(row) for row in [*rows, *(s.comment for s in labels if s.issues)]}
    return [pk for pk in ids if pk not in quoted]


def gaps_of(docket: Docket, kind: str, waived: bool = False) -> QuerySet[Any]:
    signed = Exists(docket.waivers.filter(kind=kind, subject=OuterRef("pk")))
    gaps = _every(docket, kind).filter(signed if waived else ~signed)
    return gaps if gaps.ordered else gaps.order_by("pk")


def coverage_of(docket: Docket) -> Coverage:
    changing = docket.jobs.filter(kind__in=[Job.Kind.IMPORT, Job.Kind.READING], finished_at=None)
    plan = docket.jobs.filter(kind=Job.Kind.READING).order_by("pk").last()
    unsettled = ""
    if changing.exists():
        unsettled = "Comments are still being imported, or sorted for reading."
    elif plan and plan.state == Job.State.FAILED:
        unsettled = "The reading queue could not be made. Import the file again."
    elif docket.excerpt_basis != excerpt_basis(codebook_of(docket)):
        unsettled = "The excerpts are being brought up to date with the latest labels."
    signed = set(docket.waivers.values_list("kind", flat=True).distinct())
    return Coverage(
        {kind: gaps_of(docket, kind).count() for kind in Kind},
        {kind: gaps_of(docket, kind, True).count() if kind in signed else 0 for kind in Kind},
        unsettled,
    )


def described(docket: Docket, kind: str, gaps: Iterable[Any]) -> list[Gap]:
    """For some of `gaps_of`."""
    if kind == Kind.REJECTED:
        return [
            Gap(i.pk, i.name, f"{i.counts['rejected']:,} rejected", "import", i.pk) for i in gaps
        ]
    if kind == Kind.ATTACHMENT:
        return [
            Gap(
                a.pk,
                a.comment.public_id,
                f"{a.name}: {a.get_state_display()}",
                "comment",
                a.comment.row,
            )
            for a in gaps
        ]
    if kind == Kind.UNREAD:
        return [
            Gap(t.pk, t.comment.public_id, t.get_kind_display(), "comment", t.comment.row)
            for t in gaps
        ]
    if kind == Kind.FLAGGED:
        return [Gap(c.pk, c.public_id, c.organization, "comment", c.row) for c in gaps]
    if kind == Kind.EXCERPT:
        return [
            Gap(
                q.excerpt.pk,
                q.comment.public_id,
                q.text,
                "respond-issue",
                q.excerpt.issue_id,
                q.excerpt.issue.name,
            )
            for q in quotes(docket, list(gaps))
        ]
    concerns = list(gaps)
    unworded = [c.quotation for c in concerns if c.quotation and not c.statement]
    said = {quote.excerpt.concern_id: quote.text for quote in quotes(docket, unworded)}
    return [
        Gap(c.pk, c.issue.name, c.statement or said.get(c.pk, ""), "concern", c.pk)
        for c in concerns
    ]


def obstacles(docket: Docket) -> str:
    """In one line, why there can be no final document yet. Empty if there can."""
    coverage = coverage_of(docket)
    if coverage.unsettled:
        return coverage.unsettled
    named = []
    for kind, count in coverage.open.items():
        if count:
            names = ", ".join(
                gap.name for gap in described(docket, kind, gaps_of(docket, kind)[:3])
            )
            named.append(f"{kind.label}: {count:,} ({names}{', …' * (count > 3)}).")
    return " ".join(named)
