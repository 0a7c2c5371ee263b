"""A labelled corpus, and its features as the live app would make them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.features import NEIGHBOUR_OFFSETS, Features, context_vectors, count_terms
from learning.types import Indexes, Topic

Encode = Callable[[Sequence[str]], NDArray[np.floating]]


class Passage(NamedTuple):
    document: str  # empty for a passage that stands alone
    text: str
    issues: tuple[int, ...]  # topic indexes; none for "no issue"


@dataclass(frozen=True)
class Corpus:
    topics: Sequence[Topic]
    pool: Sequence[Passage]
    test: Sequence[Passage]


@dataclass(frozen=True)
class Split:
    """Passages of the pool or of the test, ready for a learner."""

    features: Features
    labels: Sequence[Sequence[int]]

    def take(self, rows: Indexes) -> "Split":
        return Split(self.features.take(rows), [self.labels[row] for row in rows.tolist()])


def prepare(passages: Sequence[Passage], encode: Encode | None) -> Split:
    """Context comes from these passages only, so no test text reaches the pool's features."""
    texts = [passage.text for passage in passages]
    vectors = context = None
    if encode:
        vectors = encode(texts)
        context = context_vectors(vectors, _neighbours(passages))
    features = Features(count_terms(texts), vectors, context)
    return Split(features, [passage.issues for passage in passages])


def _neighbours(passages: Sequence[Passage]) -> Indexes:
    documents: dict[str, list[int]] = {}
    for row, passage in enumerate(passages):
        if passage.document:
            documents.setdefault(passage.document, []).append(row)
    neighbours = np.full((len(passages), len(NEIGHBOUR_OFFSETS)), -1)
    reach = max(map(abs, NEIGHBOUR_OFFSETS))
    for rows in documents.values():
        padded = np.pad(rows, reach, constant_values=-1)
        neighbours[rows] = padded[np.arange(len(rows))[:, None] + reach + NEIGHBOUR_OFFSETS]
    return neighbours
