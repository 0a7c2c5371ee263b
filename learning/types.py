"""What goes into a learner and what comes out. Light enough for the web process to import."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

NO_ISSUE = -1
EMPTY = -2

ROUND_SIZE = 10
MAX_SUGGESTIONS = 5
MAX_PREDICTED_ISSUES = 3

Floats = NDArray[np.float32]
Indexes = NDArray[np.integer]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Topic:
    """A node of the codebook. `parent` is an index into the same list of topics."""

    name: str
    definition: str = ""
    parent: int | None = None


@dataclass(frozen=True)
class Pick:
    """A pool sentence worth labelling, and why."""

    row: int
    disagreement: int  # the paper's score: 1 (the committee agrees) to 7
    influence: int  # other pool sentences near enough to be affected by the answer
    suggestions: tuple[int, ...]  # topic indexes, best first; never NO_ISSUE


@dataclass(frozen=True)
class Predictions:
    """One row for each sentence, `MAX_PREDICTED_ISSUES` wide.

    Column 0 is the best answer: a topic index or NO_ISSUE. The others are further issues that
    the sentence is predicted to have, or EMPTY (with confidence 0).
    """

    issues: NDArray[np.int16]
    confidence: Floats  # the probability that each is right
