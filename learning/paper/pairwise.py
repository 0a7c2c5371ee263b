"""A linear SVM for each pair of classes, and their vote (Purpura et al. 2008, section 6.2)."""

import numpy as np
from scipy.sparse import csr_matrix, issparse
from sklearn.svm import SVC
from sklearn.utils.extmath import safe_sparse_dot

from learning.rows import blocks
from learning.types import Floats, Indexes

GRAM_LIMIT = 5_000  # above this the Gram matrix takes too much memory
BLOCK = 256


class PairwiseSVM:
    """LIBSVM trains the pairs. Its own voting takes a sentence at a time, which is too slow."""

    def __init__(self, examples: csr_matrix, classes: Indexes, cost: float) -> None:
        if len(classes) <= GRAM_LIMIT:
            gram = safe_sparse_dot(examples, examples.T, dense_output=True)
            svm = SVC(C=cost, kernel="precomputed").fit(gram, classes)
        else:
            svm = SVC(C=cost, kernel="linear").fit(examples, classes)
        self._classes: Indexes = svm.classes_
        self._support = examples[svm.support_]
        self._ends = np.r_[0, np.cumsum(svm.n_support_)]
        dual = svm.dual_coef_.toarray() if issparse(svm.dual_coef_) else svm.dual_coef_
        # With two classes, scikit-learn flips LIBSVM's signs.
        sign = -1 if len(self._classes) == 2 else 1
        self._dual = np.asarray(sign * dual, np.float32)
        sizes = np.arange(len(self._classes) - 1, 1, -1)
        intercepts = np.asarray(sign * svm.intercept_, np.float32)
        self._intercepts = np.split(intercepts[:, None], np.cumsum(sizes))

    def predict(self, terms: csr_matrix) -> Indexes:
        """The class that wins the most pairs; the lowest, in a tie."""
        winners = [
            self._vote(self._support @ terms[block].T.toarray(order="C"))
            for block in blocks(terms.shape[0], BLOCK)
        ]
        return np.asarray(self._classes[np.concatenate(winners)])

    def _vote(self, kernel: Floats) -> Indexes:
        count, sentences = len(self._classes), kernel.shape[1]
        # What each class's support vectors add to its contest with each other class.
        sides = np.empty((count, count - 1, sentences), np.float32)
        for own in range(count):
            span = slice(self._ends[own], self._ends[own + 1])
            np.dot(self._dual[:, span], kernel[span], out=sides[own])
        votes = np.zeros((count, sentences), np.int16)
        for own, intercepts in enumerate(self._intercepts):
            wins = sides[own, own:] + sides[own + 1 :, own] > -intercepts
            votes[own] += wins.sum(axis=0, dtype=np.int16)
            votes[own + 1 :] += ~wins
        return np.asarray(votes.argmax(axis=0))
