"""The two kinds of classifier. In both, a class is described by features that it can share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float32]
Keys = NDArray[np.uint32]


class Bags(NamedTuple):
    """The hashed features of several things, end to end."""

    keys: Keys
    sizes: NDArray[np.intp]

    @classmethod
    def of(cls, features: Sequence[Sequence[str]]) -> "Bags":
        keys = np.fromiter(map(crc32, map(str.encode, chain.from_iterable(features))), np.uint32)
        return cls(keys, np.fromiter(map(len, features), np.intp))

    @classmethod
    def join(cls, parts: Iterable["Bags"]) -> "Bags":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def matrix(self, vocabulary: Keys) -> csr_array:
        """Which of a sorted vocabulary's features each thing has."""
        columns = np.searchsorted(vocabulary, self.keys).clip(max=len(vocabulary) - 1)
        is_known = (vocabulary[columns] == self.keys).astype(np.float32)
        bounds = np.concatenate([[0], np.cumsum(self.sizes)])
        return csr_array((is_known, columns, bounds), shape=(len(self.sizes), len(vocabulary)))


class Question(NamedTuple):
    """Which of the options is each row?"""

    rows: Bags
    vectors: NDArray[np.float16]  # one for each row
    options: Bags


class Choice(NamedTuple):
    """Which one of these classes fits the vector?"""

    classes: list[int]
    options: Bags  # one for each class
    vector: NDArray[np.float16]


@dataclass
class MaxEnt:
    vocabulary: Keys
    weights: Floats
    class_vectors: Floats

    def probabilities(self, choice: Choice) -> Floats:
        scores = choice.options.matrix(self.vocabulary) @ self.weights
        return softmax(scores + self.class_vectors[choice.classes] @ choice.vector)


@dataclass
class Network:
    """One hidden layer of rectified units."""

    vocabulary: Keys
    embeddings: Floats  # for the features of rows and of options alike
    projection: Floats

    def probabilities(self, question: Question) -> Floats:
        hidden = question.rows.matrix(self.vocabulary) @ self.embeddings
        hidden += question.vectors.astype(np.float32) @ self.projection
        options = question.options.matrix(self.vocabulary) @ self.embeddings
        return softmax(np.maximum(hidden, 0) @ options.T)


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
