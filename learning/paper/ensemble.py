"""The paper's three classifiers, at one level of the tree (Purpura et al. 2008, section 6.2)."""

import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from learning.paper.pairwise import PairwiseSVM
from learning.paper.weights import vocabulary
from learning.types import NO_ISSUE, Floats, Indexes

COST = 1.0  # C, for the SVM and for MaxEnt


class Ensemble:
    """Pairwise SVM, MaxEnt and naive Bayes. A sentence is an example of each of its answers."""

    def __init__(self, examples: csr_matrix, answers: Sequence[Collection[int]]) -> None:
        # Sorted by content, as the solvers' rounding depends on the order.
        entries = sorted(
            (answer, examples.indices[start:end].tolist(), examples.data[start:end].tobytes(), row)
            for row, (start, end) in enumerate(pairwise(examples.indptr))
            for answer in answers[row]
        )
        self._targets = np.array([entry[0] for entry in entries], np.intp)
        self.classes: Indexes = np.unique(self._targets) if entries else np.array([NO_ISSUE])
        self._vocabulary = vocabulary(examples)
        self._examples = examples[[entry[-1] for entry in entries]][:, self._vocabulary]
        self._maxent = None
        if len(self.classes) > 1:
            with _few_examples_expected():
                maxent = LogisticRegression(C=COST, solver="newton-cg", tol=1e-3)
                self._maxent = maxent.fit(self._examples, self._targets)

    def probabilities(self, terms: csr_matrix) -> Floats:
        """MaxEnt's, with a column for each of `classes`. Zeros while it has nothing to compare."""
        if self._maxent is None or not terms.shape[0]:
            return np.zeros((terms.shape[0], len(self.classes)), np.float32)
        return np.asarray(self._maxent.predict_proba(terms[:, self._vocabulary]), np.float32)

    def votes(self, terms: csr_matrix) -> Indexes:
        """A row for each member."""
        if self._maxent is None:
            return np.full((3, terms.shape[0]), self.classes[0])
        with _few_examples_expected():
            svm = PairwiseSVM(self._examples, self._targets, COST)
            bayes = MultinomialNB().fit(self._examples, self._targets)
        known = terms[:, self._vocabulary]
        return np.array([member.predict(known) for member in (svm, self._maxent, bayes)])


@contextmanager
def _few_examples_expected() -> Iterator[None]:
    """In early rounds most classes have one example, which scikit-learn takes for a mistake."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        yield
