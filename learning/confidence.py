"""Turns the lead member's scores into answers, each with the probability that it is right."""

from collections.abc import Sequence
from copy import copy
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logsumexp

from learning.types import (
    EMPTY,
    MAX_PREDICTED_ISSUES,
    NO_ISSUE,
    Floats,
    Indexes,
    Mask,
    Predictions,
)

TEMPERATURE = 0.1  # a gap of this size between two scores is about one unit of log-odds
FURTHER_ISSUE_THRESHOLD = 0.5

# Weights of (1, score, lead over the other answers) before any label, and their spread.
BEST_PRIOR = (-0.7, 2.0, 7.0)
FURTHER_PRIOR = (-3.0, 4.0, 1.0)
PRIOR_SPREAD = (0.4, 0.8, 1.5)
NEWTON_STEPS = 25


def best_columns(scores: Floats, count: int) -> Indexes:
    """The columns of each row's highest scores, best first; fewer if there are not so many."""
    left = scores.copy()
    best = np.empty((len(scores), min(count, scores.shape[1])), np.intp)
    for place in range(best.shape[1]):
        best[:, place] = left.argmax(axis=1)
        left[np.arange(len(left)), best[:, place]] = -np.inf
    return best


class PlattScaling:
    """Logistic calibration (Platt 1999), fitted to leave-one-out scores under a Gaussian prior.

    The best answer and the runners-up have a curve each: how often a runner-up is right as well
    depends on how often this docket's analysts give several issues.
    """

    def __init__(self, scores: Floats, marks: Mask, topics: Indexes) -> None:
        self._topics = topics
        self._several_seen = bool((marks.sum(axis=1) > 1).any())
        columns, evidence = _leading_answers(scores)
        right = np.take_along_axis(marks, columns, axis=1)
        self._best = _fit_logistic(evidence[:, :1], right[:, :1], BEST_PRIOR)
        self._further = _fit_logistic(evidence[:, 1:], right[:, 1:], FURTHER_PRIOR)
        self._shown = self._best

    def refitted(self, scores: Floats, labels: Sequence[Sequence[int]]) -> Self:
        """The same answers, with confidences that also fit this random sample."""
        columns, evidence = _leading_answers(scores)
        best = self._topics[columns[:, 0]].tolist()
        right = [t in (label or [NO_ISSUE]) for t, label in zip(best, labels, strict=True)]
        refitted = copy(self)
        refitted._shown = _fit_logistic(evidence[:, :1], np.array(right), tuple(self._best))
        return refitted

    def predict(self, scores: Floats) -> Predictions:
        columns, evidence = _leading_answers(scores)
        issues = np.full((len(scores), MAX_PREDICTED_ISSUES), EMPTY, np.int16)
        confidence = np.zeros(issues.shape, np.float32)
        topics = self._topics[columns]
        issues[:, 0] = topics[:, 0]
        confidence[:, 0] = expit(evidence[:, 0] @ self._best)
        still_going = (topics[:, 0] != NO_ISSUE) & self._several_seen
        for place in range(1, columns.shape[1]):
            chance = np.minimum(expit(evidence[:, place] @ self._further), confidence[:, place - 1])
            still_going &= (topics[:, place] != NO_ISSUE) & (chance >= FURTHER_ISSUE_THRESHOLD)
            issues[still_going, place] = topics[still_going, place]
            confidence[still_going, place] = chance[still_going]
        confidence[:, 0] = expit(evidence[:, 0] @ self._shown)
        return Predictions(issues, confidence)


def _leading_answers(scores: Floats) -> tuple[Indexes, Floats]:
    """The best columns, and for each: 1, its score, and its lead over those that follow it."""
    columns = best_columns(scores, 2 * MAX_PREDICTED_ISSUES)
    # The zero stands for a rival when the codebook has run out of them.
    ranked = np.pad(np.take_along_axis(scores, columns, axis=1), ((0, 0), (0, 1)))
    columns = columns[:, :MAX_PREDICTED_ISSUES]
    evidence = np.ones((*columns.shape, 3), np.float32)
    for place in range(columns.shape[1]):
        rivals = TEMPERATURE * logsumexp(ranked[:, place + 1 :] / TEMPERATURE, axis=1)
        evidence[:, place, 1] = ranked[:, place]
        evidence[:, place, 2] = ranked[:, place] - rivals
    return columns, evidence


def _fit_logistic(evidence: Floats, right: Mask, prior: tuple[float, ...]) -> NDArray[np.float64]:
    """The most probable weights. scikit-learn can shrink towards zero only, not to a prior."""
    inputs = evidence.reshape(-1, len(prior)).astype(np.float64)
    precision = np.diag(np.power(PRIOR_SPREAD, -2.0))
    weights = np.array(prior, np.float64)
    for _ in range(NEWTON_STEPS):
        chance = expit(inputs @ weights)
        gradient = inputs.T @ (chance - right.ravel()) + precision @ (weights - prior)
        step = np.linalg.solve((inputs.T * (chance * (1 - chance))) @ inputs + precision, gradient)
        weights -= step / max(1, np.abs(step).max())  # a full step can overshoot from afar
    return weights
