"""Every method by name, for the live app and the simulation alike."""

from collections.abc import Callable, Sequence
from functools import partial

from numpy.typing import ArrayLike

from learning.features import Features
from learning.strategies import HQBCBC, CommitteeLearner, Learner, RandomSampling
from learning.types import Topic

METHODS: dict[str, Callable[[Features, ArrayLike, Sequence[Topic], Features], Learner]] = {
    "hqbcbc": partial(CommitteeLearner, HQBCBC),
    "random": partial(CommitteeLearner, RandomSampling),
}


def make_learner(
    method: str,
    pool: Features,
    weights: ArrayLike,
    topics: Sequence[Topic],
    descriptions: Features,
) -> Learner:
    """`weights` says in how many comments each pool sentence occurs.

    `descriptions` are the features of `describe(topics)`.
    """
    if method not in METHODS:
        raise ValueError(f"Unknown method {method!r}. Choose from: {', '.join(METHODS)}.")
    return METHODS[method](pool, weights, topics, descriptions)
