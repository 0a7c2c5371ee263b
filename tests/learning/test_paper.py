"""The 2008 paper's weights, votes and clusters."""

from math import log

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.svm import SVC

from learning.features import Features, count_terms
from learning.methods import PAPER_METHODS
from learning.paper.clusters import Clusters
from learning.paper.learner import top_level
from learning.paper.pairwise import PairwiseSVM
from learning.paper.selection import HQBC, HQBCBC, QBC, RandomSelection, Votes
from learning.paper.weights import TermWeights
from learning.types import EMPTY, NO_ISSUE, Topic
from tests.learning.toy_docket import (
    BIRDS,
    ECONOMY,
    FISH,
    JOBS,
    NOBODY,
    TOPICS,
    WILDLIFE,
    Docket,
    leaf_labels,
    rank_all,
)

ALL, TWO, NONE = (0, 0, 0), (0, 1, 0), (0, 1, 2)
# Section 4's table: the coarse votes, the detailed votes, the score.
PATTERNS = [
    (ALL, ALL, 1),
    (ALL, TWO, 2),
    (TWO, ALL, 3),
    (ALL, NONE, 4),
    (TWO, TWO, 5),
    (TWO, NONE, 6),
    (NONE, ALL, 7),
    (NONE, TWO, 7),
    (NONE, NONE, 7),
]


@pytest.fixture(params=PAPER_METHODS)
def docket(request):
    return Docket(request.param)


def votes_scoring(*scores):
    coarse, detailed, _ = zip(*(PATTERNS[score - 1] for score in scores), strict=True)
    return Votes(np.array(coarse).T, np.array(detailed).T)


def clusters_of(groups, copies=None):
    """Sentences of one group are alike, and share nothing with the others."""
    terms = csr_matrix(np.eye(max(groups) + 1, dtype=np.float32)[groups])
    return Clusters(terms, np.ones(len(groups)) if copies is None else np.array(copies, float))


def choose(method, scores, groups, count, seed=0, copies=None):
    available = np.ones(len(scores), bool)
    selection = method(votes_scoring(*scores), clusters_of(groups, copies), available, seed)
    return selection.choose(count).tolist()


@pytest.mark.parametrize(("coarse", "detailed", "score"), PATTERNS)
@pytest.mark.parametrize("turn", range(3))
def test_each_vote_pattern_has_the_papers_score(coarse, detailed, score, turn):
    votes = Votes(np.roll(coarse, turn)[:, None], np.roll(detailed, turn)[:, None])
    assert votes.score().tolist() == [score]


@pytest.mark.parametrize(
    ("coarse", "detailed", "plain", "checked"),
    [
        ([WILDLIFE] * 3, [BIRDS] * 3, 1, 1),
        ([NO_ISSUE] * 3, [NO_ISSUE] * 3, 1, 1),
        ([WILDLIFE] * 3, [JOBS] * 3, 1, 4),
        ([WILDLIFE, WILDLIFE, ECONOMY], [BIRDS] * 3, 3, 5),
    ],
)
def test_the_parent_check_voids_a_vote_outside_its_coarse_vote(coarse, detailed, plain, checked):
    votes = Votes(np.array(coarse)[:, None], np.array(detailed)[:, None])
    assert (votes.score()[0], votes.checked(top_level(TOPICS)).score()[0]) == (plain, checked)


@pytest.mark.parametrize("method", ["paper-hqbc", "paper-hqbcbc"])
def test_the_checked_methods_raise_some_scores_and_lower_none(method):
    def scores(docket):
        pool = docket.sentences([[BIRDS, JOBS], [FISH, JOBS], [BIRDS, FISH, JOBS]] * 30)
        picks = rank_all(docket.fit(pool, leaf_labels(12)), pool, len(pool))
        return np.array([pick.disagreement for pick in sorted(picks, key=lambda pick: pick.row)])

    rise = scores(Docket(f"{method}-checked")) - scores(Docket(method))
    assert rise.min() == 0 < rise.max()


def test_a_weight_is_the_log_of_a_words_share_over_its_share_in_the_pool():
    # Eight words: "bus" four times, "fare" twice, "the" twice.
    pool = count_terms(["Fares, the fare: bus!", "the bus bus bus"])
    weights = TermWeights(pool, np.ones(2))
    first, second, outside = weights.weigh(count_terms(["Fares, the fare: bus!", "bus", "fare x"]))
    assert first.data == pytest.approx([log((2 / 4) / (2 / 8))])  # "the" is 0; "bus" is negative
    assert second.data == pytest.approx([log(1 / (4 / 8))])
    assert outside.data == pytest.approx([log((1 / 2) / (2 / 8))])


def test_every_copy_of_a_sentence_counts_in_a_words_share():
    pool = count_terms(["bus", "fare"])
    weights = TermWeights(pool, np.array([3.0, 1.0])).weigh(pool)
    assert weights.data == pytest.approx([log(4 / 3), log(4)])


@pytest.mark.parametrize("classes", [2, 3, 9])
@pytest.mark.parametrize("limit", [0, 1000])
def test_pairwise_voting_agrees_with_libsvm(classes, limit, monkeypatch):
    monkeypatch.setattr("learning.paper.pairwise.GRAM_LIMIT", limit)
    random = np.random.default_rng(0)
    terms = csr_matrix(random.random((400, 20), np.float32) * (random.random((400, 20)) < 0.4))
    targets = random.integers(classes, size=90) - 1
    expected = SVC(kernel="linear").fit(terms[:90], targets).predict(terms)
    assert (PairwiseSVM(terms[:90], targets, 1).predict(terms) == expected).mean() > 0.99


def test_a_cluster_is_the_seed_and_the_available_sentences_within_the_distance():
    cosines = np.array([1, 0.41, 0.39, 0.9])
    terms = np.vstack([np.column_stack([cosines, np.sqrt(1 - cosines**2)]), [0, 0]])
    clusters = Clusters(csr_matrix(5 * terms), np.array([1.0, 7, 1, 1, 1]))
    seeds = np.array([0, 4])
    for taken, members, size in [([], [0, 1, 3], 9), ([3], [0, 1], 8), ([1, 2, 3], [0], 1)]:
        available = ~np.isin(range(5), taken)
        assert [list(rows) for rows in clusters.members(seeds, available)] == [members, [4]]
        assert clusters.influence(seeds, available).tolist() == [size, 1]


def test_hqbc_takes_the_highest_scores():
    assert choose(HQBC, [3, 7, 1, 5, 4], range(5), 4) == [1, 3, 4, 0]


def test_qbc_sees_only_the_detailed_votes():
    assert choose(QBC, [7, 2, 4], range(3), 3) == [2, 1, 0]


@pytest.mark.parametrize("method", [RandomSelection, QBC, HQBC, HQBCBC])
def test_ties_fall_by_lot(method):
    assert {choose(method, [5] * 3, range(3), 1, seed)[0] for seed in range(30)} == {0, 1, 2}


def test_hqbcbc_asks_about_any_member_of_the_largest_seeds_cluster():
    scores, groups = [7, 7, 1, 1, 6, 1, 1, 1], [0, 1, 1, 1, 2, 2, 2, 2]
    rounds = [choose(HQBCBC, scores, groups, 2, seed) for seed in range(30)]
    assert {tuple(picks) for picks in rounds} == {(1, 0), (2, 0), (3, 0)}


def test_copies_add_to_a_seeds_influence():
    assert choose(HQBCBC, [7, 7, 1], [0, 1, 1], 1, copies=[3, 1, 1]) == [0]


def test_with_too_few_seeds_the_next_scores_fill_the_round():
    assert choose(HQBCBC, [1, 7, 4, 6], range(4), 10) == [1, 3, 2, 0]


def test_a_long_ranking_begins_with_the_round_of_ten(docket):
    pool = docket.sentences(leaf_labels(450))
    model = docket.fit(pool, leaf_labels(4))
    picks = rank_all(model, pool, 400)
    assert len({pick.row for pick in picks}) == 400
    assert picks[:10] == rank_all(model, pool, 10)


@pytest.mark.parametrize(
    ("labels", "answer", "suggestions"),
    [([], NO_ISSUE, ()), ([[]] * 3, NO_ISSUE, ()), ([[FISH]] * 3, FISH, (FISH,))],
)
def test_with_no_class_or_one_it_claims_no_more_than_it_has_seen(
    docket, labels, answer, suggestions
):
    pool = docket.sentences(leaf_labels(20))
    model = docket.fit(pool, labels)
    picks = rank_all(model, pool)
    assert [(pick.disagreement, pick.suggestions) for pick in picks] == [(1, suggestions)] * 10
    assert model.predict(pool).issues.tolist() == [[answer, EMPTY, EMPTY]] * 20
    assert model.predict(pool).confidence.max() < 0.01


def test_in_a_flat_codebook_the_two_levels_vote_alike(docket):
    pool = docket.sentences([[BIRDS, JOBS], [FISH, JOBS], [BIRDS]] * 20)
    model = docket.fit(pool, leaf_labels(7), [Topic(topic.name) for topic in TOPICS])
    assert {pick.disagreement for pick in rank_all(model, pool, 60)} <= {1, 5, 7}


def test_an_empty_pool_gives_no_picks(docket):
    model = docket.fit(docket.sentences([]), leaf_labels(5))
    assert model.rank(10, np.zeros(0, bool), NOBODY, seed=0) == []


def test_vectors_make_no_difference(docket):
    pool = docket.sentences(leaf_labels(30))
    first, second = (docket.fit(rows, leaf_labels(7)) for rows in (pool, Features(pool.terms)))
    assert rank_all(first, pool) == rank_all(second, pool)
