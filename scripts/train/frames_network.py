"""Fits a `Network` by Adagrad, with dropout, and averages its last passes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from analysis.frames.classifiers import Bags, Floats, Keys, Network, Question, softmax

UNKNOWN = -1


class Lesson(NamedTuple):
    question: Question
    answers: NDArray[np.intp]  # each row's option, or UNKNOWN
    rate: float  # how often it is seen in a pass, on average


class Settings(NamedTuple):
    width: int
    passes: int
    least_count: int
    step: float
    feature_dropout: float
    hidden_dropout: float
    members: int
    batch: int = 32


def fit_network(lessons: Sequence[Lesson], settings: Settings) -> Network:
    """Side by side, several networks are one wider network, whose scores are their mean."""
    vocabulary = _vocabulary(lessons, settings.least_count)
    members = [_fit_one(lessons, vocabulary, settings, seed) for seed in range(settings.members)]
    scale = settings.members**-0.5
    return Network(
        vocabulary,
        np.hstack([member.embeddings * scale for member in members]),
        np.hstack([member.projection * scale for member in members]),
    )


def _fit_one(lessons: Sequence[Lesson], vocabulary: Keys, settings: Settings, seed: int) -> Network:
    random = np.random.default_rng(seed)
    rates = np.array([lesson.rate for lesson in lessons])
    # Rare features start from nothing, so that they add no noise; the projection breaks the tie.
    shape = (lessons[0].question.vectors.shape[1], settings.width)
    network = Network(
        vocabulary,
        np.zeros((len(vocabulary), settings.width), np.float32),
        random.normal(0, 0.03, shape).astype(np.float32),
    )
    squares = np.full(len(vocabulary), 1e-2, np.float32), np.full(shape[0], 1e-2, np.float32)
    mean = Network(vocabulary, np.zeros_like(network.embeddings), np.zeros(shape, np.float32))
    averaged = range(settings.passes // 2, settings.passes)
    for number in range(settings.passes):
        repeats = (rates + random.random(len(rates))).astype(np.intp)
        order = random.permutation(np.repeat(np.arange(len(rates)), repeats))
        for start in range(0, len(order), settings.batch):
            batch = [lessons[index] for index in order[start : start + settings.batch]]
            _learn(network, squares, batch, settings, random)
        if number in averaged:
            mean.embeddings += network.embeddings / len(averaged)
            mean.projection += network.projection / len(averaged)
    return mean


def _vocabulary(lessons: Sequence[Lesson], least_count: int) -> Keys:
    """The features that enough lessons have. Each counts by how often it is seen."""
    own = [np.union1d(each.question.rows.keys, each.question.options.keys) for each in lessons]
    keys, places = np.unique(np.concatenate(own), return_inverse=True)
    weights = np.repeat([lesson.rate for lesson in lessons], [len(each) for each in own])
    vocabulary: Keys = keys[np.bincount(places, weights) >= least_count]
    return vocabulary


def _learn(
    network: Network,
    squares: tuple[Floats, Floats],
    batch: Sequence[Lesson],
    settings: Settings,
    random: np.random.Generator,
) -> None:
    def dropout(shape: tuple[int, ...], share: float) -> Floats:
        return (random.random(shape, np.float32) >= share) * np.float32(1 / (1 - share))

    rows, vectors, options = zip(*(lesson.question for lesson in batch), strict=True)
    bags = Bags.join(rows + options)
    keys, columns = np.unique(bags.keys, return_inverse=True)
    lookup = Bags(keys, np.array([len(keys)])).matrix(network.vocabulary)
    used, is_known = lookup.indices[lookup.data > 0], lookup.data > 0
    values = is_known[columns] * dropout(columns.shape, settings.feature_dropout)
    columns = (np.cumsum(is_known) - 1).clip(min=0)[columns]
    features = csr_array(
        (values, columns, np.r_[0, np.cumsum(bags.sizes)]), shape=(len(bags.sizes), len(used))
    )

    dense = np.concatenate(vectors).astype(np.float32)
    dense *= dropout(dense.shape, settings.feature_dropout)
    embeddings = network.embeddings[used]
    sums = features @ embeddings
    hidden = sums[: len(dense)] + dense @ network.projection
    gate = (hidden > 0) * dropout(hidden.shape, settings.hidden_dropout)
    hidden *= gate

    slopes = np.empty_like(sums)
    row, option = 0, len(dense)
    for lesson in batch:
        own_rows = slice(row, row := row + len(lesson.answers))
        own_options = slice(option, option := option + len(lesson.question.options.sizes))
        errors = softmax(hidden[own_rows] @ sums[own_options].T)
        errors[np.arange(len(errors)), lesson.answers] -= 1
        errors[lesson.answers == UNKNOWN] = 0
        slopes[own_rows] = errors @ sums[own_options]
        slopes[own_options] = errors.T @ hidden[own_rows]
    slopes[: len(dense)] *= gate

    slope = features.T @ slopes
    squares[0][used] += np.einsum("ij,ij->i", slope, slope) / settings.width
    network.embeddings[used] = (
        embeddings - slope * (settings.step / squares[0][used] ** 0.5)[:, None]
    )
    slope = dense.T @ slopes[: len(dense)]
    squares[1][:] += np.einsum("ij,ij->i", slope, slope) / settings.width
    network.projection -= slope * (settings.step / squares[1] ** 0.5)[:, None]
