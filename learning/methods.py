"""Every method by name, for the live app and the simulation alike."""

from collections.abc import Callable, Sequence
from functools import partial

from numpy.typing import ArrayLike

from learning.features import Features
from learning.paper import selection
from learning.paper.learner import PaperLearner
from learning.strategies import HQBCBC, CommitteeLearner, Learner, RandomSampling
from learning.types import Topic

Method = Callable[[Features, ArrayLike, Sequence[Topic], Features], Learner]

# These read neither vectors nor descriptions.
PAPER_METHODS: dict[str, Method] = {
    "paper-hqbcbc": partial(PaperLearner, selection.HQBCBC),
    "paper-hqbc": partial(PaperLearner, selection.HQBC),
    "paper-qbc": partial(PaperLearner, selection.QBC),
    "paper-random": partial(PaperLearner, selection.RandomSelection),
    "paper-hqbcbc-checked": partial(PaperLearner, selection.HQBCBC, check_parents=True),
    "paper-hqbc-checked": partial(PaperLearner, selection.HQBC, check_parents=True),
}
METHODS: dict[str, Method] = {
    "hqbcbc": partial(CommitteeLearner, HQBCBC),
    "random": partial(CommitteeLearner, RandomSampling),
    **PAPER_METHODS,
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
