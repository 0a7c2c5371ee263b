import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from learning.features import Features
from learning.strategies import describe
from learning.types import Topic
from tests.learning.toy_docket import BIRDS, FISH, JOBS, Docket, leaf_labels, rank_all, sentences

# Themes that no topic describes, so the committee is unsure of them.
STRANGE = [[20], [21], [22]]


def test_a_round_asks_once_about_each_group_that_the_committee_is_unsure_of():
    truth = STRANGE * 10 + leaf_labels(50)
    pool = sentences(truth, blur=0.1)
    picks = rank_all(Docket().fit(pool, leaf_labels(20)), pool, count=3)
    assert sorted(truth[pick.row] for pick in picks) == STRANGE
    assert [pick.influence for pick in picks] == [9, 9, 9]


def test_the_neighbours_of_a_pending_sentence_wait():
    truth = STRANGE * 10 + leaf_labels(50)
    pool = sentences(truth, blur=0.1)
    picks = rank_all(Docket().fit(pool, leaf_labels(20)), pool, 1, pending=np.array([0, 2]))
    assert truth[picks[0].row] == STRANGE[1]


@pytest.mark.parametrize("repeated", range(3))
def test_a_sentence_in_many_comments_is_asked_first(repeated):
    pool = sentences(STRANGE + leaf_labels(50))
    weights = np.ones(len(pool))
    weights[repeated] = 5_000
    assert rank_all(Docket().fit(pool, leaf_labels(20), weights=weights), pool)[0].row == repeated


def test_a_large_group_comes_first_when_the_pool_is_sampled(monkeypatch):
    monkeypatch.setattr("learning.influence.AUDIENCE", 30)
    truth = STRANGE[:1] * 500 + STRANGE[1:] * 20 + leaf_labels(1_000)
    pool = sentences(truth, blur=0.1)
    assert truth[rank_all(Docket().fit(pool, []), pool)[0].row] == STRANGE[0]


def test_random_picks_follow_the_seed():
    pool = sentences(leaf_labels(100))
    model = Docket("random").fit(pool, [])
    assert rank_all(model, pool, seed=1) == rank_all(model, pool, seed=1) != rank_all(model, pool)


def test_context_settles_sentences_that_are_alike():
    labels = [[BIRDS], [JOBS]] * 10
    alike = sentences([[20]]).take([0] * 20)
    pool = Features(alike.terms, alike.vectors, sentences(labels).vectors)
    model = Docket().learner(pool).fit(pool.take(range(10)), labels[:10])
    assert model.predict(pool).issues[:, :1].tolist() == labels


@pytest.mark.parametrize("coherent", [True, False])
def test_neighbours_lend_their_issue_only_where_they_tend_to_share_it(coherent):
    labels = leaf_labels(200)
    around = labels if coherent else np.random.default_rng(0).permutation(labels).tolist()
    plain = sentences(labels)
    pool = Features(plain.terms, plain.vectors, sentences(around, seed=1).vectors)
    vague = sentences([[20]] * 200)
    model = Docket().learner(pool).fit(pool.take([]), [])
    predicted = model.predict(Features(vague.terms, vague.vectors, pool.context)).issues[:, :1]
    assert ((predicted == around).mean() > 0.9) == coherent


def test_a_sibling_is_the_second_suggestion():
    pool = sentences(leaf_labels(50))
    picks = rank_all(Docket().fit(pool, leaf_labels(20)), pool, count=50)
    assert {pick.suggestions[1] for pick in picks if pick.suggestions[0] == BIRDS} == {FISH}


def test_a_description_holds_the_path_and_the_definition():
    topics = [Topic("Bats", "Roosts.", parent=2), Topic("Nature"), Topic("Wildlife", parent=1)]
    assert describe(topics) == ["Nature: Wildlife: Bats. Roosts.", "Nature", "Nature: Wildlife"]


def test_a_cycle_of_parents_is_refused():
    with pytest.raises(ValueError, match="no top-level ancestor"):
        describe([Topic("A", parent=1), Topic("B", parent=0)])


def test_an_unknown_method_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="hqbcbc, random"):
        Docket("oracle").learner(sentences([]))


def test_the_types_load_without_the_scientific_libraries():
    script = "import sys, learning.types; print({'scipy', 'sklearn'} & set(sys.modules))"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"set()"
