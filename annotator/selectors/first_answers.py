"""Independent first answers: the only ones that say whether coders agree."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from analysis.agreement import Answer
from annotator.models import Codebook, Judgement, User
from annotator.models.dockets import row_of
from annotator.selectors.accuracy import assessment_of
from annotator.selectors.blind import hidden_from
from annotator.selectors.coding import NO_ISSUE
from annotator.selectors.outline import Redirects, redirected, redirects

# Stands for the model where a user's id is expected.
MODEL = 0


class Opinion(NamedTuple):
    issues: Answer
    comment: int
    at: datetime


# By wording and then by coder, the earliest first.
Opinions = dict[int, dict[int, Opinion]]


def _meaning(issues: list[int], moved: Redirects) -> Answer:
    """Empty if all its issues are retired, which is not the same as "no issue"."""
    return frozenset(redirected(issues, moved) if issues else [NO_ISSUE])


def effective_judgements(codebook: Codebook) -> QuerySet[Judgement]:
    """All but the undos, and what they took back."""
    judgements = Judgement.objects.filter(codebook=codebook)
    undos = judgements.filter(issues__isnull=True, supersedes__isnull=False)
    return judgements.filter(issues__isnull=False).exclude(pk__in=undos.values("supersedes"))


def opinions_of(codebook: Codebook, viewer: User) -> Opinions:
    """People's answers, less the wordings that the viewer has yet to code blind."""
    asked = effective_judgements(codebook).filter(query__isnull=False, supersedes=None)
    rows = asked.filter(suggestion_visible=False).order_by("pk")
    hidden, moved = hidden_from(viewer, codebook), redirects(codebook)
    found: Opinions = defaultdict(dict)
    seen = set()
    for wording, comment, user, issues, at in rows.values_list(
        "wording_id", "comment_id", "user_id", "issues", "created_at"
    ):
        row, answer = row_of(wording), _meaning(issues or [], moved)
        if answer and row not in hidden and (row, user) not in seen:
            found[row][user] = Opinion(answer, row_of(comment), at)
        seen.add((row, user))
    return dict(found)


def with_model(codebook: Codebook, opinions: Opinions) -> Opinions:
    """Adds the model's answers for the random sample, on which it never trains."""
    assessment = assessment_of(codebook)
    if assessment is None or not len(assessment.wordings):
        return opinions
    found, moved = dict(opinions), redirects(codebook)
    for row, ids in zip(assessment.wordings.tolist(), assessment.issues[-1].tolist(), strict=True):
        if row in opinions and (answer := _meaning([pk for pk in ids if pk], moved)):
            first = next(iter(opinions[row].values()))
            found[row] = {**opinions[row], MODEL: first._replace(issues=answer)}
    return found


def shared(opinions: Opinions, coders: Collection[int] = ()) -> Opinions:
    """The wordings with several answers; with `coders`, only theirs, in that order."""
    if coders:
        opinions = {
            row: {coder: given[coder] for coder in coders if coder in given}
            for row, given in opinions.items()
        }
    return {row: given for row, given in opinions.items() if len(given) > 1}


def coder_names(opinions: Opinions) -> dict[int, str]:
    """People by name, and then the model."""
    ids = {coder for given in opinions.values() for coder in given}
    people = User.objects.filter(pk__in=ids).values_list("pk", "username")
    names = dict(sorted(people, key=lambda person: person[1].casefold()))
    return names | ({MODEL: "The model"} if MODEL in ids else {})
