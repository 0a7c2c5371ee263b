"""The live loop, with a corpus's labels in place of the analysts. It never sees a test passage."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from learning.features import Features, count_terms
from learning.methods import make_learner
from learning.simulation.corpus import Encode, Split
from learning.strategies import Learner, Model, describe
from learning.types import ROUND_SIZE, Indexes, Mask, Topic

NOBODY = np.zeros(0, np.intp)


@dataclass(frozen=True)
class Round:
    labelled: Indexes  # pool rows, in the order asked
    available: Mask  # pool rows that are still to be had
    model: Model  # fitted to the labelled rows
    seconds: float  # to fit it and to rank the next round


def start_learner(
    method: str, pool: Split, topics: Sequence[Topic], encode: Encode | None
) -> Learner:
    """One learner serves any number of replays. Give the `encode` that prepared the pool."""
    texts = describe(topics)
    descriptions = Features(count_terms(texts), encode(texts) if encode else None)
    return make_learner(method, pool.features, np.ones(len(pool.labels)), topics, descriptions)


def replay(
    learner: Learner, pool: Split, labels: int, seed: int, reserved: Indexes = NOBODY
) -> Iterator[Round]:
    """Rounds with 0, 10, 20… labels, up to `labels`. The `reserved` rows are never asked about."""
    random = np.random.default_rng(seed)
    labelled: Indexes = NOBODY
    while True:
        available = np.ones(len(pool.labels), bool)
        available[labelled] = available[reserved] = False
        examples = pool.take(labelled)
        began = time.perf_counter()
        model = learner.fit(examples.features, examples.labels)
        picks = model.rank(ROUND_SIZE, available, NOBODY, int(random.integers(2**31)))
        yield Round(labelled, available, model, time.perf_counter() - began)
        if not picks or len(labelled) >= labels:
            return
        labelled = np.r_[labelled, [pick.row for pick in picks]][:labels]
