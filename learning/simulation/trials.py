"""Replays of each method under each seed, scored round by round."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from learning.simulation.corpus import Corpus, Encode, Split, prepare
from learning.simulation.replay import NOBODY, Round, replay, start_learner
from learning.simulation.scoring import AnswerKey, Scores
from learning.types import Topic

PAPERS_REMAINDER = 209  # Table 2 is taken when 200 to 209 sentences are left
DISAGREEMENT_SAMPLE = 100


@dataclass(frozen=True)
class Remainder:
    """The paper's measure: scores on the unlabelled part of the pool."""

    round: int
    left: int
    scores: Scores


@dataclass(frozen=True)
class Trial:
    """One replay. Each list has an entry for each round."""

    labels: list[int]
    held_out: list[Scores]
    seconds: list[float]
    disagreement: list[float]  # one short, if the pool was used up
    remainder: Remainder


def run_trials(
    corpus: Corpus,
    methods: Sequence[str],
    labels: int,
    seeds: int,
    encode: Encode | None = None,
    watch: Callable[[Iterable[Round], str], Iterable[Round]] = lambda rounds, name: rounds,
) -> dict[str, list[Trial]]:
    """`watch` may wrap each replay, to show progress."""
    pool, test = prepare(corpus.pool, encode), prepare(corpus.test, encode)
    trials: dict[str, list[Trial]] = {method: [] for method in methods}
    for method in trials:
        learner = start_learner(method, pool, corpus.topics, encode)
        for seed in range(seeds):
            rounds = watch(
                replay(learner, pool, labels, seed), f"{method}, seed {seed + 1}/{seeds}"
            )
            trials[method].append(_score(rounds, corpus.topics, pool, test, seed))
    return trials


def _score(
    rounds: Iterable[Round], topics: Sequence[Topic], pool: Split, test: Split, seed: int
) -> Trial:
    key = AnswerKey(topics, test.labels)
    # Seeded apart from the replay, so that the sample owes nothing to the picks.
    random = np.random.default_rng([seed, 1])
    labels, held_out, seconds, disagreement = [], [], [], []
    settled = False
    for number, state in enumerate(rounds):
        labels.append(len(state.labelled))
        held_out.append(key.score(state.model.predict(test.features)))
        seconds.append(state.seconds)
        if left := np.count_nonzero(state.available):
            disagreement.append(_mean_disagreement(state, random))
            if not settled:
                papers_round = number, state
                settled = number > 0 and bool(left <= PAPERS_REMAINDER)
    return Trial(labels, held_out, seconds, disagreement, _remainder(*papers_round, topics, pool))


def _remainder(number: int, state: Round, topics: Sequence[Topic], pool: Split) -> Remainder:
    left = pool.take(np.flatnonzero(state.available))
    scores = AnswerKey(topics, left.labels).score(state.model.predict(left.features))
    return Remainder(number, len(left.labels), scores)


def _mean_disagreement(state: Round, random: np.random.Generator) -> float:
    """Over a sample of the unlabelled pool. A model tells the scores of the rows that it ranks."""
    rows = random.permutation(np.flatnonzero(state.available))[:DISAGREEMENT_SAMPLE]
    sample = np.zeros_like(state.available)
    sample[rows] = True
    picks = state.model.rank(len(rows), sample, NOBODY, seed=0)
    return float(np.mean([pick.disagreement for pick in picks]))
