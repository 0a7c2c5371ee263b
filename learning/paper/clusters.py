"""Clusters around seed sentences, and their influence (Purpura et al. 2008, section 5)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import safe_sparse_dot

from learning.rows import blocks
from learning.types import Indexes, Mask

MIN_COSINE = 0.4  # the paper's distance d is 1 minus this
BLOCK = 256


class Clusters:
    """A seed's cluster is itself and the available sentences near it. Clusters may overlap."""

    def __init__(self, pool: csr_matrix, copies: NDArray[np.float64]) -> None:
        self._units = normalize(pool) if pool.shape[0] else pool
        self._copies = copies
        # Sizes in the whole pool, kept between rounds: comparing every pair takes seconds.
        self._whole = np.full(len(copies), np.nan)

    def members(self, seeds: Indexes, available: Mask) -> Iterator[Indexes]:
        """The cluster of each seed in turn."""
        rows = np.flatnonzero(available)
        for near in self._near(seeds, rows):
            yield from (rows[mask] for mask in near)

    def influence(self, seeds: Indexes, available: Mask) -> NDArray[np.float64]:
        """The size of each seed's cluster, where every copy of a sentence counts."""
        if 2 * available.sum() <= len(available):
            return self._sizes(seeds, np.flatnonzero(available))
        new = seeds[np.isnan(self._whole[seeds])]
        self._whole[new] = self._sizes(new, np.arange(len(available)))
        return np.asarray(self._whole[seeds] - self._sizes(seeds, np.flatnonzero(~available)))

    def _sizes(self, seeds: Indexes, rows: Indexes) -> NDArray[np.float64]:
        copies = self._copies[rows]
        return np.concatenate([near @ copies for near in self._near(seeds, rows)])

    def _near(self, seeds: Indexes, rows: Indexes) -> Iterator[Mask]:
        others = self._units[rows].T.tocsr()
        for block in blocks(len(seeds), BLOCK):
            cosines = safe_sparse_dot(self._units[seeds[block]], others, dense_output=True)
            # A sentence with no words has no cosine, even with itself.
            yield (cosines >= MIN_COSINE) | (seeds[block, None] == rows)
