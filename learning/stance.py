"""Stance as a codebook: the committee's members, starting from each claim's prior.

The columns of probabilities are support, oppose, propose and unclear. The first three are the
topics, and the last is NO_ISSUE.
"""

from collections.abc import Sequence
from copy import copy

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from learning.confidence import best_columns
from learning.disagreement import hqbc_score
from learning.features import Features, count_terms
from learning.influence import count_near, pick_by_cover
from learning.rows import spread
from learning.space import Points, Space, to_unit_length
from learning.strategies import COVERING_LABELS, Learner, Model
from learning.svm import LeastSquaresSVM
from learning.types import (
    EMPTY,
    MAX_PREDICTED_ISSUES,
    NO_ISSUE,
    Floats,
    Indexes,
    Mask,
    Pick,
    Predictions,
    Topic,
)
from learning.voters import MaxEnt, NaiveBayes

ANSWERS = np.array([0, 1, 2, NO_ISSUE])
SIDES = np.array([1, -1, 0, 0], np.float32)
COMMENT_CHARACTERS = 4_000

TEACHERS = 1_500  # claims whose priors teach the rest
SURENESS = 6  # a teacher counts by this power of its lean, so the outspoken do the teaching
ECHO = 3.5  # in log-odds: how far like claims can move a prior that takes no side
LABEL_WEIGHT = 1.5
# How much the prior and the labels count, and how far the labels may move each of those.
BLEND, BLEND_SPREAD = np.array([1.0, 2.0]), np.array([0.3, 1.0])
SHARPNESS_SPREAD = 0.3
# A missed claim costs the rarer side more, so labelled dockets give it part of the odds back.
FAIRNESS, FAIRNESS_COUNT = 0.4, 10
VOTER_EXAMPLES = 500


def claim_features(
    claims: Sequence[str],
    comments: Sequence[str],
    claim_vectors: NDArray[np.floating] | None,
    comment_vectors: NDArray[np.floating] | None,
    priors: NDArray[np.floating],
) -> Features:
    """A row for each claim, read with its comment, whose vector is the mean of its sentences'."""
    texts = zip(claims, comments, strict=True)
    terms = count_terms([f"{claim} {comment[:COMMENT_CHARACTERS]}" for claim, comment in texts])
    prior = np.asarray(priors, np.float32).reshape(len(claims), len(ANSWERS))
    if claim_vectors is None or comment_vectors is None:
        return Features(terms, prior=prior)
    whole = to_unit_length(comment_vectors.astype(np.float32))
    return Features(terms, to_unit_length(claim_vectors.astype(np.float32) + whole), prior=prior)


def stance_learner(
    pool: Features, weights: ArrayLike, topics: Sequence[Topic], descriptions: Features
) -> Learner:
    """The priors stand in for `descriptions`: no sentence is typical of "support"."""
    if len(topics) != len(ANSWERS) - 1 or len(descriptions) != len(topics):
        raise ValueError("The topics are support, oppose and propose, each with a description.")
    return StanceLearner(pool, weights)


def likeliest(chances: NDArray[np.floating]) -> Predictions:
    return _predictions(chances.argmax(axis=1), chances)


class StanceLearner:
    """Holds what depends on the pool alone, so that a round need not redo it."""

    def __init__(self, pool: Features, weights: ArrayLike) -> None:
        self.pool = pool
        self.importance: Floats = np.sqrt(np.maximum(np.asarray(weights, np.float32), 1))
        if len(self.importance) != len(pool):
            raise ValueError("Give one weight for each pool row.")
        self.space = Space(pool, pool.take([]))
        self.points = self.space.place(pool)
        rows = spread(len(pool), TEACHERS)
        leans = (_prior(pool)[rows] @ SIDES)[:, None]
        teachers = leans[:, 0] ** SURENESS + np.float32(1e-3)
        self._echo = LeastSquaresSVM(self.points.take(rows), leans, teachers)
        self.pool_beliefs = self.beliefs(pool, self.points)

    def beliefs(self, features: Features, points: Points) -> Floats:
        """Log-probabilities: the priors, drawn toward the side that like claims take."""
        prior = _prior(features)
        # A claim that says "I support it" does so whatever the rest of the docket says.
        doubt = 1 - (prior @ SIDES)[:, None] ** 2
        logits = np.log(prior) + ECHO / 2 * doubt * self._echo.scores(points) * SIDES
        return np.asarray(log_softmax(logits, axis=1), np.float32)

    def fit(self, examples: Features, labels: Sequence[Sequence[int]]) -> Model:
        return StanceModel(self, examples, _marks(examples, labels))


class StanceModel:
    """The lead member's SVM learns where the beliefs are wrong."""

    def __init__(self, learner: StanceLearner, examples: Features, marks: Floats) -> None:
        self._learner, self._marks = learner, marks
        self._labelled = learner.space.place(examples)
        beliefs = learner.beliefs(examples, self._labelled)
        weights = np.full(len(marks), LABEL_WEIGHT, np.float32)
        self._svm = LeastSquaresSVM(self._labelled, marks - np.exp(beliefs), weights)
        rows = self._svm.held_out_rows
        held_out = np.dstack([beliefs[rows], self._svm.held_out_scores])
        self._blend = _fit_blend(held_out, marks[rows], BLEND, BLEND_SPREAD)
        self._sharpness = 1.0
        self._pool_logits = self._combine(learner.pool_beliefs, learner.points)
        sizes = softmax(self._pool_logits, axis=1)[:, :2].sum(axis=0) + FAIRNESS_COUNT
        self._rare = int(sizes.argmin())
        trust = len(marks) / (len(marks) + FAIRNESS_COUNT)
        self._benefit = FAIRNESS * trust * np.log(sizes.max() / sizes.min())

    def rank(self, count: int, available: Mask, pending: Indexes, seed: int) -> list[Pick]:
        available = np.asarray(available, bool)
        count = min(count, int(available.sum()))
        if count <= 0:
            return []
        random, vectors = np.random.default_rng(seed), self._learner.points.vectors
        chances = softmax(self._pool_logits, axis=1)
        # Doubt, above all about a claim that may be on the rarer side.
        need = (1 - chances.max(axis=1)) * chances[:, self._rare] ** 0.25 + np.float32(1e-6)
        need *= self._learner.importance * available
        rows = random.permutation(np.flatnonzero(available))  # so that ties favour no position
        shortlist = rows[np.argsort(-need[rows], kind="stable")[: 3 * count]]
        labelled = self._labelled.vectors[spread(len(self._labelled), COVERING_LABELS)]
        covered = np.vstack([labelled, vectors[np.asarray(pending, np.intp)]])
        rows = pick_by_cover(vectors, need, shortlist, covered, count, random)
        suggestions = best_columns(chances[rows, :-1], len(ANSWERS) - 1).tolist()
        details = zip(rows, self._disagreement(rows), count_near(vectors, rows), strict=True)
        return [
            Pick(int(row), int(score), int(near), tuple(best))
            for (row, score, near), best in zip(details, suggestions, strict=True)
        ]

    def predict(self, features: Features) -> Predictions:
        logits = self._logits(features)
        columns = (logits + self._benefit * np.eye(len(ANSWERS))[self._rare]).argmax(axis=1)
        return _predictions(columns, softmax(self._sharpness * logits, axis=1))

    def calibrated(self, sample: Features, labels: Sequence[Sequence[int]]) -> Model:
        marks, model = _marks(sample, labels), copy(self)
        evidence = self._logits(sample)[:, :, None]
        [sharpness] = _fit_blend(evidence, marks, np.ones(1), np.array([SHARPNESS_SPREAD]))
        model._sharpness = max(float(sharpness), 0.05)  # above zero, so that no answer changes
        return model

    def _logits(self, features: Features) -> Floats:
        if features is self._learner.pool:
            return self._pool_logits
        points = self._learner.space.place(features)
        return self._combine(self._learner.beliefs(features, points), points)

    def _combine(self, beliefs: Floats, points: Points) -> Floats:
        return np.asarray(np.dstack([beliefs, self._svm.scores(points)]) @ self._blend, np.float32)

    def _disagreement(self, rows: Indexes) -> Indexes:
        """The other members learn from the labels and from a sample of the beliefs."""
        learner = self._learner
        own, others = (spread(len(each), VOTER_EXAMPLES) for each in (self._marks, learner.pool))
        examples = self._labelled.take(own).followed_by(learner.points.take(others))
        shares = np.vstack([self._marks[own], np.exp(learner.pool_beliefs[others])])
        points = learner.points.take(rows)
        scores = [voter(examples, shares).scores(points) for voter in (MaxEnt, NaiveBayes)]
        votes = np.argmax([self._pool_logits[rows], *scores], axis=2)
        return hqbc_score(SIDES[votes].astype(np.intp), votes)


def _prior(features: Features) -> Floats:
    if features.prior is None:
        return np.full((len(features), len(ANSWERS)), 1 / len(ANSWERS), np.float32)
    return np.maximum(features.prior.astype(np.float32), 1e-4)


def _marks(examples: Features, labels: Sequence[Sequence[int]]) -> Floats:
    if len(examples) != len(labels):
        raise ValueError(f"Got {len(examples)} examples but {len(labels)} labels.")
    marks = np.array([np.isin(ANSWERS, label if len(label) else NO_ISSUE) for label in labels])
    marks = marks.reshape(len(labels), len(ANSWERS)).astype(np.float32)
    if not marks.any(axis=1).all():
        raise ValueError("Labels name unknown topics.")
    return np.asarray(marks / marks.sum(axis=1, keepdims=True))


def _predictions(columns: Indexes, chances: NDArray[np.floating]) -> Predictions:
    issues = np.full((len(columns), MAX_PREDICTED_ISSUES), EMPTY, np.int16)
    confidence = np.zeros(issues.shape, np.float32)
    issues[:, 0], confidence[:, 0] = ANSWERS[columns], chances[np.arange(len(columns)), columns]
    return Predictions(issues, confidence)


def _fit_blend(
    evidence: Floats, marks: Floats, start: NDArray[np.float64], spread: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The most probable weight of each kind of evidence, under a Gaussian prior."""

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logs, moved = log_softmax(evidence @ weights, axis=1), (weights - start) / spread
        gradient = np.einsum("ij,ijk->k", np.exp(logs) - marks, evidence) + moved / spread
        return float(moved @ moved / 2 - (marks * logs).sum()), gradient

    return np.asarray(minimize(loss, start, jac=True).x)
