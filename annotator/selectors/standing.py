"""Which of a wording's judgements are in force."""

from collections.abc import Iterable

from annotator.models import Judgement
from annotator.selectors.outline import Redirects, redirected

Purpose = Judgement.Purpose

# Whoever sees a label and changes it outranks a blind answer, even a later one. Answers that
# only measure agreement replace nothing: a disagreement waits for adjudication.
AUTHORITY = {
    **dict.fromkeys([Purpose.SECOND, Purpose.CALIBRATION], 0),
    **dict.fromkeys([Purpose.QUERY, Purpose.SAMPLE, Purpose.AUDIT, Purpose.IMPORT], 1),
    **dict.fromkeys([Purpose.CORRECTION, Purpose.READING, Purpose.BULK], 2),
    Purpose.ADJUDICATION: 3,
}


def is_void(judgement: Judgement, moved: Redirects) -> bool:
    """Whether all its issues are retired. It then says nothing, not even "no issue"."""
    return bool(judgement.issues) and not redirected(judgement.issues or (), moved)


def standing(judgements: Iterable[Judgement], moved: Redirects | None = None) -> list[Judgement]:
    """Of one wording's judgements, those in force: one for all copies, and one per override.

    The highest authority wins, and then the latest. A void judgement still keeps out those from
    before it, but gives way to any later answer."""
    ordered = sorted(judgements, key=lambda j: (_authority(j), j.pk))
    superseded = {judgement.supersedes_id for judgement in ordered}
    live = [j for j in ordered if j.pk not in superseded and j.issues is not None]
    by_target: dict[int | None, Judgement] = {}
    for judgement in live:
        if moved and is_void(judgement, moved) and any(_answers(j, judgement) for j in live):
            older = by_target.get(_target(judgement))
            if older and older.pk < judgement.pk:
                del by_target[_target(judgement)]
        else:
            by_target[_target(judgement)] = judgement
    return list(by_target.values())


def _authority(judgement: Judgement) -> int:
    return AUTHORITY[Purpose(judgement.purpose)]


def _target(judgement: Judgement) -> int | None:
    return judgement.comment_id if judgement.only_here else None


def _answers(later: Judgement, void: Judgement) -> bool:
    same_place = later.comment_id == void.comment_id if void.only_here else not later.only_here
    return same_place and later.pk > void.pk and _authority(later) > 0
