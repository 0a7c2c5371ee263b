"""The learners: each fits a model to the labels, which ranks the pool and predicts issues."""

import zlib
from collections.abc import Sequence
from copy import copy
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from learning.committee import Committee
from learning.confidence import TEMPERATURE, PlattScaling, best_columns
from learning.features import Features, checksums
from learning.hierarchy import lineage
from learning.influence import count_near, pick_by_cover
from learning.prototypes import expand
from learning.rows import blocks, spread
from learning.space import Space
from learning.types import MAX_SUGGESTIONS, Floats, Indexes, Mask, Pick, Predictions, Topic

BALLOT = 1_500
SHORTLIST = 300
COVERING_LABELS = 3_000
PREDICTION_ROWS = 8_192


class Model(Protocol):
    def rank(self, count: int, available: Mask, pending: Indexes, seed: int) -> list[Pick]:
        """Up to `count` available pool rows, best first. `pending` rows are being labelled."""

    def predict(self, features: Features) -> Predictions:
        """The issues of any sentences, in the pool or not."""

    def calibrated(self, sample: Features, labels: Sequence[Sequence[int]]) -> "Model":
        """The same issues, with confidences refitted on a random sample that it never saw."""


class Learner(Protocol):
    def fit(self, examples: Features, labels: Sequence[Sequence[int]]) -> Model:
        """A label lists topic indexes; none means "no issue". Earlier fits leave no trace."""


class CommitteeLearner:
    """Holds what depends on the pool alone, so that a round need not redo it."""

    def __init__(
        self,
        model: type["CommitteeModel"],
        pool: Features,
        weights: ArrayLike,
        topics: Sequence[Topic],
        descriptions: Features,
    ) -> None:
        self._model = model
        self.pool = pool
        # Damped, or one large campaign would take every query.
        self.importance: Floats = np.sqrt(np.maximum(np.asarray(weights, np.float32), 1))
        if len(self.importance) != len(pool) or len(descriptions) != len(topics):
            raise ValueError("Give one weight for each pool row and one description a topic.")
        self._topics = tuple(topics)
        self.space = Space(pool, descriptions)
        self.points = self.space.place(pool)
        self._descriptions = expand(self.space.place(descriptions), self.points)
        self._pool_checksums = checksums(pool.terms)

    def fit(self, examples: Features, labels: Sequence[Sequence[int]]) -> Model:
        if len(examples) != len(labels):
            raise ValueError(f"Got {len(examples)} examples but {len(labels)} labels.")
        wordings = checksums(examples.terms)
        order = _canonical_order(examples, wordings, labels)
        committee = Committee(
            self._topics,
            self._descriptions,
            self.space.place(examples.take(order)),
            [labels[row] for row in order],
            self.points,
            ~np.isin(self._pool_checksums, wordings),
        )
        return self._model(self, committee)


class CommitteeModel:
    """A trained committee. Subclasses say which sentences it asks about."""

    def __init__(self, learner: CommitteeLearner, committee: Committee) -> None:
        self._learner = learner
        self._committee = committee
        self._calibration = PlattScaling(
            committee.lead.held_out_scores,
            committee.held_out_marks,
            committee.answers.topics,
            learner.space.lexical,
        )
        self._pool_scores = committee.lead.pool_scores

    def rank(self, count: int, available: Mask, pending: Indexes, seed: int) -> list[Pick]:
        available = np.asarray(available, bool)
        count = min(count, int(available.sum()))
        if count <= 0:
            return []
        rows = self._choose(
            count, available, np.asarray(pending, np.intp), np.random.default_rng(seed)
        )
        topics = self._committee.answers.topics[1:]
        suggestions = topics[best_columns(self._pool_scores[rows, 1:], MAX_SUGGESTIONS)]
        influence = count_near(self._learner.points.vectors, rows)
        details = zip(rows, self._disagreement(rows), influence, suggestions, strict=True)
        return [
            Pick(int(row), int(score), int(near), tuple(best.tolist()))
            for row, score, near, best in details
        ]

    def predict(self, features: Features) -> Predictions:
        calibration, lead = self._calibration, self._committee.lead
        if features is self._learner.pool:
            return calibration.predict(self._pool_scores)
        parts = [
            calibration.predict(lead.scores(self._learner.space.place(features.take(block))))
            for block in blocks(len(features), PREDICTION_ROWS)
        ]
        return Predictions(
            np.vstack([part.issues for part in parts]),
            np.vstack([part.confidence for part in parts]),
        )

    def calibrated(self, sample: Features, labels: Sequence[Sequence[int]]) -> Model:
        if len(sample) != len(labels):
            raise ValueError(f"Got {len(sample)} sentences but {len(labels)} labels.")
        if not len(labels):
            return self
        scores = self._committee.lead.scores(self._learner.space.place(sample))
        model = copy(self)
        model._calibration = self._calibration.refitted(scores, labels)
        return model

    def _choose(
        self, count: int, available: Mask, pending: Indexes, random: np.random.Generator
    ) -> Indexes:
        raise NotImplementedError

    def _disagreement(self, rows: Indexes) -> Indexes:
        points = self._learner.points.take(rows)
        return self._committee.disagreement(points, self._pool_scores[rows])


class RandomSampling(CommitteeModel):
    """The baseline: the same committee, asking about sentences drawn uniformly."""

    def _choose(
        self, count: int, available: Mask, pending: Indexes, random: np.random.Generator
    ) -> Indexes:
        return random.permutation(np.flatnonzero(available))[:count]


class HQBCBC(CommitteeModel):
    """Hierarchical Query by Committee by Clustering (Purpura et al. 2008, section 5).

    The lead member's margin breaks the ties in the paper's score, and greedy cover takes the
    place of its clusters, so that one round does not ask the same thing twice.
    """

    def _choose(
        self, count: int, available: Mask, pending: Indexes, random: np.random.Generator
    ) -> Indexes:
        scores, vectors = self._pool_scores, self._learner.points.vectors
        leading = np.take_along_axis(scores, best_columns(scores, 2), axis=1)
        margin = leading[:, 0] - leading[:, -1]
        need = np.exp(-margin / TEMPERATURE) * self._learner.importance * available

        # Voting takes time, so the sentences that the lead is surest of count as undisputed.
        rows = random.permutation(np.flatnonzero(available))  # so that ties favour no position
        rows = _neediest(rows, need, max(BALLOT, 3 * count))
        need[rows] *= np.sqrt(self._disagreement(rows))
        shortlist = _neediest(rows, need, max(SHORTLIST, 3 * count))
        labelled = self._committee.labelled.vectors
        covered = np.vstack([labelled[spread(len(labelled), COVERING_LABELS)], vectors[pending]])
        return pick_by_cover(vectors, need, shortlist, covered, count, random)


def _neediest(rows: Indexes, need: Floats, count: int) -> Indexes:
    return rows[np.argsort(-need[rows], kind="stable")[:count]]


def _canonical_order(
    examples: Features, wordings: list[int], labels: Sequence[Sequence[int]]
) -> list[int]:
    """An order set by content alone, since rounding and sampling both depend on the order."""
    dense = [part for part in (examples.vectors, examples.context) if part is not None]

    def key(row: int) -> tuple[int, list[int]]:
        checksum = wordings[row]
        for part in dense:
            checksum = zlib.crc32(part[row].tobytes(), checksum)
        return checksum, sorted(labels[row])

    return sorted(range(len(labels)), key=key)


def describe(topics: Sequence[Topic]) -> list[str]:
    """A text for each topic, which stands in for labels until there are some."""
    paths = (
        ": ".join(topics[node].name for node in lineage(topics, index))
        for index in range(len(topics))
    )
    return [
        f"{path}. {topic.definition}" if topic.definition else path
        for path, topic in zip(paths, topics, strict=True)
    ]
