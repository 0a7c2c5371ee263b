"""A run of sentences as the models read it: words, cues and likeness."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from itertools import pairwise
from typing import Self
from zlib import crc32

import numpy as np
import Stemmer
from numpy.typing import NDArray

from analysis.abbreviations import word_set
from analysis.arguments.cues import Cue, cues_of
from analysis.boundaries import BULLETS
from analysis.sentences import fold

Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
Positions = NDArray[np.intp]
Terms = dict[str, float]

BUCKETS = 1 << 15
PROPOSAL_TERMS = 60  # a long notice holds every word, so only its commonest say what it is about
PAIRS_AT_ONCE = 4096
SAME_MEANING = 0.78
SAME_WORDS = 0.6

_TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)?|[?!%$]")
_BULLET = re.compile(rf"(?:[{BULLETS}*–—-]|o)\s")  # PDF readers give a hollow bullet as "o"
_STOP_WORDS = word_set("""
    about after all also and any are because been before being both but can could did does don't
    each even for from had has have her his how i'm into it's its just like many may more most much
    must not now only other our out over please should some such than that the their them then there
    these they this those through too under very was were what when where which while who why will
    with would you your
""")


class Passage:
    def __init__(self, sentences: Sequence[str], vectors: Floats | None) -> None:
        self.sentences = sentences
        self.vectors = vectors
        keys = [fold(sentence) for sentence in sentences]
        self.words = [_TOKEN.findall(key) for key in keys]
        self.cues = np.array([cues_of(key) for key in keys], bool).reshape(-1, len(Cue))
        self.lengths = np.log1p([len(words) for words in self.words])
        stems = [_stems(words) for words in self.words]
        # The paper's inverse sentence frequency, smoothed so that two sentences can be alike.
        holders = Counter(stem for counts in stems for stem in counts)
        self.terms = [
            _unit({stem: n * math.log(1 + len(stems) / holders[stem]) for stem, n in row.items()})
            for row in stems
        ]

    def __len__(self) -> int:
        return len(self.sentences)

    def only(self, kept: list[int]) -> Self:
        part = copy(self)
        part.sentences = [self.sentences[at] for at in kept]
        part.words = [self.words[at] for at in kept]
        part.terms = [self.terms[at] for at in kept]
        part.cues, part.lengths = self.cues[kept], self.lengths[kept]
        part.vectors = None if self.vectors is None else self.vectors[kept]
        return part

    def restates(self, sentences: Positions, other: int) -> Flags:
        """A sentence and its denial are alike in every other way, so that is checked apart."""
        alike = self.likeness(sentences, np.full(len(sentences), other))
        same_side: Flags = self.cues[sentences, Cue.NEGATION] == self.cues[other, Cue.NEGATION]
        return same_side & (alike > (SAME_WORDS if self.vectors is None else SAME_MEANING))

    def shared_words(self, first: Positions, second: Positions) -> Floats:
        pairs = zip(first.tolist(), second.tolist(), strict=True)
        return np.array([dot(self.terms[one], self.terms[other]) for one, other in pairs], float)

    def likeness(self, first: Positions, second: Positions) -> Floats:
        """The cosine of each pair's vectors, or of their words where there are none."""
        if self.vectors is None:
            return self.shared_words(first, second)
        cosines = np.empty(len(first))
        for start in range(0, len(first), PAIRS_AT_ONCE):
            part = slice(start, start + PAIRS_AT_ONCE)
            cosines[part] = np.vecdot(self.vectors[first[part]], self.vectors[second[part]])
        return cosines


class Proposal:
    def __init__(self, text: str, vector: Floats | None) -> None:
        common = _stems(_TOKEN.findall(fold(text))).most_common(PROPOSAL_TERMS)
        self.terms = _unit({stem: math.log1p(count) for stem, count in common})
        self.vector = vector if common else None


def is_item(sentence: str) -> bool:
    return bool(_BULLET.match(sentence))


def dot(one: Terms, other: Terms) -> float:
    return sum(weight * other[stem] for stem, weight in one.items() if stem in other)


def buckets(grams: Sequence[str]) -> list[int]:
    return sorted({crc32(gram.encode(errors="ignore")) % BUCKETS for gram in grams})


def grams(words: list[str]) -> list[int]:
    """The buckets of a sentence's words, stems and pairs of words. There is always one."""
    pairs = [f"{one} {other}" for one, other in pairwise(["^", *words, "^"])]
    return buckets([*words, *(f"{_stem(word)}-" for word in words), *pairs])


def _stems(words: list[str]) -> Counter[str]:
    return Counter(_stem(word) for word in words if len(word) > 2 and word not in _STOP_WORDS)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return str(Stemmer.Stemmer("porter", 0).stemWord(word))  # threads cannot share a stemmer


def _unit(terms: Terms) -> Terms:
    norm = math.hypot(*terms.values())
    return {stem: weight / norm for stem, weight in terms.items()}
