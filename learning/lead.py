"""The committee's lead member, whose scores are the predictions."""

import numpy as np
from scipy.special import softmax

from learning.prototypes import Prototypes
from learning.space import Points
from learning.svm import LeastSquaresSVM
from learning.types import Floats, Indexes, Mask

DESCRIPTION_WEIGHT = 3  # in labels: a description is typical of its issue, and a query is not
LIKENESS = 0.35
CUE = 0.4
GUESS_TEMPERATURE = 0.04


class Lead:
    """An SVM that corrects likeness to the descriptions, and learns from its own guesses.

    `training` ends with a description for each answer but the first, "no issue". `shares` and
    `targets` have a row for each example. `unlabelled` masks the pool, and `topics` are those
    described.
    """

    def __init__(
        self,
        training: Points,
        shares: Floats,
        targets: Floats,
        pool: Points,
        unlabelled: Mask,
        topics: Indexes,
    ) -> None:
        self._topics = topics
        labels = len(training) - (targets.shape[1] - 1)
        weights = np.ones(len(training), np.float32)
        weights[labels:] = DESCRIPTION_WEIGHT
        self._likeness = np.pad(LIKENESS * training.vectors[labels:].T, ((0, 0), (1, 0)))
        expected = self._expected(training)
        self._svm = LeastSquaresSVM(training, targets - expected, weights)

        first = self._svm_scores(pool)
        guesses = softmax(first / GUESS_TEMPERATURE, axis=1) * unlabelled[:, None]
        members = shares * weights[:, None]
        self._prototypes = Prototypes((training, members), (pool, guesses))
        self.pool_scores: Floats = first + self._prototypes.scores(pool)

        real = self._svm.held_out_rows < labels
        self.held_out_rows = rows = self._svm.held_out_rows[real]
        self.held_out_scores: Floats = (
            self._svm.held_out_scores[real]
            + expected[rows]
            + self._prototypes.scores(training.take(rows), leaving_out=members[rows])
        )

    def scores(self, points: Points) -> Floats:
        return self._svm_scores(points) + self._prototypes.scores(points)

    def _svm_scores(self, points: Points) -> Floats:
        return self._svm.scores(points) + self._expected(points)

    def _expected(self, points: Points) -> Floats:
        """Before any label: likeness to the descriptions, and the topics that cues point to."""
        expected = points.vectors @ self._likeness
        if points.prior is not None:
            cued = points.prior[:, self._topics]
            expected += CUE * np.column_stack([~cued.any(axis=1), cued])
        return expected
