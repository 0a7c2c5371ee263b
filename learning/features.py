"""Raw features of sentences. They depend on no corpus, so shards can be stored and stacked."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
import Stemmer
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix, vstack

from learning.types import Floats, Indexes

TERM_COLUMNS = 2**20
NEIGHBOUR_OFFSETS = (-3, -2, -1, 1, 2, 3)
NEIGHBOUR_WEIGHTS = np.array([0.4, 0.6, 1, 1, 0.6, 0.4], np.float32)

WORD = re.compile(r"[^\W_]+")
_ASCII_GAPS = str.maketrans({code: " " for code in range(128) if not chr(code).isalnum()})


@dataclass(frozen=True)
class Features:
    """One row for each sentence. Without `vectors`, a learner works on the terms alone."""

    terms: csr_matrix
    vectors: NDArray[np.floating] | None = None
    context: NDArray[np.floating] | None = None
    prior: NDArray[np.floating] | None = None  # what is known of each topic before any label

    def __len__(self) -> int:
        return int(self.terms.shape[0])

    def take(self, rows: ArrayLike | slice) -> Self:
        """The rows at these indexes, or under this mask or slice."""
        if not isinstance(rows, slice):
            rows = np.asarray(rows)
            rows = np.flatnonzero(rows) if rows.dtype == bool else rows.astype(np.intp)
        return type(self)(
            self.terms[rows],
            None if self.vectors is None else self.vectors[rows],
            None if self.context is None else self.context[rows],
            None if self.prior is None else self.prior[rows],
        )

    def followed_by(self, other: Self) -> Self:
        """A block that either lacks is left out."""
        mine, theirs = ((part.vectors, part.context, part.prior) for part in (self, other))
        pairs = zip(mine, theirs, strict=True)
        blocks = (None if a is None or b is None else np.vstack([a, b]) for a, b in pairs)
        return type(self)(vstack([self.terms, other.terms], format="csr"), *blocks)


class _StemColumns(dict[str, int]):
    """The column of each word, stemmed and hashed on first sight only."""

    def __init__(self) -> None:
        self._stemmer = Stemmer.Stemmer("porter", 0)

    def __missing__(self, word: str) -> int:
        self[word] = column = zlib.crc32(self._stemmer.stemWord(word).encode()) % TERM_COLUMNS
        return column


def count_terms(texts: Sequence[str]) -> csr_matrix:
    """Counts of lower-cased Porter stems, hashed into `TERM_COLUMNS` columns."""
    column_of = _StemColumns().__getitem__
    columns, ends = list[int](), [0]
    for text in texts:
        lower = text.lower()
        # The same words, found in a third of the time.
        words = lower.translate(_ASCII_GAPS).split() if lower.isascii() else WORD.findall(lower)
        columns.extend(map(column_of, words))
        ends.append(len(columns))
    counts = csr_matrix(
        (np.ones(len(columns), np.float32), np.array(columns, np.int32), ends),
        shape=(len(texts), TERM_COLUMNS),
    )
    counts.sum_duplicates()
    return counts


def checksums(terms: csr_matrix) -> list[int]:
    """A number for each row that is the same wherever the same words occur."""
    columns, counts = terms.indices.astype(np.int32), terms.data.astype(np.float32)
    return [
        zlib.crc32(columns[start:end].tobytes() + counts[start:end].tobytes())
        for start, end in pairwise(terms.indptr.tolist())
    ]


def context_vectors(vectors: NDArray[np.floating], neighbours: Indexes) -> Floats:
    """The weighted mean of each sentence's neighbours, or zeros if it has none.

    `neighbours` has a column for each of `NEIGHBOUR_OFFSETS`: a row of `vectors`, or -1.
    """
    present = neighbours >= 0
    weights = present * NEIGHBOUR_WEIGHTS
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), NEIGHBOUR_WEIGHTS.min())
    # `vectors` may map a whole docket's file: read only the rows that are needed.
    needed, columns = np.unique(neighbours[present], return_inverse=True)
    mixing = csr_matrix(
        (weights[present], (np.nonzero(present)[0], columns)), shape=(len(neighbours), len(needed))
    )
    return np.asarray(mixing @ vectors[needed].astype(np.float32), np.float32)
