"""What every strategy must do, with an encoder and without."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from learning.features import Features, count_terms
from learning.methods import METHODS, PAPER_METHODS
from learning.types import EMPTY, NO_ISSUE, Topic
from tests.learning.toy_docket import (
    BIRDS,
    ECONOMY,
    FISH,
    JOBS,
    NOISE,
    TOPICS,
    WILDLIFE,
    Docket,
    leaf_labels,
    rank_all,
)

DEFAULTS = [
    Docket(method, lexical)
    for method in METHODS
    for lexical in (False, True)
    if method not in PAPER_METHODS
]


def name(docket):
    return docket.method + "-lexical" * docket.lexical


# The paper reads no descriptions, and gives a sentence one issue.
beyond_the_paper = pytest.mark.parametrize("docket", DEFAULTS, ids=name)


@pytest.fixture(params=[*DEFAULTS, *map(Docket, PAPER_METHODS)], ids=name)
def docket(request):
    return request.param


@st.composite
def situations(draw):
    """Any tree, labels and pool, down to none of each."""
    size = draw(st.integers(0, 7))
    parents = [draw(st.sampled_from([None, *range(index)])) for index in range(size)]
    label = st.lists(st.integers(0, size - 1), max_size=3) if size else st.just([])
    return (
        [Topic(f"Topic {index}", parent=parent) for index, parent in enumerate(parents)],
        draw(st.lists(label, max_size=12)),
        draw(st.lists(st.tuples(label, st.booleans(), st.integers(1, 10**6)), max_size=20)),
    )


def assert_same_predictions(first, second, tolerance=0):
    np.testing.assert_array_equal(first.issues, second.issues)
    np.testing.assert_allclose(first.confidence, second.confidence, rtol=0, atol=tolerance)


@pytest.mark.filterwarnings("error")
@settings(
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(situation=situations(), count=st.integers(0, 25))
def test_picks_and_predictions_are_well_formed_in_any_state(docket, situation, count):
    topics, labels, rows = situation
    pool = docket.sentences([label for label, _, _ in rows])
    available = np.array([free for _, free, _ in rows], bool)
    model = docket.fit(pool, labels, topics, np.array([weight for _, _, weight in rows]))

    picks = model.rank(count, available, np.flatnonzero(~available)[:2], seed=0)
    assert len({pick.row for pick in picks}) == len(picks) == min(count, available.sum())
    for pick in picks:
        assert available[pick.row]
        assert 1 <= pick.disagreement <= 7
        assert 0 <= pick.influence < len(pool)
        assert len(set(pick.suggestions)) == len(pick.suggestions) <= 5
        assert set(pick.suggestions) <= set(range(len(topics)))

    predictions = model.predict(pool)
    assert predictions.issues.shape == predictions.confidence.shape == (len(pool), 3)
    assert (predictions.issues.dtype, predictions.confidence.dtype) == (np.int16, np.float32)
    assert ((predictions.confidence >= 0) & (predictions.confidence <= 1)).all()
    for best, *others in predictions.issues.tolist():
        further = [issue for issue in others if issue != EMPTY]
        assert NO_ISSUE <= best < len(topics)
        assert len({best, *further}) == 1 + len(further)
        assert not further or NO_ISSUE not in (best, *further)


@beyond_the_paper
def test_descriptions_give_predictions_and_suggestions_before_any_label(docket):
    truth = leaf_labels(50)
    pool = docket.sentences(truth)
    model = docket.fit(pool, [])
    assert model.predict(pool).issues[:, :1].tolist() == truth
    assert all([pick.suggestions[0]] == truth[pick.row] for pick in rank_all(model, pool))


def test_labels_teach_predictions_and_suggestions(docket):
    kinds = [[], [BIRDS], [JOBS], [NOISE]]
    pool = docket.sentences(kinds * 10)
    model = docket.fit(pool, kinds * 20)
    assert model.predict(pool).issues[:, 0].tolist() == [NO_ISSUE, BIRDS, JOBS, NOISE] * 10
    for pick in rank_all(model, pool):
        assert kinds[pick.row % 4] in ([], [pick.suggestions[0]])


def test_calibration_moves_confidence_towards_the_sample_and_no_prediction(docket):
    pool = docket.sentences(leaf_labels(50))
    model = docket.fit(pool, leaf_labels(20))
    before = model.predict(pool)
    after = model.calibrated(docket.sentences(leaf_labels(100), seed=2), [[NOISE]] * 100).predict(
        pool
    )
    np.testing.assert_array_equal(after.issues, before.issues)
    assert after.confidence[:, 0].mean() == pytest.approx(0.2, abs=0.15)
    assert_same_predictions(model.predict(pool), before)
    np.testing.assert_array_equal(
        model.calibrated(pool.take([]), []).predict(pool).issues, before.issues
    )


def test_labels_overrule_descriptions(docket):
    pool = docket.sentences(leaf_labels(50))
    model = docket.learner(pool).fit(docket.sentences([[BIRDS]] * 8), [[NOISE]] * 8)
    assert model.predict(pool).issues[0, 0] == NOISE


@beyond_the_paper
def test_a_sentence_can_have_no_issue_one_or_several(docket):
    kinds = [[], [BIRDS], [JOBS], [FISH, NOISE]]
    pool = docket.sentences(kinds * 10)
    issues = docket.fit(pool, kinds * 20).predict(pool).issues
    assert [set(row) - {EMPTY} for row in issues.tolist()] == [
        set(kind or [NO_ISSUE]) for kind in kinds * 10
    ]


def test_a_parent_is_an_answer_only_once_a_label_names_it(docket):
    pool = docket.sentences([[WILDLIFE], [ECONOMY], *leaf_labels(20)])
    issues = docket.fit(pool, [[WILDLIFE]] * 3).predict(pool).issues
    assert issues[0, 0] == WILDLIFE
    assert ECONOMY not in issues


def test_results_depend_on_neither_label_order_nor_earlier_fits(docket):
    pool = docket.sentences(leaf_labels(60), blur=2)
    labels = [*leaf_labels(30), [], [BIRDS, JOBS]]
    examples = docket.sentences(labels, seed=1, blur=2)
    fresh = docket.learner(pool).fit(examples, labels)

    veteran = docket.learner(pool)
    rank_all(veteran.fit(examples.take([0, 1]), [[NOISE], []]), pool)
    order = np.random.default_rng(0).permutation(len(labels))
    shuffled = veteran.fit(examples.take(order), [labels[row][::-1] for row in order])

    assert rank_all(fresh, pool) == rank_all(shuffled, pool)
    assert_same_predictions(fresh.predict(pool), shuffled.predict(pool))


def test_a_prediction_does_not_depend_on_its_batch(docket, monkeypatch):
    monkeypatch.setattr("learning.strategies.PREDICTION_ROWS", 7)
    pool = docket.sentences(leaf_labels(30))
    model = docket.fit(pool, leaf_labels(10))
    assert_same_predictions(model.predict(pool), model.predict(pool.take(range(30))), 1e-4)
    assert model.predict(pool.take([])).issues.shape == (0, 3)


def test_sentences_without_words_or_vectors_are_still_ranked(docket):
    blank = Features(count_terms(["", "...", "?"]), None if docket.lexical else np.zeros((3, 32)))
    model = docket.learner(blank, topics=[]).fit(blank.take([0]), [[]])
    assert len(rank_all(model, blank)) == 3
    assert (model.predict(blank).issues[:, 0] == NO_ISSUE).all()


@pytest.mark.parametrize("label", [[len(TOPICS)], [NO_ISSUE]])
def test_a_label_outside_the_codebook_is_refused(docket, label):
    pool = docket.sentences(leaf_labels(5))
    with pytest.raises(ValueError, match="unknown topics"):
        docket.learner(pool).fit(pool.take([0]), [label])
