"""The paper's features, ensembles and selection, behind the interface of every learner."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize
from scipy.special import expit, logit

from learning.features import Features
from learning.hierarchy import lineage
from learning.paper.clusters import Clusters
from learning.paper.ensemble import Ensemble
from learning.paper.selection import RandomSelection, Votes
from learning.paper.weights import TermWeights
from learning.types import (
    EMPTY,
    MAX_PREDICTED_ISSUES,
    MAX_SUGGESTIONS,
    NO_ISSUE,
    Floats,
    Indexes,
    Mask,
    Pick,
    Predictions,
    Topic,
)

UNCALIBRATED = (0.0, 1.0)  # the intercept and slope that leave a probability as it is


def top_level(topics: Sequence[Topic]) -> Indexes:
    """Each topic's top-level ancestor. The last entry, at index NO_ISSUE, is NO_ISSUE."""
    return np.array([*(lineage(topics, topic)[0] for topic in range(len(topics))), NO_ISSUE])


class PaperLearner:
    """Reads the terms alone: the paper has no vectors, context or descriptions."""

    def __init__(
        self,
        selection: type[RandomSelection],
        pool: Features,
        weights: ArrayLike,
        topics: Sequence[Topic],
        descriptions: Features,
        *,
        check_parents: bool = False,
    ) -> None:
        copies = np.maximum(np.asarray(weights, np.float64), 1)
        if len(copies) != len(pool):
            raise ValueError("Give one weight for each pool row.")
        self.selection, self.check_parents = selection, check_parents
        self.topics = tuple(topics)
        self.tops = top_level(topics)
        self.weights = TermWeights(pool.terms, copies)
        self.terms = self.weights.weigh(pool.terms)
        self.clusters = Clusters(self.terms, copies)

    def fit(self, examples: Features, labels: Sequence[Sequence[int]]) -> "PaperModel":
        return PaperModel(self, examples, labels)


class PaperModel:
    """Six classifiers vote. The detailed MaxEnt, the paper's best alone, also predicts."""

    def __init__(
        self, learner: PaperLearner, examples: Features, labels: Sequence[Sequence[int]]
    ) -> None:
        self._learner = learner
        self._answers = _answers(learner.topics, examples, labels)
        self._examples = learner.weights.weigh(examples.terms)
        self._detailed = Ensemble(self._examples, self._answers)
        self._curve = np.array(UNCALIBRATED)

    def rank(self, count: int, available: Mask, pending: Indexes, seed: int) -> list[Pick]:
        learner, available = self._learner, np.asarray(available, bool)
        if count <= 0 or not available.any():
            return []
        rows = learner.selection(self._votes, learner.clusters, available, seed).choose(count)
        scores = self._votes.score()[rows]
        clusters = learner.clusters.members(rows, available)
        likeliest = np.argsort(-self._detailed.probabilities(learner.terms[rows]), kind="stable")
        return [
            Pick(int(row), int(score), len(cluster) - 1, _suggestions(answers))
            for row, score, cluster, answers in zip(
                rows, scores, clusters, self._detailed.classes[likeliest], strict=True
            )
        ]

    def predict(self, features: Features) -> Predictions:
        issues = np.full((len(features), MAX_PREDICTED_ISSUES), EMPTY, np.int16)
        confidence = np.zeros(issues.shape, np.float32)
        issues[:, 0], evidence = self._best(features)
        confidence[:, 0] = expit(evidence @ self._curve)
        return Predictions(issues, confidence)

    def calibrated(self, sample: Features, labels: Sequence[Sequence[int]]) -> Self:
        """Platt scaling (1999) of MaxEnt's probability, under a prior that it is right already."""
        truth = _answers(self._learner.topics, sample, labels)
        best, evidence = self._best(sample)
        signs = np.array(
            [1 if one in right else -1 for one, right in zip(best, truth, strict=True)]
        )

        def loss(curve: NDArray[np.float64]) -> float:
            misfit = np.logaddexp(0, -signs * (evidence @ curve)).sum()
            return float(misfit + np.square(curve - UNCALIBRATED).sum() / 2)

        model = copy(self)
        model._curve = minimize(loss, UNCALIBRATED).x
        return model

    def _best(self, features: Features) -> tuple[Indexes, Floats]:
        """Each sentence's likeliest answer, and the evidence for it: 1, and its log-odds."""
        probabilities = self._detailed.probabilities(self._learner.weights.weigh(features.terms))
        odds = logit(probabilities.max(axis=1).clip(1e-4, 1 - 1e-4))
        best = self._detailed.classes[probabilities.argmax(axis=1)]
        return best, np.column_stack([np.ones_like(odds), odds])

    @cached_property
    def _votes(self) -> Votes:
        learner = self._learner
        tops = [set(learner.tops[list(answers)].tolist()) for answers in self._answers]
        coarse = Ensemble(self._examples, tops)
        votes = Votes(coarse.votes(learner.terms), self._detailed.votes(learner.terms))
        return votes.checked(learner.tops) if learner.check_parents else votes


def _answers(
    topics: Sequence[Topic], sentences: Features, labels: Sequence[Sequence[int]]
) -> list[set[int]]:
    if len(sentences) != len(labels):
        raise ValueError(f"Got {len(sentences)} sentences but {len(labels)} labels.")
    if unknown := {int(topic) for label in labels for topic in label} - set(range(len(topics))):
        raise ValueError(f"Labels name unknown topics: {sorted(unknown)}.")
    return [set(map(int, label)) or {NO_ISSUE} for label in labels]


def _suggestions(answers: Indexes) -> tuple[int, ...]:
    return tuple(answers[answers != NO_ISSUE][:MAX_SUGGESTIONS].tolist())
