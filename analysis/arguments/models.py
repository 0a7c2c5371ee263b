"""The shipped models and their features. `scripts.train.arguments` fits them.

A linear model reads each sentence. Its `HEADS` feed two more: one for main claims, one for links.
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from analysis.arguments.cues import Cue
from analysis.arguments.passage import Floats, Passage, Positions, Proposal, buckets, dot, grams

TYPES = ("fact", "policy", "reference", "testimony", "value")
HEADS = (*TYPES, "supports", "supported", "claims")
POLICY, SUPPORTS, SUPPORTED, CLAIMS = map(HEADS.index, ("policy", *HEADS[len(TYPES) :]))
REACH = 6  # sentences; few links in the corpus are longer

_ENTITY = re.compile(r"(?<=[a-z,] )[A-Z][A-Za-z]+")


def weights_path(*, vectors: bool) -> Path:
    name = "arguments.npz" if vectors else "arguments-words.npz"
    return Path(__file__).parents[1] / "weights" / name


@dataclass(frozen=True)
class Models:
    subjectivity: Floats  # naive Bayes log odds, by bucket
    head_grams: Floats
    head_dense: Floats
    context: Floats
    root: Floats
    link_hidden: Floats
    link_output: Floats
    link_threshold: Floats

    def heads(self, passage: Passage) -> Floats:
        """For each sentence: the probabilities of the `TYPES`, then the other heads' log odds."""
        rows = [grams(words) for words in passage.words]
        counts = np.array([len(row) for row in rows])
        weights = self.head_grams[list(chain.from_iterable(rows))]
        sums = np.add.reduceat(weights, counts.cumsum() - counts) / np.sqrt(counts)[:, None]
        alone = with_softmax(sums + affine(sentence_features(passage), self.head_dense))
        return in_context(alone, self.context)

    def claims(self, features: dict[str, Floats]) -> Floats:
        """The log odds that each sentence is a main claim, from its `root_features`."""
        return affine(np.column_stack(list(features.values())), self.root)

    def support(
        self, passage: Passage, heads: Floats, source: Positions, target: Positions
    ) -> Floats:
        """The log odds that each source supports its target, from a network of one hidden layer."""
        hidden = affine(link_features(passage, heads, source, target), self.link_hidden)
        return affine(np.maximum(hidden, 0), self.link_output)


@cache
def shipped(*, vectors: bool) -> Models:
    with np.load(weights_path(vectors=vectors)) as arrays:
        return Models(**{name: arrays[name].astype(np.float32) for name in arrays.files})


def affine(features: Floats, weights: Floats) -> Floats:
    """The last row of the weights is the intercept."""
    result: Floats = features @ weights[:-1] + weights[-1]
    return result


def sigmoid(odds: Floats) -> Floats:
    probabilities: Floats = (1 + np.tanh(odds / 2)) / 2
    return probabilities


def with_softmax(logits: Floats) -> Floats:
    types = logits[:, : len(TYPES)]
    powers = np.exp(types - types.max(axis=1, keepdims=True))
    return np.hstack([powers / powers.sum(axis=1, keepdims=True), logits[:, len(TYPES) :]])


def context_features(heads: Floats) -> Floats:
    """A sentence's types, its neighbours' and the whole letter's: stories and lists run on."""
    types = heads[:, : len(TYPES)]
    padded = np.pad(types, ((1, 1), (0, 0)))
    others = (types.sum(axis=0) - types) / max(len(types) - 1, 1)
    return np.hstack([np.log(types + 1e-3), padded[:-2], padded[2:], others])


def in_context(heads: Floats, weights: Floats) -> Floats:
    types = affine(context_features(heads), weights)
    return with_softmax(np.hstack([types, heads[:, len(TYPES) :]]))


def sentence_features(passage: Passage) -> Floats:
    """The factors set how freely each block is fitted beside the unit-length words and vector."""
    short = np.array([len(words) <= 3 for words in passage.words])
    link = passage.cues[:, Cue.LINK]
    columns = [0.3 * passage.cues, 0.2 * passage.lengths, 0.3 * short, link, link & short]
    if passage.vectors is not None:
        columns.append(0.7 * passage.vectors)
    return np.column_stack(columns)


def root_features(
    passage: Passage, paragraphs: Positions, heads: Floats, proposal: Proposal, subjectivity: Floats
) -> dict[str, Floats]:
    """The paper's features (section 4.2.1) and ours, by name so that each can be left out."""
    odds = np.array([subjectivity[buckets(words)].sum() for words in passage.words])
    entities = [len(_ENTITY.findall(sentence)) for sentence in passage.sentences]
    overlap = [[dot(terms, proposal.terms), 0.0] for terms in passage.terms]
    about = np.array(overlap)
    if passage.vectors is not None and proposal.vector is not None:
        about[:, 1] = passage.vectors @ proposal.vector
    return {
        "cue phrases": passage.cues.astype(float),
        "position": _position(paragraphs),
        "subjectivity": np.tanh(odds / 8),
        # Against the letter's own mean, so that neither a missing nor a long proposal shifts it.
        "proposal": np.tanh(6 * (about - about.mean(axis=0))) / 2,
        "entities": np.log1p(entities) / 2,
        "policy": heads[:, POLICY],
        "other types": np.delete(heads[:, : len(TYPES)], POLICY, axis=1),
        "words and vectors": heads[:, len(TYPES) :] / 2,
        "centrality": 4 * centrality(passage),
        "length": np.column_stack([passage.lengths / 2, passage.lengths < np.log(6)]),
    }


def _position(paragraphs: Positions) -> Floats:
    at = np.arange(len(paragraphs))
    opens = np.append(True, paragraphs[1:] != paragraphs[:-1])
    closes = np.append(opens[1:], True)
    within = at - np.maximum.accumulate(at * opens)
    size = np.full(len(at), 1 / min(len(at), 10))
    first = paragraphs == paragraphs[0]
    return np.column_stack(
        [at == 0, at == at[-1], 1 / (1 + at), 1 / (1 + within), closes, first, size]
    )


def centrality(passage: Passage) -> Floats:
    """How much more like its neighbours each sentence is than the others are like theirs."""
    first, second = nearby_pairs(len(passage))
    totals = np.bincount(first, passage.likeness(first, second), len(passage))
    means = totals / np.maximum(np.bincount(first, minlength=len(passage)), 1)
    centred: Floats = means - means.mean()
    return centred


def nearby_pairs(count: int) -> tuple[Positions, Positions]:
    first = np.repeat(np.arange(count), 2 * REACH + 1)
    second = first + np.tile(np.arange(-REACH, REACH + 1), count)
    keep = (second >= 0) & (second < count) & (first != second)
    return first[keep], second[keep]


_LINK_CUES = [
    Cue.CONCLUSION,
    Cue.REASON,
    Cue.EXAMPLE,
    Cue.ADDITION,
    Cue.CONTRAST,
    Cue.REFERS_BACK,
    Cue.BELIEF,
    Cue.FORECAST,
]


def link_features(passage: Passage, heads: Floats, source: Positions, target: Positions) -> Floats:
    at = np.arange(len(passage))
    finished = [sentence.rstrip().endswith((".", "!", "?")) for sentence in passage.sentences]
    lower = [sentence[:1].islower() for sentence in passage.sentences]
    scaled = heads / np.where(np.arange(len(HEADS)) < len(TYPES), 1, 2)
    own = np.column_stack(
        [
            scaled,
            passage.cues[:, _LINK_CUES],
            passage.lengths / 3,
            finished,
            lower,
            at == 0,
            at == at[-1],
        ]
    )
    step = np.clip(target - source, -REACH, REACH)
    early, late = np.minimum(source, target), np.maximum(source, target)
    # What stands between two sentences may be a nearer claim, or the start of another point.
    passed = np.column_stack(
        [heads[:, POLICY], sigmoid(heads[:, SUPPORTED]), passage.cues[:, Cue.ADDITION], finished]
    ).cumsum(axis=0)
    return np.column_stack(
        [
            own[source],
            own[target],
            step[:, None] == np.array([-2, -1, 1, 2]),
            step > 0,
            np.log(np.abs(step)),
            np.minimum(passed[late - 1] - passed[early], 2),
            3 * passage.likeness(source, target),
            3 * passage.shared_words(source, target),
            np.full(len(source), np.log(min(len(passage), 20)) / 2),
        ]
    )
