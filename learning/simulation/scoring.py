"""How good predictions are, given the true labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from learning.paper.learner import top_level
from learning.types import EMPTY, NO_ISSUE, Predictions, Topic


class Scores(NamedTuple):
    accuracy: float
    top_level_accuracy: float
    macro_f1: float


class AnswerKey:
    """A prediction is right when it is among the passage's issues, or "no issue" for none."""

    def __init__(self, topics: Sequence[Topic], labels: Sequence[Sequence[int]]) -> None:
        self._tops = top_level(topics)
        # The last column, at index NO_ISSUE, is that answer's.
        self._truth = np.zeros((len(labels), len(self._tops)), bool)
        self._top_truth = self._truth.copy()
        for row, label in enumerate(labels):
            answers = list(label) or [NO_ISSUE]
            self._truth[row, answers] = self._top_truth[row, self._tops[answers]] = True

    def score(self, predictions: Predictions) -> Scores:
        issues, truth = predictions.issues, self._truth
        rows, best = np.arange(len(truth)), issues[:, 0]
        given = np.zeros_like(truth)
        given[np.nonzero(issues != EMPTY)[0], issues[issues != EMPTY]] = True
        present = truth.any(axis=0)
        hits, sizes = (given & truth).sum(axis=0), given.sum(axis=0) + truth.sum(axis=0)
        return Scores(
            float(truth[rows, best].mean()),
            float(self._top_truth[rows, self._tops[best]].mean()),
            float((2 * hits[present] / sizes[present]).mean()),
        )
