"""A small invented docket whose issues are easy to tell apart."""

from dataclasses import dataclass

import numpy as np

from learning.features import Features, count_terms
from learning.methods import make_learner
from learning.types import Topic

TOPICS = [
    Topic("Wildlife"),
    Topic("Birds", parent=0),
    Topic("Fish", parent=0),
    Topic("Economy"),
    Topic("Jobs", parent=3),
    Topic("Taxes", parent=3),
    Topic("Noise"),
]
WILDLIFE, BIRDS, FISH, ECONOMY, JOBS, TAXES, NOISE = range(7)
LEAVES = [BIRDS, FISH, JOBS, TAXES, NOISE]
NOBODY = np.zeros(0, int)
WIDTH = 32


def sentences(labels, *, seed=0, lexical=False, blur=0.4, filler="filler"):
    """A sentence for each label, near the label's topics in both words and vectors."""
    random = np.random.default_rng(seed)
    texts, vectors = [], np.zeros((len(labels), WIDTH), np.float32)
    for row, label in enumerate(labels):
        themes = list(label) or [WIDTH - 1]
        words = [f"theme{theme}x{word}" for theme in themes for word in (0, random.integers(1, 4))]
        texts.append(" ".join([*words, f"{filler}{random.integers(50)}"]))
        vectors[row, themes] = 1
    vectors += blur * random.standard_normal(vectors.shape) / np.sqrt(WIDTH)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return Features(count_terms(texts), None if lexical else vectors)


def leaf_labels(count):
    return [[LEAVES[row % len(LEAVES)]] for row in range(count)]


@dataclass
class Docket:
    method: str = "hqbcbc"
    lexical: bool = False

    def sentences(self, labels, **options):
        return sentences(labels, lexical=self.lexical, **options)

    def learner(self, pool, topics=TOPICS, weights=None):
        descriptions = self.sentences(
            [[topic] for topic in range(len(topics))], seed=99, filler="name"
        )
        weights = np.ones(len(pool)) if weights is None else weights
        return make_learner(self.method, pool, weights, topics, descriptions)

    def fit(self, pool, labels, topics=TOPICS, weights=None):
        return self.learner(pool, topics, weights).fit(self.sentences(labels, seed=1), labels)


def rank_all(model, pool, count=10, pending=NOBODY, seed=0):
    available = np.ones(len(pool), bool)
    available[pending] = False
    return model.rank(count, available, pending, seed)
