"""The stance learner, on claims whose side shows in their words."""

import numpy as np
import pytest

from learning.features import Features, count_terms
from learning.stance import claim_features, stance_learner
from learning.types import EMPTY, NO_ISSUE, Topic

SUPPORT, OPPOSE, PROPOSE = range(3)
NAMES = ["support", "oppose", "propose"]
FOR, AGAINST = [0.97, 0.01, 0.01, 0.01], [0.01, 0.97, 0.01, 0.01]
UNSURE = [0.5, 0.46, 0.02, 0.02]
NOBODY = np.zeros(0, int)


@pytest.fixture(params=["vectors", "words"])
def start(request):
    def start(*groups):
        """Each group is a wording, its prior and how many claims have it."""
        kinds = np.repeat(range(len(groups)), [count for *_, count in groups])
        texts = [f"{groups[kind][0]} n{row}" for row, kind in enumerate(kinds)]
        axes = {text: at for at, (text, *_) in enumerate(groups)}
        vectors = np.eye(16)[[axes[groups[kind][0]] for kind in kinds]]
        vectors += np.random.default_rng(0).normal(0, 0.1, vectors.shape)
        vectors = vectors if request.param == "vectors" else None
        pool = claim_features(texts, texts, vectors, vectors, [groups[k][1] for k in kinds])
        topics, descriptions = list(map(Topic, NAMES)), Features(count_terms(NAMES))
        return pool, stance_learner(pool, np.ones(len(pool)), topics, descriptions)

    return start


def unaided(pool, learner):
    return learner.fit(pool.take([]), [])


@pytest.mark.parametrize(("column", "answer"), [*enumerate([SUPPORT, OPPOSE, PROPOSE, NO_ISSUE])])
def test_a_pool_of_one_keeps_its_prior(start, column, answer):
    pool, learner = start(("a claim", np.roll([0.7, 0.1, 0.1, 0.1], column), 1))
    model = unaided(pool, learner)
    assert model.predict(pool).issues.tolist() == [[answer, EMPTY, EMPTY]]
    assert model.predict(pool).confidence[0, 0] == pytest.approx(0.7, abs=0.06)
    assert [pick.row for pick in model.rank(10, np.ones(1, bool), NOBODY, 0)] == [0]


def test_an_empty_pool_has_no_questions(start):
    pool, learner = start(("nothing", FOR, 0))
    assert unaided(pool, learner).rank(10, np.zeros(0, bool), NOBODY, 0) == []


def test_a_landslide_does_not_bury_an_outright_dissenter(start):
    pool, learner = start(("the bridge", AGAINST, 196), ("the bridge", FOR, 4))
    assert (unaided(pool, learner).predict(pool).issues[-4:, 0] == SUPPORT).all()


def test_unsure_claims_follow_outspoken_ones_like_them(start):
    boats, trains = "boats wait in the current", "trains bring tourists"
    pool, learner = start((boats, AGAINST, 30), (trains, FOR, 30), (boats, UNSURE, 5))
    assert (unaided(pool, learner).predict(pool).issues[-5:, 0] == OPPOSE).all()


def test_the_first_round_finds_the_rare_side(start):
    pool, learner = start(("boats wait", AGAINST, 294), ("trains bring tourists", UNSURE, 6))
    picks = unaided(pool, learner).rank(10, np.ones(300, bool), NOBODY, 0)
    assert any(pick.row >= 294 for pick in picks[:3])
    assert all(1 <= pick.disagreement <= 7 and len(pick.suggestions) == 3 for pick in picks)


def test_only_available_claims_are_picked(start):
    pool, learner = start(("boats wait", UNSURE, 30))
    picks = unaided(pool, learner).rank(10, np.arange(30) < 4, np.array([5]), 0)
    assert sorted(pick.row for pick in picks) == [0, 1, 2, 3]


@pytest.mark.parametrize("label", [[OPPOSE], [PROPOSE], []])
def test_a_few_answers_turn_all_the_claims_like_them(start, label):
    mistaken = [0.7, 0.1, 0.1, 0.1]
    pool, learner = start(("keep it wild", mistaken, 40), ("jobs for miners", FOR, 40))
    model = learner.fit(pool.take([*range(10), 40, 41, 42]), [label] * 10 + [[SUPPORT]] * 3)
    found = model.predict(pool).issues[:, 0]
    assert found.tolist() == (label or [NO_ISSUE]) * 40 + [SUPPORT] * 40
    assert model.predict(pool.take([20, 60])).issues[:, 0].tolist() == found[[20, 60]].tolist()


def test_answers_overturn_priors_that_are_all_the_wrong_way_round(start):
    pool, learner = start(("keep it wild", FOR, 60), ("jobs for miners", AGAINST, 60))
    model = learner.fit(pool.take(range(50, 70)), [[OPPOSE]] * 10 + [[SUPPORT]] * 10)
    assert model.predict(pool).issues[:, 0].tolist() == [OPPOSE] * 60 + [SUPPORT] * 60


def test_a_sample_changes_confidence_but_no_stance(start):
    pool, learner = start(("boats wait", AGAINST, 40))
    model = unaided(pool, learner)
    before = model.predict(pool)
    after = model.calibrated(pool.take(range(20)), [[SUPPORT], [OPPOSE]] * 10).predict(pool)
    assert (after.issues == before.issues).all()
    assert after.confidence[:, 0].max() < 0.75 < before.confidence[:, 0].min()


def test_labels_must_match_examples_and_topics(start):
    pool, learner = start(("boats wait", AGAINST, 2))
    for labels in ([[SUPPORT]], [[SUPPORT], [7]]):
        with pytest.raises(ValueError, match=r"[Ll]abels"):
            learner.fit(pool, labels)
