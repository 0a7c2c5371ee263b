"""Fits a `MaxEnt` by L-BFGS, under a Gaussian prior."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from analysis.frames.classifiers import Bags, Choice, Floats, MaxEnt

PENALTY = 10.0
ITERATIONS = 80
# The parser's vectors say less about a sense than the words' do, so they are held tighter.
CONTEXT_SCALE = 0.3
MEANINGS = 4  # the word vectors that end a choice's vector
LEAST_WEIGHT = 0.003

Parameters = NDArray[np.float64]


class Case(NamedTuple):
    choice: Choice
    answer: int  # counts the choice's own classes
    weight: float


def fit_maxent(cases: Sequence[Case], traits: Bags, themes: Floats) -> MaxEnt:
    """A class's vector is the sum of its traits' vectors and a multiple of its theme.

    So a class with no cases of its own is still drawn to what its kin are, and to its own words.
    """
    options = Bags.join(case.choice.options for case in cases)
    vocabulary = np.unique(options.keys)
    features = options.matrix(vocabulary)
    kinship = normalize(traits.matrix(np.unique(traits.keys)))
    vectors = np.array([case.choice.vector for case in cases], np.float32)
    sizes = np.array([len(case.choice.classes) for case in cases])
    classes = np.concatenate([case.choice.classes for case in cases])
    owners = np.repeat(np.arange(len(cases)), sizes)
    starts = np.cumsum(sizes) - sizes
    answers = starts + np.array([case.answer for case in cases])
    importance = np.array([case.weight for case in cases])
    context = vectors.shape[1] - MEANINGS * themes.shape[1]
    scales = np.where(np.arange(vectors.shape[1]) < context, CONTEXT_SCALE, 1.0)

    def unpack(parameters: Parameters) -> tuple[Parameters, Floats]:
        weights, pulls, rest = np.split(parameters, [len(vocabulary), len(vocabulary) + MEANINGS])
        class_vectors = kinship @ rest.reshape(kinship.shape[1], -1) * scales
        class_vectors[:, context:] += np.kron(pulls, themes)
        return weights, class_vectors.astype(np.float32)

    def loss(parameters: Parameters) -> tuple[float, Parameters]:
        weights, class_vectors = unpack(parameters)
        scores = features @ weights + np.einsum("ij,ij->i", vectors[owners], class_vectors[classes])
        totals = np.logaddexp.reduceat(scores, starts)
        errors = np.exp(scores - totals[owners]) * importance[owners]
        errors[answers] -= importance
        slopes = csr_array((errors, (classes, owners)), (len(themes), len(cases))) @ vectors
        pulls = np.einsum(
            "ijk,ik->j", slopes[:, context:].reshape(len(themes), MEANINGS, -1), themes
        )
        slope = np.r_[features.T @ errors, pulls, (kinship.T @ slopes * scales).ravel()]
        cost = importance @ (totals - scores[answers]) + PENALTY / 2 * parameters @ parameters
        return cost, slope + PENALTY * parameters

    start = np.zeros(len(vocabulary) + MEANINGS + kinship.shape[1] * vectors.shape[1])
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS})
    weights, class_vectors = unpack(best.x)
    kept = np.abs(weights) >= LEAST_WEIGHT
    return MaxEnt(vocabulary[kept], weights[kept].astype(np.float32), class_vectors)
