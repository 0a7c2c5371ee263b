"""What the model last said of each wording."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from annotator.models import Codebook
from annotator.selectors.arrays import load_arrays


@dataclass(frozen=True, eq=False)
class Predicted:
    # Each distinct prediction once: issue ids, best first, padded with 0. All 0 is "no issue".
    answers: NDArray[np.int64] = field(default_factory=lambda: np.zeros((0, 1), np.int64))
    # For each wording: its row in `answers`, or -1; and the percent confidence in each issue.
    answer: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    percent: NDArray[np.uint8] = field(default_factory=lambda: np.zeros((0, 1), np.uint8))

    def within(self, issues: Iterable[int], hidden: Collection[int] = ()) -> "Predicted":
        """Without the `hidden` wordings, and those that name an issue no longer in use."""
        stale = np.flatnonzero(~np.isin(self.answers, [0, *issues]).all(axis=1))
        if not len(stale) and not hidden:
            return self
        answer = np.where(np.isin(self.answer, stale), -1, self.answer)
        answer[[row for row in hidden if row < len(answer)]] = -1
        return replace(self, answer=answer)

    def issues(self, answer: int) -> tuple[int, ...]:
        return tuple(issue for issue in self.answers[answer].tolist() if issue)


def predictions_name(codebook: Codebook) -> str:
    return f"predictions:{codebook.kind}"


def predictions_of(codebook: Codebook) -> Predicted:
    return load_arrays(codebook.docket, predictions_name(codebook), Predicted) or Predicted()
