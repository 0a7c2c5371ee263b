"""The replay, its scores and its report."""

import zlib

import numpy as np
import pytest
from scipy.stats import t as student

from learning.simulation.corpus import Corpus, Passage, prepare
from learning.simulation.replay import replay, start_learner
from learning.simulation.report import checkpoints, summarise
from learning.simulation.scoring import AnswerKey, Scores
from learning.simulation.table import as_text
from learning.simulation.trials import Remainder, Trial, run_trials
from learning.types import EMPTY, NO_ISSUE, Predictions
from tests.learning.toy_docket import BIRDS, FISH, JOBS, NOISE, TOPICS, leaf_labels


def passages(count, document="letter"):
    return [
        Passage(document, f"{TOPICS[topic].name} matter to street{row % 7}", (topic,))
        for row, (topic,) in enumerate(leaf_labels(count))
    ]


def encode(texts):
    seeds = [zlib.crc32(text.encode()) for text in texts]
    vectors = np.array([np.random.default_rng(seed).standard_normal(16) for seed in seeds])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def rounds_of(size, labels, seed=0, **options):
    pool = prepare(passages(size), None)
    learner = start_learner("paper-random", pool, TOPICS, None)
    return list(replay(learner, pool, labels, seed, **options))


@pytest.mark.parametrize(
    ("size", "labels", "counts"),
    [(40, 20, [0, 10, 20]), (40, 13, [0, 10, 13]), (12, 800, [0, 10, 12])],
)
def test_rounds_of_ten_go_as_far_as_the_labels_or_the_pool_reach(size, labels, counts):
    rounds = rounds_of(size, labels)
    assert [len(set(state.labelled)) for state in rounds] == counts
    assert [size - state.available.sum() for state in rounds] == counts


def test_a_seed_fixes_the_replay():
    first, again, other = (rounds_of(40, 10, seed)[-1].labelled.tolist() for seed in (0, 0, 1))
    assert first == again != other


def test_reserved_rows_are_never_asked_about():
    last = rounds_of(20, 800, reserved=np.arange(5))[-1]
    assert sorted(last.labelled) == list(range(5, 20))


@pytest.mark.parametrize("method", ["hqbcbc", "paper-hqbcbc"])
def test_test_passages_only_score(method):
    def run(test):
        seen = []

        def watch(rounds, name):
            for state in rounds:
                guesses = state.model.predict(prepare(passages(10), encode).features)
                seen.append((state.labelled.tolist(), guesses.confidence.tolist()))
                yield state

        trials = run_trials(Corpus(TOPICS, passages(40), test), [method], 30, 1, encode, watch)
        return seen, trials[method][0].held_out[-1].accuracy

    seen, accuracy = run(passages(10))
    mislabelled, worse = run([passage._replace(issues=()) for passage in passages(10)])
    reworded, _ = run([passage._replace(text="Birds again") for passage in passages(25)])
    assert seen == mislabelled == reworded
    assert worse == 0 < accuracy


def test_context_comes_from_the_same_document_only():
    documents = ["a", "b", "a", "", ""]
    split = prepare([Passage(name, "text", ()) for name in documents], lambda texts: np.eye(5))
    assert np.argwhere(split.features.context).tolist() == [[0, 2], [2, 0]]


def test_a_prediction_is_right_when_it_is_among_the_passages_issues():
    labels = [[BIRDS, JOBS], [], [BIRDS], [NOISE], []]
    best = [JOBS, NO_ISSUE, FISH, NO_ISSUE, NOISE]
    issues = np.array([[answer, EMPTY, EMPTY] for answer in best], np.int16)
    issues[0, 1] = BIRDS
    scores = AnswerKey(TOPICS, labels).score(Predictions(issues, np.zeros((5, 3), np.float32)))
    # F1 is 2/3 for birds, 1 for jobs, 0 for noise and 1/2 for no issue. No passage has fish.
    assert scores == pytest.approx((2 / 5, 3 / 5, (2 / 3 + 1 + 0 + 1 / 2) / 4))


@pytest.mark.parametrize(
    ("labels", "expected"),
    [(7, [7]), (50, [50]), (250, [50, 100, 200, 250]), (1600, [50, 100, 200, 400, 800, 1600])],
)
def test_checkpoints_double_and_end_with_the_last_label(labels, expected):
    assert checkpoints(labels) == expected


@pytest.mark.parametrize(
    ("labels", "reached", "at", "left"), [(40, True, 20, 25), (10, False, 10, 35)]
)
def test_the_papers_measure_says_whether_the_replay_reached_the_pools_tail(
    labels, reached, at, left, monkeypatch
):
    for module in ("trials", "report", "table"):
        monkeypatch.setattr(f"learning.simulation.{module}.PAPERS_REMAINDER", 29)
    # The test passages are all mislabelled, so the two measures cannot be mistaken.
    test = [passage._replace(issues=()) for passage in passages(5)]
    report = summarise(run_trials(Corpus(TOPICS, passages(45), test), ["paper-hqbc"], labels, 1))
    measure = report["paper_measure"]
    assert (measure["reached"], measure["labels"], measure["left"]) == (reached, at, left)
    assert measure["accuracy"] > measure["held_out_accuracy"] == 0
    assert ("stops short" in as_text(report)) != reached


def trial(*accuracies):
    scores = [Scores(accuracy, 1, 1) for accuracy in (0, *accuracies)]
    labels = list(range(0, 10 * len(scores), 10))
    return Trial(labels, scores, [1.0], [7.0] * len(scores), Remainder(1, 5, scores[1]))


def test_the_report_has_means_spreads_and_paired_t_tests():
    ours, theirs = [trial(0.2, 0.5), trial(0.4, 0.9)], [trial(0.2, 0.4), trial(0.2, 0.4)]
    report = summarise({"ours": ours, "theirs": theirs})
    assert report["accuracy"] == {"20": 0.7}
    assert report["spread"]["accuracy"]["20"] == pytest.approx(0.08**0.5, abs=1e-4)
    (test,) = report["t_tests"]
    assert (test["methods"], test["difference"]) == (["ours", "theirs"], 0.2)
    # The differences are 0.1 and 0.3 by round, and 0.05 and 0.35 by seed.
    for pairing, t in (("by_round", 0.2 / 0.1), ("by_seed", 0.2 / 0.15)):
        assert test[pairing] == pytest.approx({"t": t, "p": student.sf(t, 1), "pairs": 2}, abs=1e-3)


def test_curves_that_never_differ_get_no_t_test():
    report = summarise({"ours": [trial(0.2, 0.5)], "theirs": [trial(0.2, 0.5)]})
    assert report["t_tests"][0]["by_round"] is report["t_tests"][0]["by_seed"] is None
    assert "no test by round" in as_text(report)
