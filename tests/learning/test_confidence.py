import numpy as np
import pytest

from learning.types import EMPTY
from tests.learning.toy_docket import (
    BIRDS,
    FISH,
    JOBS,
    NOISE,
    WILDLIFE,
    Docket,
    leaf_labels,
    sentences,
)

SEVERAL = [[BIRDS], [JOBS], [FISH, NOISE]]


def noisy_labels(themes, noise):
    random = np.random.default_rng(0)
    return [random.choice(themes[:5]).tolist() if random.random() < noise else t for t in themes]


@pytest.mark.parametrize("noise", [0.0, 0.5])
def test_confidence_is_the_share_of_predictions_that_are_right(noise):
    themes = leaf_labels(1_500)
    pool, labels = sentences(themes), noisy_labels(themes, noise)
    model = Docket().learner(pool).fit(pool.take(range(500)), labels[:500])
    predictions = model.predict(pool.take(range(500, 1_500)))
    accuracy = (predictions.issues[:, :1] == labels[500:]).mean()
    assert predictions.confidence[:, 0].mean() == pytest.approx(accuracy, abs=0.06)


def test_a_random_sample_corrects_for_picks_that_were_easier_than_the_pool():
    themes = leaf_labels(1_000)
    pool, labels = sentences(themes), noisy_labels(themes, 0.5)
    model = Docket().fit(pool, leaf_labels(50))
    predictions = model.calibrated(pool.take(range(300)), labels[:300]).predict(pool)
    accuracy = (predictions.issues[:, :1] == labels).mean()
    assert model.predict(pool).confidence[:, 0].mean() > accuracy + 0.2
    assert predictions.confidence[:, 0].mean() == pytest.approx(accuracy, abs=0.06)


def test_a_sample_that_denies_further_issues_lowers_their_confidence_but_keeps_them():
    pool = sentences(SEVERAL * 50)
    model = Docket().fit(pool, SEVERAL * 20)
    before = model.predict(pool)
    after = model.calibrated(pool, before.issues[:, :1].tolist()).predict(pool)
    further = before.issues[:, 1] != EMPTY
    assert further.sum() == 50
    np.testing.assert_array_equal(after.issues, before.issues)
    assert after.confidence[further, 1].max() < 0.5 <= before.confidence[further, 1].min()


def test_a_sample_may_name_a_parent_that_no_training_label_has():
    pool = sentences(leaf_labels(20))
    model = Docket().fit(pool, [])
    after = model.calibrated(pool, [[WILDLIFE]] * 20).predict(pool)
    assert (after.confidence[:, 0] < model.predict(pool).confidence[:, 0]).all()


def test_a_sample_needs_a_label_for_each_sentence():
    pool = sentences(leaf_labels(5))
    with pytest.raises(ValueError, match="5 sentences but 1 labels"):
        Docket().fit(pool, []).calibrated(pool, [[BIRDS]])
