"""The paper's four ways to choose queries (Purpura et al. 2008, sections 2, 4 and 5)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from learning.disagreement import hqbc_score
from learning.paper.clusters import Clusters
from learning.types import Indexes, Mask


@dataclass(frozen=True)
class Votes:
    """At each level, a row for each member and a column for each pool sentence."""

    coarse: Indexes
    detailed: Indexes

    def score(self) -> Indexes:
        return hqbc_score(self.coarse, self.detailed)

    def checked(self, tops: Indexes) -> Self:
        """Footnote 6: a detailed vote outside its member's coarse vote agrees with no other."""
        void = len(tops) + np.arange(len(self.detailed))[:, None]
        consistent = tops[self.detailed] == self.coarse
        return type(self)(self.coarse, np.where(consistent, self.detailed, void))


class RandomSelection:
    """The baseline (section 7). The other methods reorder its draw, so their ties fall by lot."""

    def __init__(self, votes: Votes, clusters: Clusters, available: Mask, seed: int) -> None:
        self._votes, self._clusters, self._available = votes, clusters, available
        self._random = np.random.default_rng(seed)
        self._rows = self._random.permutation(np.flatnonzero(available))

    def choose(self, count: int) -> Indexes:
        return self._rows[:count]


class QBC(RandomSelection):
    """Query by Committee (Seung et al. 1992): the most dissent among the detailed votes."""

    def choose(self, count: int) -> Indexes:
        # With one level, the hierarchical score rises with the number of dissenting votes.
        dissent = hqbc_score(self._votes.detailed, self._votes.detailed)
        return _highest_first(self._rows, dissent[self._rows])[:count]


class HQBC(RandomSelection):
    """Hierarchical Query by Committee (section 4): the highest scores, from 7 down."""

    def choose(self, count: int) -> Indexes:
        return _highest_first(self._rows, self._votes.score()[self._rows])[:count]


class HQBCBC(RandomSelection):
    """HQBC by Clustering (section 5): a random member of each of the largest seeds' clusters."""

    def choose(self, count: int) -> Indexes:
        return np.fromiter(islice(self._draws(), count), np.intp)

    def _draws(self) -> Iterator[int]:
        scores, free = self._votes.score(), self._available.copy()
        # When the seeds run out, the sentences with the next score become seeds.
        while len(waiting := self._rows[free[self._rows]]):
            seeds = waiting[scores[waiting] == scores[waiting].max()]
            scores[seeds] = 0
            # Seeds share one score, so disagree × influence orders them as influence does.
            seeds = _highest_first(seeds, self._clusters.influence(seeds, self._available))
            for cluster in self._clusters.members(seeds, self._available):
                if len(members := cluster[free[cluster]]):
                    row = int(self._random.choice(members))
                    free[row] = False
                    yield row


def _highest_first(rows: Indexes, values: np.ndarray) -> Indexes:
    return rows[np.argsort(-values, kind="stable")]
