"""Scales raw features by the pool's statistics, so that dot products are cosines."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack
from sklearn.utils.extmath import randomized_svd
from sklearn.utils.sparsefuncs_fast import inplace_csr_row_normalize_l2

from learning.features import Features
from learning.rows import spread
from learning.types import Floats

LATENT_DIMENSIONS = 128
# Lower than the usual 1, which lets function words drown a short sentence. There is no stop list,
# because "not" matters.
IDF_FLOOR = 0.1
# As if the pool had this many more rows at the origin, or a tiny pool would centre to nothing.
CENTRE_SHRINKAGE = 5
# "It would ruin them" is about whatever its neighbours are about. The share is less in a pool
# whose sentences have, on average, a lower cosine than COHERENT with their neighbours.
CONTEXT_SHARE, COHERENT = 0.6, 0.25


@dataclass(frozen=True)
class Points(Features):
    """Features whose rows have length one, or zero where there is nothing to go on."""

    vectors: Floats
    context: Floats  # no columns if the pool has no context


class Space:
    """Tf-idf for the terms; centring for the vectors.

    Without an encoder, the vectors come from latent semantic analysis of the pool
    (Deerwester et al. 1990), so the rest of the learner need not care.
    """

    def __init__(self, pool: Features, descriptions: Features) -> None:
        known = vstack([pool.terms, descriptions.terms], format="csr")
        frequency = np.bincount(known.indices, minlength=known.shape[1])
        rarity = np.log((1 + known.shape[0]) / (1 + frequency))
        self._idf = (IDF_FLOOR + rarity).astype(np.float32)
        self.lexical = pool.vectors is None or descriptions.vectors is None
        self._centre = self._context_centre = np.zeros(0, np.float32)
        self._context_share = 0.0
        if pool.vectors is None or self.lexical:
            self._vocabulary = np.flatnonzero(frequency)
            self._axes = _latent_axes(self._tfidf(known)[:, self._vocabulary])
            return
        self._centre = _centre_of(pool.vectors)
        if pool.context is not None and pool.context.any():
            self._context_centre = _centre_of(pool.context)
            sample = pool.take(spread(len(pool), 2_000))
            context = _centred(sample.context, self._context_centre, len(sample))
            total = np.vdot(_centred(sample.vectors, self._centre, len(sample)), context)
            coherence = total / max(context.any(axis=1).sum(), 1)
            self._context_share = CONTEXT_SHARE * float(np.clip(coherence / COHERENT, 0, 1))

    def place(self, features: Features) -> Points:
        terms = self._tfidf(features.terms)
        if self.lexical:
            vectors = to_unit_length(terms[:, self._vocabulary] @ self._axes)
        else:
            vectors = _centred(features.vectors, self._centre, len(features))
        context = _centred(features.context, self._context_centre, len(features))
        if self._context_share:
            vectors = to_unit_length(vectors + self._context_share * context)
        return Points(terms, vectors, context, features.prior)

    def _tfidf(self, counts: csr_matrix) -> csr_matrix:
        terms = csr_matrix(counts, dtype=np.float32, copy=True)
        terms.data = (1 + np.log(terms.data)) * self._idf[terms.indices]
        inplace_csr_row_normalize_l2(terms)
        return terms


def _latent_axes(terms: csr_matrix) -> Floats:
    if min(terms.shape) < 2:
        return np.ones((terms.shape[1], 1), np.float32)
    _, strengths, axes = randomized_svd(
        terms, min(LATENT_DIMENSIONS + 1, *terms.shape), n_iter=2, random_state=0
    )
    # The first axis is what all sentences share: dropping it centres them.
    return np.ascontiguousarray((axes[1:] * (strengths[1:, None] > 1e-3)).T, np.float32)


def _centre_of(rows: NDArray[np.floating]) -> Floats:
    count = np.count_nonzero(rows.any(axis=1)) + CENTRE_SHRINKAGE
    return np.asarray(rows.sum(axis=0, dtype=np.float64) / count, np.float32)


def _centred(rows: NDArray[np.floating] | None, centre: Floats, count: int) -> Floats:
    if rows is None or not len(centre):
        return np.zeros((count, len(centre)), np.float32)
    centred = rows.astype(np.float32)
    missing = ~centred.any(axis=1)
    centred -= centre
    centred[missing] = 0
    return to_unit_length(centred)


def to_unit_length(rows: Floats) -> Floats:
    rows /= np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-4)[:, None]
    return rows
