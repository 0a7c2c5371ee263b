"""Groups like requests, and keeps opposite ones apart, which their vectors alone do not."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any
from zlib import crc32

import numpy as np
import Stemmer
from numpy.typing import NDArray

from analysis.abbreviations import word_set
from analysis.clustering import cluster

LEAST_COSINE = 0.72
LEAST_WORD_COSINE = 0.65
WORD_DIMENSIONS = 384

# Each pair pulls in opposite directions. The vectors of "raise it" and "lower it" are near.
_OPPOSITES = (
    (
        """approve approval accept adopt grant allow let permit authorize finalize support pass
        enact implement proceed yes legalize""",
        """deny denial denied reject rejection refuse disapprove disallow decline oppose withdraw
        withdrawal withdrawn rescind repeal revoke ban banned prohibit forbid block stop prevent
        cancel abandon scrap halt veto reconsider rethink against""",
    ),
    (
        """raise increase extend extension expand lengthen widen elevate maximize more higher
        longer wider larger taller faster""",
        """lower reduce reduction decrease shorten shrink narrow cut minimize limit restrict less
        fewer shorter smaller slower""",
    ),
    ("open reopen", "close closure shut"),
    ("add include insert", "remove removal exclude delete eliminate drop omit strike"),
    ("strengthen tighten stricter stronger", "weaken loosen relax ease weaker"),
    ("require mandate mandatory", "exempt waive optional voluntary"),
    ("keep kept retain maintain preserve continue", "end change discontinue terminate abolish"),
    ("build built construct", "demolish dismantle"),
    ("accelerate expedite hasten earlier", "delay postpone defer later"),
    ("up", "down"),
)
_NEGATIONS = word_set("not no never cannot nor neither dont without")
_FUNCTION_WORDS = word_set("""
    a an the this that these those to of for in on at by with and or be is are it its our your my
    their should must need needs as from any all
""")
_WORD = re.compile(r"\w+")


def group_requests(
    actions: Sequence[str],
    negated: Sequence[bool],
    weights: Sequence[int],
    vectors: NDArray[np.floating[Any]] | None,
) -> NDArray[np.intp]:
    """For each request, the index of the request that best represents its group.

    `vectors` are the actions' unit vectors. Without them, actions are compared by their words.
    """
    stem = cache(Stemmer.Stemmer("english").stemWord)
    poles = {
        stem(word): (axis, side)
        for axis, pair in enumerate(_OPPOSITES)
        for side, words in enumerate(pair)
        for word in words.split()
    }
    stems = [[stem(word) for word in _words(action)] for action in actions]
    sides = defaultdict(list)
    for row, (own, is_negated) in enumerate(zip(stems, negated, strict=True)):
        sides[bool(is_negated), _direction(own, poles)].append(row)

    points = _word_vectors(stems) if vectors is None else vectors
    threshold = LEAST_WORD_COSINE if vectors is None else LEAST_COSINE
    mass = np.asarray(weights)
    representatives = np.arange(len(actions))
    for rows in map(np.array, sides.values()):
        representatives[rows] = rows[cluster(points[rows], mass[rows], threshold)]
    return representatives


def _words(action: str) -> list[str]:
    found = _WORD.findall(re.sub(r"n['’]t\b", " not", action.lower()))
    return ["not" if word in _NEGATIONS else word for word in found if word not in _FUNCTION_WORDS]


def _direction(stems: list[str], poles: dict[str, tuple[int, int]]) -> tuple[object, ...]:
    """Which way an action first pulls on each axis, and whether it has a "not" of its own."""
    pulls: dict[int, int] = {}
    for stem in stems:
        if stem in poles:
            pulls.setdefault(*poles[stem])
    return "not" in stems, *sorted(pulls.items())


def _word_vectors(stems: list[list[str]]) -> NDArray[np.float32]:
    """Each stem is spread over four signed dimensions, so that no one collision makes two alike."""
    vectors = np.zeros((len(stems), WORD_DIMENSIONS), np.float32)
    places = cache(_places)
    for vector, own in zip(vectors, stems, strict=True):
        for stem in set(own):
            columns, signs = places(stem)
            vector[columns] += signs
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1)[:, None]
    return vectors


def _places(stem: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    random = np.random.default_rng(crc32(stem.encode()))
    return random.integers(WORD_DIMENSIONS, size=4), random.integers(2, size=4) * 2 - 1
