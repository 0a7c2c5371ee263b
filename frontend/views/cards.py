"""Sentences as pages show them: with their issues, and where those came from."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.models import Issue
from annotator.selectors.coding import Coding, Place, Result
from annotator.selectors.outline import Outline
from annotator.selectors.passages import Passage, passages
from frontend.views.base import Visit


@dataclass(frozen=True)
class Verdict:
    result: Result
    # Each with the model's confidence in it, if it is predicted.
    issues: list[tuple[Issue, float | None]]

    @property
    def codes(self) -> str:
        return ";".join(issue.code for issue, _ in self.issues)


@dataclass(frozen=True)
class Card:
    passage: Passage
    verdict: Verdict
    copies: int
    is_body: bool


def verdict(outline: Outline, result: Result) -> Verdict:
    confidences = dict(zip(result.issues, result.confidences, strict=False))
    return Verdict(result, [(i, confidences.get(i.pk)) for i in outline.issues(result.issues)])


def cards(visit: Visit, coding: Coding, places: Sequence[Place]) -> list[Card]:
    known = coding.concordance
    return [
        Card(
            passage,
            verdict(visit.outline, coding.result(*place)),
            # An import that is under way has wordings which are not yet counted.
            int(known.spread[place.wording]) if place.wording < len(known) else 1,
            place.wording < len(known) and bool(known.first[place.wording] >= 0),
        )
        for place, passage in zip(places, passages(visit.docket, places), strict=True)
    ]
