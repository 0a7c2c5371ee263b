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

# A curve weighs 1, an answer's score above TYPICAL_SCORE, and its lead over the next answers.
TYPICAL_SCORE = 0.8
CLEAR_LEAD = 0.15  # beyond it, a longer lead tells less and less
BEST_PRIOR = (-0.2, 1.05, 7.2)
FURTHER_PRIOR = (-0.3, 3.2, 2.2)
FURTHER_PRIOR_SHARE = 0.3  # of labels with several issues, where that prior was measured
FURTHER_FLATTERY = 0.3  # in log-odds: disputed sentences more often have several issues
# How far from the prior the picked labels may pull a curve, and then a random sample.
LABEL_SPREAD = (0.25, 0.6, 1.2)
SAMPLE_SPREAD = (0.45, 1.0, 2.0)
NEWTON_STEPS = 25

Curve = NDArray[np.float64]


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

    def __init__(self, scores: Floats, marks: Mask, topics: Indexes, lexical: bool) -> None:
        self._topics = topics
        columns, evidence = _leading_answers(scores)
        right = np.take_along_axis(marks, columns, axis=1)
        count, several = len(marks), int((marks.sum(axis=1) > 1).sum())

        # Measured, in log-odds: the first picks are typical sentences, easier than the rest.
        flattery = 70 / (count + 25)
        prior = np.array(BEST_PRIOR)
        best = _fit_logistic(evidence[:, :1], right[:, :1], prior, LABEL_SPREAD, flattery)
        if lexical:  # shared words promise more than they keep, until labels test them
            best[0] -= 80 / (count + 100)

        rarity = np.log(max(several, 1) / (count + 1) / FURTHER_PRIOR_SHARE)
        prior = np.add(FURTHER_PRIOR, (rarity, 0, 0))
        further = _fit_logistic(
            evidence[:, 1:], right[:, 1:], prior, LABEL_SPREAD, FURTHER_FLATTERY
        )
        self._several_seen = bool(several)
        self._deciding = self._shown = (best, further)

    def refitted(self, scores: Floats, labels: Sequence[Sequence[int]]) -> Self:
        """The same answers, with confidences that also fit this random sample."""
        columns, evidence = _leading_answers(scores)
        answers = zip(self._topics[columns].tolist(), labels, strict=True)
        right = np.array(
            [np.isin(row, label if len(label) else NO_ISSUE) for row, label in answers]
        )
        best, further = self._deciding
        refitted = copy(self)
        refitted._shown = (
            _fit_logistic(evidence[:, :1], right[:, :1], best, SAMPLE_SPREAD),
            _fit_logistic(evidence[:, 1:], right[:, 1:], further, SAMPLE_SPREAD),
        )
        return refitted

    def predict(self, scores: Floats) -> Predictions:
        columns, evidence = _leading_answers(scores)
        topics = self._topics[columns]
        likely = _chances(evidence, *self._deciding) >= FURTHER_ISSUE_THRESHOLD
        given = np.logical_and.accumulate(likely & (topics != NO_ISSUE), axis=1)
        given &= self._several_seen
        given[:, 0] = True
        issues = np.full((len(scores), MAX_PREDICTED_ISSUES), EMPTY, np.int16)
        confidence = np.zeros(issues.shape, np.float32)
        issues[:, : topics.shape[1]] = np.where(given, topics, EMPTY)
        confidence[:, : topics.shape[1]] = given * _chances(evidence, *self._shown)
        return Predictions(issues, confidence)


def _chances(evidence: Floats, best: Curve, further: Curve) -> NDArray[np.float64]:
    """The probability of each leading answer; never more than that of the one before."""
    log_odds = np.hstack([evidence[:, :1] @ best, evidence[:, 1:] @ further])
    return np.asarray(np.minimum.accumulate(expit(log_odds), axis=1))


def _leading_answers(scores: Floats) -> tuple[Indexes, Floats]:
    """The best columns, and for each: 1, its score, and its lead over those that follow it."""
    columns = best_columns(scores, 2 * MAX_PREDICTED_ISSUES)
    # The zero stands for a rival when the codebook has run out of them.
    ranked = np.pad(np.take_along_axis(scores, columns, axis=1), ((0, 0), (0, 1)))
    columns = columns[:, :MAX_PREDICTED_ISSUES]
    evidence = np.ones((*columns.shape, 3), np.float32)
    for place in range(columns.shape[1]):
        rivals = TEMPERATURE * logsumexp(ranked[:, place + 1 :] / TEMPERATURE, axis=1)
        evidence[:, place, 1] = ranked[:, place] - TYPICAL_SCORE
        evidence[:, place, 2] = CLEAR_LEAD * np.arcsinh((ranked[:, place] - rivals) / CLEAR_LEAD)
    return columns, evidence


def _fit_logistic(
    evidence: Floats, right: Mask, prior: Curve, spread: tuple[float, ...], offset: float = 0
) -> Curve:
    """The most probable weights. scikit-learn can shrink towards zero only, not to a prior."""
    inputs = evidence.reshape(-1, len(prior)).astype(np.float64)
    precision = np.diag(np.power(spread, -2.0))
    weights = prior.copy()
    for _ in range(NEWTON_STEPS):
        chance = expit(inputs @ weights + offset)
        gradient = inputs.T @ (chance - right.ravel()) + precision @ (weights - prior)
        step = np.linalg.solve((inputs.T * (chance * (1 - chance))) @ inputs + precision, gradient)
        weights -= step / max(1, np.abs(step).max())  # a full step can overshoot from afar
    return weights
