"""How far coders agree, when each gives a sentence a set of issues.

Every figure is a function of how often each pattern of answers occurs. So one matrix, with the
real counts in its first column and resampled counts in the others, gives value and interval."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

# Never empty: "no issue" is a category like the others.
Answer = frozenset[int]
Floats = NDArray[np.float64]
# From some answers to a square matrix of one minus their distances.
Likeness = Callable[[Sequence[Answer]], Any]

RESAMPLES = 400
# Resampling fewer sentences than this gives intervals that are much too narrow.
ENOUGH_FOR_INTERVAL = 10


class Figure(NamedTuple):
    """A value, None if undefined, with its 95% interval and its number of sentences."""

    value: float | None
    low: float | None
    high: float | None
    n: int


class IssueFigures(NamedTuple):
    """A row of the tables in Kwon et al. (2006)."""

    first: int
    second: int
    match: int
    kappa: Figure
    f_measure: Figure


def _counts(rows: Iterable[Iterable[int]], width: int) -> Any:
    """A sparse matrix of how often each row names each column."""
    listed = [list(row) for row in rows]
    columns = np.array([column for row in listed for column in row], np.intp)
    at = np.repeat(np.arange(len(listed)), np.array([len(row) for row in listed], np.intp))
    return sparse.csr_array((np.ones(len(columns)), (at, columns)), shape=(len(listed), width))


def _members(answers: Sequence[Answer]) -> tuple[list[int], Any]:
    issues = sorted(set().union(*answers))
    column = {issue: at for at, issue in enumerate(issues)}
    return issues, _counts(([column[i] for i in answer] for answer in answers), len(issues))


def identical(answers: Sequence[Answer]) -> Any:
    return sparse.identity(len(answers), format="csr")


def masi(answers: Sequence[Answer]) -> Any:
    """Jaccard's index, times 2/3 for a subset or 1/3 for a partial overlap."""
    _, members = _members(answers)
    sizes, shared = members.sum(axis=1), (members @ members.T).tocoo()
    a, b, both = sizes[shared.row], sizes[shared.col], shared.data
    shared.data = both / (a + b - both) * (1 + (both == a) + (both == b)) / 3
    return shared.tocsr()


def _ratio(above: Floats, below: Floats) -> Floats:
    return above / np.where(np.abs(below) > 1e-9, below, np.nan)


def _beyond_chance(observed: Floats, expected: Floats) -> Floats:
    return _ratio(observed - expected, 1 - expected)


class Ratings:
    """For each sentence, its coders' answers. A sentence with only one is left out."""

    def __init__(self, sentences: Iterable[Sequence[Answer]]) -> None:
        given = Counter(tuple(answers) for answers in sentences if len(answers) > 1)
        # Sorted, so that an interval does not depend on the order of the sentences.
        self._answers = sorted({answer for answers in given for answer in answers}, key=sorted)
        index = {answer: at for at, answer in enumerate(self._answers)}
        found = sorted(([index[a] for a in answers], count) for answers, count in given.items())
        self._patterns = [pattern for pattern, _ in found]
        self._frequency = np.array([count for _, count in found], float)
        self._coders = np.array([len(pattern) for pattern in self._patterns], float)
        self._pairs = self._coders * (self._coders - 1) / 2
        self.n = given.total()

    def overlap(self) -> Figure:
        """Purpura et al. (2008): the share of pairs of answers that have an issue in common."""
        _, members = _members(self._answers)
        agreeing = self._alike((members @ members.T).sign())
        return self._figure(_ratio(agreeing @ self._weights, self._pairs @ self._weights))

    def cohen(self, likeness: Likeness = identical) -> Figure:
        """With more than two coders every pair is pooled, the earlier answer first."""
        alike, pairs = likeness(self._answers), self._pairs @ self._weights
        first, second = (self._by_answer(side) @ self._weights for side in (0, 1))
        expected = _ratio((first * (alike @ second)).sum(axis=0), pairs**2)
        observed = _ratio(self._alike(alike) @ self._weights, pairs)
        return self._figure(_beyond_chance(observed, expected))

    def fleiss(self) -> Figure:
        """Each sentence weighs the same, however many coded it."""
        agreeing = self._alike(identical(self._answers)) / self._pairs
        sentences = self._weights.sum(axis=0)
        shares = _ratio(self._given.T @ (self._weights / self._coders[:, None]), sentences)
        observed = _ratio(agreeing @ self._weights, sentences)
        return self._figure(_beyond_chance(observed, (shares**2).sum(axis=0)))

    def alpha(self, likeness: Likeness = masi) -> Figure:
        """Krippendorff's. For answers of one issue each, MASI gives the nominal alpha."""
        alike, values = likeness(self._answers), self._coders @ self._weights
        observed = _ratio((2 * self._alike(alike) / (self._coders - 1)) @ self._weights, values)
        totals = self._given.T @ self._weights
        expected = _ratio((totals * (alike @ totals)).sum(axis=0) - values, values * (values - 1))
        return self._figure(_beyond_chance(observed, expected))

    def by_issue(self) -> dict[int, IssueFigures]:
        """Each issue as a question of yes or no, over all pairs of answers."""
        issues, members = _members(self._answers)
        one, other = (members[side] for side in self._sides)
        first, second, match = (
            (self._pairs_of @ said).T @ self._weights for said in (one, other, one.multiply(other))
        )
        pairs = self._pairs @ self._weights
        observed = 1 - _ratio(first + second - 2 * match, pairs)
        expected = _ratio(first * second + (pairs - first) * (pairs - second), pairs**2)
        kappa, f_measure = _beyond_chance(observed, expected), _ratio(2 * match, first + second)
        return {
            issue: IssueFigures(
                int(first[at, 0]),
                int(second[at, 0]),
                int(match[at, 0]),
                self._figure(kappa[at]),
                self._figure(f_measure[at]),
            )
            for at, issue in enumerate(issues)
        }

    @cached_property
    def _weights(self) -> Floats:
        if self.n < ENOUGH_FOR_INTERVAL:
            return self._frequency[:, None]
        drawn = np.random.default_rng(0).multinomial(self.n, self._frequency / self.n, RESAMPLES)
        return np.column_stack([self._frequency, drawn.T])

    @cached_property
    def _given(self) -> Any:
        return _counts(self._patterns, len(self._answers))

    @cached_property
    def _sides(self) -> NDArray[np.intp]:
        """The earlier and the later answer of every pair, pattern after pattern."""
        pairs = [pair for pattern in self._patterns for pair in combinations(pattern, 2)]
        return np.array(pairs, np.intp).reshape(-1, 2).T

    @cached_property
    def _pairs_of(self) -> Any:
        """Adds up the pairs of each pattern."""
        starts = np.concatenate([[0], self._pairs.cumsum()]).astype(np.intp)
        total = int(starts[-1])
        shape = (len(self._patterns), total)
        return sparse.csr_array((np.ones(total), np.arange(total), starts), shape=shape)

    def _by_answer(self, side: int) -> Any:
        return (self._pairs_of @ identical(self._answers)[self._sides[side]]).T

    def _alike(self, alike: Any) -> Floats:
        """For each pattern, the likeness summed over its pairs."""
        if not self.n:
            return np.zeros(0)
        return np.asarray(self._pairs_of @ np.asarray(alike[tuple(self._sides)], float).ravel())

    def _figure(self, values: Floats) -> Figure:
        if np.isnan(values[0]):
            return Figure(None, None, None, self.n)
        resampled = values[1:][~np.isnan(values[1:])]
        # When all resamples are alike, as under perfect agreement, they say nothing of the error.
        if not len(resampled) or np.ptp(resampled) < 1e-9:
            return Figure(float(values[0]), None, None, self.n)
        low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
        return Figure(float(values[0]), low, high, self.n)


def confusions(answers: Iterable[Answer]) -> set[tuple[int, int]]:
    """The pairs of issues of which one coder gave one where another gave the other."""
    return {
        (min(pair), max(pair))
        for a, b in combinations(set(answers), 2)
        for pair in product(a - b, b - a)
    }
