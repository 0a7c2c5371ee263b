import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge

from learning import svm
from learning.features import Features
from learning.space import Space
from tests.learning.toy_docket import leaf_labels, sentences


def training_set(count):
    labels = leaf_labels(count)
    plain = sentences(labels, blur=1.5)
    features = Features(plain.terms, plain.vectors, sentences(labels, seed=1, blur=3).vectors)
    return Space(features, plain).place(features), np.eye(7, dtype=np.float32)[np.ravel(labels)]


def fit(points, targets):
    """Examples of the first class weigh three times as much as the others."""
    return svm.LeastSquaresSVM(points, targets, 1 + 2 * targets[:, 1])


def test_scores_are_those_of_kernel_ridge_regression():
    points, targets = training_set(60)
    kernel = (
        svm.VECTOR_WEIGHT * np.exp(svm.SHARPNESS * (points.vectors @ points.vectors.T - 1))
        + svm.TERM_WEIGHT * (points.terms @ points.terms.T).toarray()
        + svm.CONTEXT_WEIGHT * points.context @ points.context.T
    )
    reference = KernelRidge(svm.RIDGE, kernel="precomputed")
    reference.fit(kernel[:40, :40], targets[:40], sample_weight=1 + 2 * targets[:40, 1])
    scores = fit(points.take(slice(40)), targets[:40]).scores(points)
    np.testing.assert_allclose(scores, reference.predict(kernel[:, :40]), atol=1e-4)


@pytest.mark.parametrize(("limit", "tolerance"), [(100, 1e-4), (10, 0.02)])
def test_held_out_scores_are_those_of_a_model_without_the_example(monkeypatch, limit, tolerance):
    monkeypatch.setattr(svm, "EXACT_LIMIT", limit)
    points, targets = training_set(200 if limit == 10 else 30)
    model = fit(points, targets)
    for row, held_out in zip(model.held_out_rows[:3], model.held_out_scores, strict=False):
        others = np.arange(len(points)) != row
        without = fit(points.take(others), targets[others])
        np.testing.assert_allclose(held_out, without.scores(points.take([row]))[0], atol=tolerance)


def test_the_approximation_for_many_labels_stays_close_to_the_exact_model(monkeypatch):
    points, targets = training_set(600)
    examples, unseen = points.take(slice(500)), points.take(slice(500, None))
    exact = fit(examples, targets[:500]).scores(unseen)
    for name, value in {"EXACT_LIMIT": 100, "LANDMARKS": 100, "COMMON_TERMS": 25}.items():
        monkeypatch.setattr(svm, name, value)
    approximate = fit(examples, targets[:500]).scores(unseen)
    assert 0 < np.abs(exact - approximate).mean() < 0.02


def test_thousands_of_identical_examples_can_be_fitted():
    points, targets = training_set(5)
    rows = np.arange(50_000) % 2
    model = fit(points.take(rows), targets[rows])
    np.testing.assert_allclose(model.scores(points.take([0, 1])), targets[:2], atol=0.02)
