"""What each answer typically looks like, with the unlabelled pool's help."""

from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np
from scipy.sparse import csr_matrix

from learning.space import Points, to_unit_length
from learning.types import Floats

VECTOR_WEIGHT, TERM_WEIGHT = 0.15, 0.5
LEAST_SHARE = 0.02  # dropping smaller shares keeps the sums sparse
NEIGHBOURS = 10
PULL = 2.0


def expand(descriptions: Points, pool: Points) -> Points:
    """Moves each description towards its nearest sentences: commenters use other words."""
    cosines = descriptions.vectors @ pool.vectors.T
    if len(pool) > NEIGHBOURS:
        least = np.partition(cosines, -NEIGHBOURS, axis=1)[:, [-NEIGHBOURS]]
        cosines[cosines < least] = 0
    # Form letters tie, so there can be more neighbours than were asked for.
    count = np.maximum(np.count_nonzero(cosines, axis=1, keepdims=True), NEIGHBOURS)
    pull = (PULL * np.maximum(cosines, 0) / count).astype(np.float32)
    vectors = to_unit_length(descriptions.vectors + pull @ pool.vectors)
    return replace(descriptions, vectors=vectors)


class Prototypes:
    """The centroid of each answer, in vectors and in terms (Rocchio's classifier).

    Each group is some sentences, and the share that each has in each answer.
    """

    def __init__(self, *groups: tuple[Points, Floats]) -> None:
        parts = [(_sparse_transpose(shares), points) for points, shares in groups]
        vectors = reduce(add, (shares @ points.vectors for shares, points in parts))
        terms = reduce(add, (shares @ points.terms for shares, points in parts))
        self._vocabulary = np.unique(terms.indices)
        self._vectors = _Centroids(vectors.T, VECTOR_WEIGHT)
        self._terms = _Centroids(terms[:, self._vocabulary].T.toarray(order="C"), TERM_WEIGHT)

    def scores(self, points: Points, leaving_out: Floats | None = None) -> Floats:
        """Weighted cosines with the centroids; without each sentence's own shares, if given."""
        scores = self._vectors.scores(points.vectors, leaving_out)
        scores += self._terms.scores(points.terms[:, self._vocabulary], leaving_out)
        return scores


class _Centroids:
    def __init__(self, sums: Floats, weight: float) -> None:
        self._sums = sums
        self._weight = weight
        self._squares = np.einsum("ij,ij->j", sums, sums)

    def scores(self, unit_rows: Floats | csr_matrix, own: Floats | None) -> Floats:
        products: Floats = unit_rows @ self._sums
        squares = self._squares
        if own is not None:
            own = own * (products != 0)  # a blank row added nothing
            squares = squares - 2 * own * products + own**2
            products -= own
        # Less than one whole sentence makes a faint centroid, not a unit one.
        products *= self._weight / np.sqrt(np.maximum(squares, 1))
        return products


def _sparse_transpose(shares: Floats) -> csr_matrix:
    kept = np.flatnonzero(shares >= LEAST_SHARE)
    rows, columns = np.divmod(kept, shares.shape[1])
    return csr_matrix((shares.ravel()[kept], (columns, rows)), shape=shares.shape[::-1])
