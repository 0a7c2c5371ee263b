"""Groups like requests, and keeps opposite ones apart, which their vectors alone do not."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import Stemmer
from numpy.typing import NDArray

from analysis.abbreviations import word_set
from analysis.clustering import cluster, most_central, word_vectors

LEAST_COSINE = 0.7
LEAST_WORD_COSINE = 0.65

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
_ASSENT = 0  # the first pair
_RANKING = word_set("prioriti priorit preced prefer favor")
_GIVING = word_set("give given alway first top")
_NUMBERS = {"five": "5", "ten": "10", "fifteen": "15", "twenty": "20", "thirty": "30"}
_NUMBERS |= {"forty": "40", "fortyfive": "45", "fifty": "50", "sixty": "60", "ninety": "90"}
_AMOUNT = re.compile(
    rf"""
    \$ (\d[\d,.]{{0,14}})
    | \b ( \d[\d,.]{{0,14}} | forty[\s-]five | {"|".join(_NUMBERS)} ) [\s-]? (?: [a-z]+ \s )??
      (?: % | percent | min | hour | day | week | month | year | f(?:ee|oo)?t | mile | mph | knot )
    """,
    re.VERBOSE,
)
_NEGATIONS = word_set("not no never cannot nor neither dont without")
_FUNCTION_WORDS = word_set("""
    a an the this that these those to of for in on at by with and or be is are it its our your my
    their should must need needs as from any all
""")
_WORD = re.compile(r"\w+")

Pulls = dict[int, int]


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
    pulls = [_pulls(own, poles) for own in stems]
    sides = defaultdict(list)
    for row, (action, is_negated) in enumerate(zip(actions, negated, strict=True)):
        refuses = pulls[row].get(_ASSENT) == 1
        marks = "not" in stems[row], "onli" in stems[row]
        sides[bool(is_negated), refuses, marks, _amount(action), _favoured(stems[row])].append(row)

    points = word_vectors(stems) if vectors is None else np.asarray(vectors, np.float32)
    threshold = LEAST_WORD_COSINE if vectors is None else LEAST_COSINE
    mass = np.asarray(weights)
    groups = np.arange(len(actions))
    for rows in map(np.array, sides.values()):
        if len(rows) > 1:
            groups[rows] = rows[cluster(points[rows], mass[rows], threshold)]
    return most_central(points, mass, _part_opposites(groups, pulls))


def _words(action: str) -> list[str]:
    found = _WORD.findall(re.sub(r"n['’]t\b", " not", action.lower()))
    return ["not" if word in _NEGATIONS else word for word in found if word not in _FUNCTION_WORDS]


def _pulls(stems: list[str], poles: dict[str, tuple[int, int]]) -> Pulls:
    """The side that an action first takes on each axis."""
    return dict(poles[stem] for stem in reversed(stems) if stem in poles)


def _part_opposites(groups: NDArray[np.intp], pulls: list[Pulls]) -> NDArray[np.intp]:
    """Splits each group until no two members pull opposite ways on any axis."""
    parts: dict[int, list[tuple[int, Pulls]]] = defaultdict(list)
    labels = np.empty_like(groups)
    for row, (group, own) in enumerate(zip(groups.tolist(), pulls, strict=True)):
        # A request that takes no side belongs with the group's representative.
        parts[group] = parts[group] or [(group, dict(pulls[group]))]
        for label, shared in parts[group]:
            if all(shared.get(axis, side) == side for axis, side in own.items()):
                shared.update(own)
                labels[row] = label
                break
        else:
            parts[group].append((row, dict(own)))
            labels[row] = row
    return labels


def _amount(action: str) -> str:
    """To ask for 15 minutes is not to ask for 45."""
    found = _AMOUNT.search(action.lower())
    number = re.sub(r"[\s,-]", "", found[1] or found[2]) if found else ""
    return _NUMBERS.get(number, number)


def _favoured(stems: list[str]) -> str:
    """Who is to come first: "boats over trains" has all the words of "trains over boats"."""
    if _RANKING.isdisjoint(stems):
        return ""
    return next((stem[:4] for stem in stems if stem not in _RANKING | _GIVING), "")
