"""The two members that are there to disagree with the lead. Their scores are logits."""

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import softmax

from learning.space import Points
from learning.types import Floats

MAXENT_PENALTY = 1 / 30
MAXENT_STEPS = 8
SMOOTHING = 0.03


class MaxEnt:
    """Multinomial logistic regression on the vectors (Berger et al. 1996).

    A vote needs no converged optimum, and L-BFGS would take most of a round. So this takes a few
    accelerated steps, scaled by a fixed stand-in for the Hessian in the manner of Böhning (1992).
    """

    def __init__(self, examples: Points, shares: Floats) -> None:
        vectors = examples.vectors
        curvature = 0.1 * (vectors.T @ vectors)
        curvature[np.diag_indices_from(curvature)] += 2 * MAXENT_PENALTY
        scaling = np.linalg.inv(curvature)
        weights = ahead = np.zeros((vectors.shape[1], shares.shape[1]), np.float32)
        for step in range(MAXENT_STEPS):
            errors = softmax(vectors @ ahead, axis=1) - shares
            moved = ahead - scaling @ (vectors.T @ errors + MAXENT_PENALTY * ahead)
            weights, ahead = moved, moved + step / (step + 3) * (moved - weights)
        self._weights = weights

    def scores(self, points: Points) -> Floats:
        return points.vectors @ self._weights


class NaiveBayes:
    """Multinomial naive Bayes on tf-idf (Rennie et al. 2003).

    Unlike scikit-learn's, it takes examples that are shared between several classes.
    """

    def __init__(self, examples: Points, shares: Floats) -> None:
        self._vocabulary = np.unique(examples.terms.indices)
        counts = (examples.terms[:, self._vocabulary].T @ csr_matrix(shares)).toarray() + SMOOTHING
        self._log_likelihoods = np.log(counts / counts.sum(axis=0))
        self._log_priors = np.log(shares.sum(axis=0) + SMOOTHING)

    def scores(self, points: Points) -> Floats:
        evidence = points.terms[:, self._vocabulary] @ self._log_likelihoods
        return np.asarray(evidence + self._log_priors, np.float32)
