"""Recover the text that similar letters share, and judge whether it can be a form letter."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.shingles import Letter, Shingler, Shingles, Wordings, overlap

# (words, copies): the shorter a text, the likelier that strangers hit on it independently.
COPIES_NEEDED = ((40, 2), (25, 3), (15, 5), (10, 10))
LONGEST_COVER_NOTE = 60
_POINTER = re.compile(
    r"""
    \b (?: see | find | review | accept | refer \s to | submits? | in ) \s (?: \w+ \s ){0,2}
       (?: attach | enclos | upload )
    | \b (?: attached | enclosed ) ,? \s (?: is | are | please | you | comment | letter | file )
    | \b (?: comments? | letter | response ) \s (?: is \s | are \s )? (?: attached | enclosed )
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Version(NamedTuple):
    """A distinct letter, and how many comments have it."""

    letter: Letter
    shingles: Shingles
    copies: int


def copies_needed(words: float) -> float:
    return next((copies for least, copies in COPIES_NEEDED if words >= least), float("inf"))


def is_cover_note(master: Letter, wordings: Wordings) -> bool:
    """Whether it points at an attachment, and says little besides."""
    others = [wordings[n] for n in master if not _POINTER.search(wordings[n])]
    return len(others) < len(master) and len(" ".join(others).split()) < LONGEST_COVER_NOTE


def is_questionnaire(master: Letter, wordings: Wordings) -> bool:
    """Whether it is mostly questions, which people copy from a notice to answer them."""
    texts = [wordings[n] for n in master]
    return 2 * sum(len(text) for text in texts if text.endswith("?")) > sum(map(len, texts))


def shared_text(versions: Sequence[Version], shingler: Shingler) -> Letter:
    """The sentences that most of the senders have, in the words and order of a typical one."""
    half = sum(version.copies for version in versions) / 2
    commonest = max(versions, key=lambda version: version.copies)
    if commonest.copies > half:
        return commonest.letter
    shingles, places = np.unique(
        np.concatenate([version.shingles for version in versions]), return_inverse=True
    )
    weights = np.repeat([v.copies for v in versions], [len(v.shingles) for v in versions])
    common = shingles[np.bincount(places, weights) > half]
    votes: Counter[int] = Counter()
    for version in versions:
        votes.update(dict.fromkeys(version.letter, version.copies))

    def typicality(version: Version) -> tuple[int, int]:
        return sum(votes[n] > half for n in set(version.letter)), overlap(version.shingles, common)

    typical = max(versions, key=typicality).letter
    held = {n: 1.0 if votes[n] > half else _share(shingler.shingles((n,)), common) for n in typical}
    exact = tuple(n for n in typical if held[n] == 1)
    exact = _restore(exact, versions, {n for n in votes if votes[n] > half})
    # Where each sender's town is merged into most of the text, one version must stand for all.
    loose = tuple(n for n in typical if held[n] >= 0.6)
    return exact if shingler.length(exact) >= 0.7 * shingler.length(loose) else loose


def _share(shingles: Shingles, common: Shingles) -> float:
    return overlap(shingles, common) / max(1, len(shingles))


def _restore(master: Letter, versions: Sequence[Version], usual: set[int]) -> Letter:
    """Put back the usual sentences that the typical sender happened to cut or change."""
    sentences = list(master)
    letters, missing = [version.letter for version in versions], usual.difference(master)
    for wording in dict.fromkeys(n for letter in letters for n in letter if n in missing):
        holders = [letter for letter in letters if wording in letter]
        before = {n for letter in holders for n in letter[: letter.index(wording)]}
        at = max((place + 1 for place, n in enumerate(sentences) if n in before), default=0)
        sentences.insert(at, wording)
    return tuple(sentences)
