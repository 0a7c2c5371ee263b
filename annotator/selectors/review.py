"""What a change of the outline touches, and the answers that it has made stale."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from annotator.models import Assignment, Codebook, Issue, Judgement, Label, User
from annotator.models.dockets import row_of
from annotator.selectors.coding import Coding, Place
from annotator.selectors.concordance import concordance_of
from annotator.selectors.outline import redirected, redirects
from annotator.selectors.passages import IDS_PER_QUERY
from annotator.selectors.standing import standing


@dataclass(frozen=True)
class Impact:
    """What hangs on one issue, leaving aside the labels of those under it."""

    # Distinct sentences that people coded with it; those coded with nothing else; every copy.
    labelled: int
    alone: int
    copies: int
    children: list[Issue]
    assignee: str


class Stale(NamedTuple):
    judgement: Judgement
    # Where it can be recoded.
    place: Place
    # Its issues as they were given, each with "retired", "split" or "".
    issues: list[tuple[Issue, str]]
    # The ids of those that are not in question.
    kept: list[int]


def impact_of(issue: Issue) -> Impact:
    labels = Label.objects.filter(codebook=issue.codebook_id)
    own = labels.filter(issue=issue)
    others = labels.filter(judgement__in=own.values("judgement")).exclude(issue=issue)
    shared = set(others.values_list("judgement_id", flat=True))
    rows = list(own.values_list("judgement_id", "wording_id", "only_here"))
    sentences = concordance_of(issue.codebook.docket).sentences
    general = {row_of(wording) for _, wording, only_here in rows if not only_here}
    exceptions = sum(row_of(wording) not in general for _, wording, _ in rows)
    assigned = Assignment.objects.filter(issue=issue).values_list("user__username", flat=True)
    return Impact(
        labelled=len(rows),
        alone=sum(judgement not in shared for judgement, _, _ in rows),
        copies=int(sentences[[row for row in general if row < len(sentences)]].sum()) + exceptions,
        children=list(issue.children.order_by("position", "pk")),
        assignee=assigned.first() or "",
    )


def wordings_judged(codebook: Codebook, matches: Callable[[int, int], bool]) -> set[int]:
    """The ids of wordings with a judgement of which an issue and the outline revision match."""
    rows = Judgement.objects.filter(codebook=codebook).values_list(
        "wording_id", "issues", "outline_revision"
    )
    return {
        wording
        for wording, issues, revision in rows.iterator()
        if any(matches(pk, revision) for pk in issues or ())
    }


def review_queue(codebook: Codebook, viewer: User) -> list[Stale]:
    """The most copied first. Nothing that the viewer has yet to code blind."""
    issues, moved = Issue.ever.filter(codebook=codebook).in_bulk(), redirects(codebook)
    if None not in moved.values() and not any(i.split_revision for i in issues.values()):
        return []

    def fate(pk: int, revision: int) -> str:
        if moved.get(pk, pk) is None:
            return "retired"
        return "split" if revision < issues[pk].split_revision else ""

    coding = Coding(codebook, viewer=viewer)
    suspects = wordings_judged(codebook, lambda pk, revision: bool(fate(pk, revision)))
    visible = [pk for pk in suspects if row_of(pk) not in coding.hidden]
    queue = []
    for judgements in _by_wording(codebook, visible):
        for judgement in standing(judgements, moved):
            revision = judgement.outline_revision
            given = [(issues[pk], fate(pk, revision)) for pk in judgement.issues or ()]
            if any(why for _, why in given) and (place := _place(coding, judgement)):
                kept = redirected((issue.pk for issue, why in given if not why), moved)
                queue.append(Stale(judgement, place, given, kept))
    spread = coding.concordance.spread
    return sorted(queue, key=lambda stale: (-spread[stale.place.wording], stale.judgement.pk))


def _by_wording(codebook: Codebook, wordings: list[int]) -> Iterator[Collection[Judgement]]:
    judgements = Judgement.objects.filter(codebook=codebook).select_related("user")
    for start in range(0, len(wordings), IDS_PER_QUERY):
        found = defaultdict(list)
        for judgement in judgements.filter(wording__in=wordings[start : start + IDS_PER_QUERY]):
            found[judgement.wording_id].append(judgement)
        yield from found.values()


def _place(coding: Coding, judgement: Judgement) -> Place | None:
    """A comment in which the judgement applies. None if its text has since been withdrawn."""
    wording, own = row_of(judgement.wording_id), row_of(judgement.comment_id)
    comments = coding.concordance.comments_with(wording)
    if own in comments and (judgement.only_here or (wording, own) not in coding.overrides):
        return Place(wording, own)
    places = (Place(wording, int(row)) for row in comments if not judgement.only_here)
    return next((place for place in places if place not in coding.overrides), None)
