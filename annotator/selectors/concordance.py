"""Where each wording occurs. Wordings and comments are named by their row numbers."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from annotator.models import Docket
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

    def count_in(self, wordings: ArrayLike, comments: ArrayLike) -> NDArray[np.intp]:
        """How often each wording occurs in the comment beside it."""
        wordings, comments = np.asarray(wordings, np.intp), np.asarray(comments, np.intp)
        known = wordings < len(self)
        counts = np.zeros(len(wordings), np.intp)
        first, after = (self._place(wordings[known], comments[known] + n) for n in (0, 1))
        counts[known] = after - first
        return counts

    def _place(self, wordings: NDArray[np.intp], comments: NDArray[np.intp]) -> NDArray[np.int64]:
        """A binary search among each wording's comments, all at once."""
        high = self.ends[wordings]
        low = high - self.sentences[wordings]
        while (open_ := low < high).any():
            middle = (low + high) // 2
            before = open_ & (self.comments.take(middle, mode="clip") < comments)
            low, high = np.where(before, middle + 1, low), np.where(open_ & ~before, middle, high)
        return low

    @cached_property
    def ends(self) -> NDArray[np.int64]:
        """Where in `comments` each wording's sentences end."""
        return np.cumsum(self.sentences, dtype=np.int64)

    def most_copied(self, wordings: NDArray[np.intp], count: int) -> NDArray[np.intp]:
        """Places in `wordings`."""
        return largest_first(self.spread[wordings])[:count]

    def comments_having(self, wordings: NDArray[np.bool_]) -> Rows:
        """The comment of every sentence whose wording is marked."""
        return self.comments[np.repeat(wordings, self.sentences)]

    def span(self, wording: int, comment: int | None = None) -> slice:
        """Where in `comments` the wording's sentences are: all, or those of one comment."""
        if wording >= len(self):
            return slice(0, 0)
        end = int(self.ends[wording])
        start = end - int(self.sentences[wording])
        if comment is None:
            return slice(start, end)
        bounds = np.searchsorted(
            self.comments[start:end], np.array([comment, comment + 1], np.int32)
        )
        return slice(*(start + bounds).tolist())

    def first_places(self, wordings: list[int]) -> list[tuple[int, int]]:
        """Each wording that is still body text, with the first comment that has it."""
        return [(row, int(self.first[row])) for row in wordings if self.first[row] >= 0]

    def comments_with(self, wording: int) -> Rows:
        return np.unique(self.comments[self.span(wording)])


def largest_first(counts: NDArray[np.integer]) -> NDArray[np.intp]:
    """A stable order of counts from 1 up. Most wordings occur once, and need no sorting."""
    several = np.flatnonzero(counts > 1)
    ranked = several[np.argsort(-counts[several], kind="stable")]
    return np.concatenate([ranked, np.flatnonzero(counts <= 1)])


def concordance_of(docket: Docket) -> Concordance:
    return load_arrays(docket, NAME, Concordance) or Concordance()
