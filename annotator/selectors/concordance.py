"""Where each wording occurs. Wordings and comments are named by their row numbers."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from annotator.models import Docket
from annotator.models.dockets import ROW_BITS
from annotator.selectors.arrays import load_arrays

Rows = NDArray[np.int32]

NAME = "concordance"


def no_rows() -> Rows:
    return np.zeros(0, np.int32)


@dataclass(frozen=True, eq=False)
class Concordance:
    # The comment of every sentence, sorted by wording and then by comment.
    comments: Rows = field(default_factory=no_rows)
    # For each wording: in how many sentences, and in how many comments, it occurs.
    sentences: Rows = field(default_factory=no_rows)
    spread: Rows = field(default_factory=no_rows)
    # For each wording: the first comment in which it is body text. -1 for a greeting, a
    # signature, or text that has since been withdrawn; those are neither asked nor predicted.
    first: Rows = field(default_factory=no_rows)

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def body(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.first >= 0)

    @cached_property
    def _places(self) -> NDArray[np.int64]:
        wordings = np.repeat(np.arange(len(self), dtype=np.int64), self.sentences)
        return wordings << ROW_BITS | self.comments

    def count_in(self, wordings: ArrayLike, comments: ArrayLike) -> NDArray[np.intp]:
        """How often each wording occurs in the comment beside it."""
        places = np.asarray(wordings, np.int64) << ROW_BITS | np.asarray(comments, np.int64)
        start, end = np.searchsorted(self._places, np.stack([places, places + 1]))
        return np.asarray(end - start)

    @cached_property
    def wordings(self) -> Rows:
        """The wording of every sentence, in the order of `comments`."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.sentences)

    def span(self, wording: int, comment: int) -> slice:
        """Where in `comments` that comment's copies of the wording are."""
        place = wording << ROW_BITS | comment
        return slice(*np.searchsorted(self._places, [place, place + 1]).tolist())

    def first_places(self, wordings: list[int]) -> list[tuple[int, int]]:
        """Each wording that is still body text, with the first comment that has it."""
        return [(row, int(self.first[row])) for row in wordings if self.first[row] >= 0]

    def comments_with(self, wording: int) -> Rows:
        start, end = np.searchsorted(self._places, [wording << ROW_BITS, wording + 1 << ROW_BITS])
        return np.unique(self.comments[start:end])


def concordance_of(docket: Docket) -> Concordance:
    return load_arrays(docket, NAME, Concordance) or Concordance()
