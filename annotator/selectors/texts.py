"""A docket's distinct texts and their claims, as arrays. A text is named by its tree's row."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from annotator.models import Codebook, Docket
from annotator.selectors.arrays import load_arrays
from annotator.selectors.concordance import Concordance, Rows, no_rows

TEXTS, CLAIMS = "texts", "claims"


@dataclass(frozen=True, eq=False)
class Texts:
    # For each comment: its text, or -1 if it has none; and its sender's `Commenter`.
    text: Rows = field(default_factory=no_rows)
    sender: Rows = field(default_factory=no_rows)

    @cached_property
    def copies(self) -> NDArray[np.intp]:
        return np.bincount(self.text[self.text >= 0])

    @cached_property
    def first(self) -> NDArray[np.intp]:
        """For each text, the first comment that has it."""
        first, comments = np.zeros(len(self.copies), np.intp), np.flatnonzero(self.text >= 0)[::-1]
        first[self.text[comments]] = comments
        return first


@dataclass(frozen=True, eq=False)
class Claims:
    """The roots of every tree, text by text."""

    wording: Rows = field(default_factory=no_rows)
    text: Rows = field(default_factory=no_rows)
    # The probability of each of CLAIM_STANCES, before any label.
    prior: NDArray[np.float16] = field(default_factory=lambda: np.zeros((0, 4), np.float16))

    @cached_property
    def wordings(self) -> NDArray[np.intp]:
        return np.unique(self.wording).astype(np.intp)


def texts_of(docket: Docket) -> Texts:
    return load_arrays(docket, TEXTS, Texts) or Texts()


def claims_of(docket: Docket) -> Claims:
    return load_arrays(docket, CLAIMS, Claims) or Claims()


def askable(codebook: Codebook, concordance: Concordance) -> NDArray[np.intp]:
    """The wordings that a codebook is about: for stance, only main claims."""
    if codebook.kind != Codebook.Kind.STANCE:
        return concordance.body
    claims = claims_of(codebook.docket).wordings
    return claims[concordance.first[claims] >= 0]
