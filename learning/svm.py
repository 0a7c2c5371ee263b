"""The kernel machine inside the committee's lead member."""

import numpy as np
from scipy.linalg import blas, cholesky, lapack
from scipy.sparse import csr_matrix
from sklearn.utils.extmath import safe_sparse_dot
from threadpoolctl import ThreadpoolController

from learning.rows import blocks, spread
from learning.space import Points
from learning.types import Floats

VECTOR_WEIGHT, TERM_WEIGHT, CONTEXT_WEIGHT = 0.65, 0.25, 0.15
SHARPNESS = 1.2
RIDGE = 0.5

EXACT_LIMIT = 3_000
LANDMARKS = 768
COMMON_TERMS = 768

_THREAD_POOLS = ThreadpoolController()


class LeastSquaresSVM:
    """Kernel ridge regression on class targets (Suykens and Vandewalle 1999).

    The kernel is Gaussian in the vectors and linear in the terms and the context. The linear
    parts fold into plain weights, so scoring compares a sentence with `_landmarks` only.

    `held_out_scores` are the leave-one-out scores of the examples `held_out_rows`.
    """

    def __init__(self, examples: Points, targets: Floats, weights: Floats) -> None:
        self._vocabulary = np.unique(examples.terms.indices)
        self.held_out_rows = spread(len(examples), EXACT_LIMIT)
        compact = Points(examples.terms[:, self._vocabulary], examples.vectors, examples.context)
        solve = self._solve_exactly if len(examples) <= EXACT_LIMIT else self._solve_by_nystroem
        self.held_out_scores = targets[self.held_out_rows] - solve(compact, targets, weights)

    def scores(self, points: Points) -> Floats:
        scores: Floats = points.terms[:, self._vocabulary] @ self._term_weights
        for block in blocks(len(points)):
            scores[block] += self._gaussian(points.vectors[block]) @ self._landmark_weights
            if len(self._context_weights):
                scores[block] += points.context[block] @ self._context_weights
        return scores

    def _gaussian(self, vectors: Floats) -> Floats:
        kernel = vectors @ (SHARPNESS * self._landmarks).T
        kernel += np.float32(np.log(VECTOR_WEIGHT) - SHARPNESS)
        return np.exp(kernel, out=kernel)

    def _solve_exactly(self, examples: Points, targets: Floats, weights: Floats) -> Floats:
        """Solves the dual problem. Returns the leave-one-out residuals."""
        terms, context = examples.terms, examples.context
        self._landmarks = examples.vectors
        kernel = self._gaussian(examples.vectors)
        if terms.nnz:
            kernel += safe_sparse_dot(TERM_WEIGHT * terms, terms.T, dense_output=True)
        kernel += CONTEXT_WEIGHT * (context @ context.T)
        root = _inverse_root(kernel, RIDGE / weights)
        dual = root.T @ (root @ targets)
        self._landmark_weights = dual
        self._term_weights = TERM_WEIGHT * (terms.T @ dual)
        self._context_weights = CONTEXT_WEIGHT * (context.T @ dual)
        return np.asarray(dual / np.einsum("ij,ij->j", root, root)[:, None], np.float32)

    def _solve_by_nystroem(self, examples: Points, targets: Floats, weights: Floats) -> Floats:
        """Solves the primal problem, in time linear in the examples (Williams and Seeger 2001).

        Returns leave-one-out residuals, which leave the rare terms out of account.
        """
        self._landmarks = examples.vectors[spread(len(examples), LANDMARKS)]
        whitening = _inverse_root(self._gaussian(self._landmarks), 1e-2)
        count = len(self._landmarks)
        dense = np.empty((len(examples), count + examples.context.shape[1]), np.float32)
        for block in blocks(len(examples)):
            kernel = self._gaussian(examples.vectors[block])
            dense[block, :count] = blas.strmm(1, whitening, kernel.T, lower=1, overwrite_b=1).T
            dense[block, count:] = CONTEXT_WEIGHT**0.5 * examples.context[block]
        scale = np.sqrt(weights)[:, None]
        dense *= scale
        targets = scale * targets
        terms = examples.terms.multiply(TERM_WEIGHT**0.5 * scale).tocsr()
        columns = np.argsort(-np.bincount(terms.indices), kind="stable")[:COMMON_TERMS]
        common = terms[:, columns]

        root = _inverse_root(_gram(dense, common), RIDGE)
        solution = root.T @ (root @ np.vstack([dense.T @ targets, common.T @ targets]))
        dense_weights, common_weights = np.split(solution, [dense.shape[1]])
        residuals = targets - dense @ dense_weights - common @ common_weights

        # Rare terms seldom meet, so each can be fitted alone to what is left.
        energy = np.bincount(terms.indices, terms.data**2).astype(np.float32)
        term_weights = (terms.T @ residuals) / (energy + RIDGE)[:, None]
        term_weights[columns] = common_weights
        self._landmark_weights = whitening.T @ dense_weights[:count]
        self._term_weights = TERM_WEIGHT**0.5 * term_weights
        self._context_weights = CONTEXT_WEIGHT**0.5 * dense_weights[count:]

        rows = self.held_out_rows
        sample = np.hstack([dense[rows], common[rows].toarray()])
        projected = blas.strmm(1, root, sample.T, lower=1, overwrite_b=1)
        leverage = np.einsum("ij,ij->j", projected, projected)
        return np.asarray(residuals[rows] / scale[rows] / (1 - leverage)[:, None], np.float32)


def _gram(dense: Floats, sparse: csr_matrix) -> Floats:
    """XᵀX, where X is the two side by side."""
    # Summed in single precision, thousands of near-copies leave an error larger than the ridge.
    sparse = sparse.astype(np.float64)
    square = np.zeros((dense.shape[1], dense.shape[1]))
    cross = np.zeros((sparse.shape[1], dense.shape[1]))
    for block in blocks(len(dense)):
        square += dense[block].T @ dense[block]
        cross += sparse[block].T @ dense[block]
    return np.block([[square, cross.T], [cross, (sparse.T @ sparse).toarray()]]).astype(np.float32)


def _inverse_root(gram: Floats, ridge: Floats | float) -> Floats:
    """The lower triangle R for which RᵀR inverts `gram` + ridge·I. Overwrites `gram`."""
    if not len(gram):
        return gram
    gram[np.diag_indices_from(gram)] += ridge
    # SciPy and NumPy each bring a BLAS, and the idle threads of one spin against the other's.
    with _THREAD_POOLS.limit(limits=1, user_api="blas"):
        factor = cholesky(gram.T, lower=True, overwrite_a=True, check_finite=False)
        return np.asarray(lapack.strtri(factor, lower=1, overwrite_c=1)[0])
