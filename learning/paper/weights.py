"""The paper's term weights (Purpura et al. 2008, section 6.1)."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix


class TermWeights:
    """Equation 1: log(p(w|s) / p(w)), where that is positive. The pool gives p(w)."""

    def __init__(self, pool: csr_matrix, copies: NDArray[np.float64]) -> None:
        self._vocabulary = vocabulary(pool)
        self._totals = pool[:, self._vocabulary].T @ copies

    def weigh(self, counts: csr_matrix) -> csr_matrix:
        """A column for each word of the pool. Other words only lengthen their sentence."""
        lengths = np.asarray(counts.sum(axis=1), np.float64).ravel()
        weights = counts[:, self._vocabulary]
        in_sentence = weights.data / np.repeat(lengths, np.diff(weights.indptr))
        in_pool = self._totals[weights.indices] / self._totals.sum()
        weights.data = np.log(np.maximum(in_sentence / in_pool, 1)).astype(np.float32)
        weights.eliminate_zeros()
        return weights


def vocabulary(terms: csr_matrix) -> NDArray[np.integer]:
    """The columns in use; one idle column if there are none, as scikit-learn needs one."""
    return np.unique(terms.indices) if terms.nnz else np.zeros(1, np.intp)
