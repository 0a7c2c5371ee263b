"""Agreement between a codebook's coders: overall, by pair, by issue and over time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

from django.utils import timezone

from analysis.agreement import Answer, Figure, IssueFigures, Ratings, confusions
from annotator.errors import InputError
from annotator.models import Codebook, Issue, User
from annotator.selectors.coding import NO_ISSUE
from annotator.selectors.first_answers import Opinion, coder_names, opinions_of, shared, with_model
from annotator.selectors.outline import Node, Outline

MOST_CONFUSED = 8
# Work that spans more days than this is shown by the week.
DAILY = 21


class Coder(NamedTuple):
    id: int
    name: str


class Scores(NamedTuple):
    overlap: Figure
    top_level_overlap: Figure
    cohen: Figure
    fleiss: Figure
    alpha: Figure


class Pair(NamedTuple):
    first: Coder
    second: Coder
    scores: Scores


class Period(NamedTuple):
    start: date
    scores: Scores


class IssueRow(NamedTuple):
    # None is "no issue".
    node: Node | None
    figures: IssueFigures


class Confusion(NamedTuple):
    one: Issue | None
    other: Issue | None
    sentences: int


@dataclass
class Agreement:
    """Among all people or, with `between`, between two coders, of whom one may be the model."""

    codebook: Codebook
    outline: Outline
    viewer: User
    between: Sequence[int] = ()

    def __post_init__(self) -> None:
        people = opinions_of(self.codebook, self.viewer)
        self._everyone = shared(with_model(self.codebook, people))
        self.coders = {pk: Coder(pk, name) for pk, name in coder_names(self._everyone).items()}
        if self.between and not len(self.between) == len(self.coders.keys() & self.between) == 2:
            raise InputError("Choose two coders who have answered the same sentences as others.")
        self.sentences = shared(self._everyone, self.between) if self.between else shared(people)
        self._top_level = cache(self._top_level_of)
        self.with_ancestors = cache(self._with_ancestors_of)

    @property
    def chosen(self) -> list[Coder]:
        return [self.coders[pk] for pk in self.between]

    @cached_property
    def overall(self) -> Scores:
        return self._scores([given.values() for given in self.sentences.values()])

    @cached_property
    def pairs(self) -> list[Pair]:
        """Those who have a sentence in common."""
        place = {pk: at for at, pk in enumerate(self.coders)}
        common = defaultdict(list)
        for given in (self.sentences if self.between else self._everyone).values():
            for a, b in combinations(sorted(given, key=place.__getitem__), 2):
                common[a, b].append((given[a], given[b]))
        return [
            Pair(self.coders[a], self.coders[b], self._scores(common[a, b]))
            for a, b in combinations(self.coders, 2)
            if (a, b) in common
        ]

    @cached_property
    def issues(self) -> list[IssueRow]:
        """An issue counts together with those under it."""
        answers = (given.values() for given in self.sentences.values())
        figures = _ratings(answers, self.with_ancestors).by_issue()
        order = [*self.outline.nodes, NO_ISSUE]
        return [IssueRow(self.outline.nodes.get(pk), figures[pk]) for pk in order if pk in figures]

    @cached_property
    def confused(self) -> list[Confusion]:
        counts = Counter(
            pair
            for given in self.sentences.values()
            for pair in confusions(opinion.issues for opinion in given.values())
        )
        issues = {pk: node.issue for pk, node in self.outline.nodes.items()}
        most = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:MOST_CONFUSED]
        return [Confusion(issues.get(a), issues.get(b), count) for (a, b), count in most]

    @cached_property
    def period(self) -> str:
        days = self._days.values()
        return "week" if days and (max(days) - min(days)).days > DAILY else "day"

    @cached_property
    def periods(self) -> list[Period]:
        groups = defaultdict(list)
        for row, day in self._days.items():
            start = day - timedelta(day.weekday()) if self.period == "week" else day
            groups[start].append(self.sentences[row].values())
        return [Period(start, self._scores(groups[start])) for start in sorted(groups)]

    @cached_property
    def _days(self) -> dict[int, date]:
        """When each sentence got its last answer."""
        zone = timezone.get_current_timezone()
        return {
            row: max(opinion.at for opinion in given.values()).astimezone(zone).date()
            for row, given in self.sentences.items()
        }

    def _scores(self, sentences: Sequence[Iterable[Opinion]]) -> Scores:
        detailed, top = _ratings(sentences, frozenset), _ratings(sentences, self._top_level)
        return Scores(
            detailed.overlap(), top.overlap(), detailed.cohen(), detailed.fleiss(), detailed.alpha()
        )

    def _top_level_of(self, answer: Answer) -> Answer:
        nodes = self.outline.nodes
        return frozenset(
            pk for pk in self.with_ancestors(answer) if pk not in nodes or not nodes[pk].depth
        )

    def _with_ancestors_of(self, answer: Answer) -> Answer:
        return answer | self.outline.with_ancestors(answer)


def _ratings(sentences: Iterable[Iterable[Opinion]], read: Callable[[Answer], Answer]) -> Ratings:
    return Ratings([read(opinion.issues) for opinion in given] for given in sentences)
