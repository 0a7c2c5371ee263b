"""Texts as sets of hashed runs of three words, and an index from those runs to the texts."""

import re
from collections.abc import Mapping, Sequence
from struct import pack
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from analysis.sentences import fold

Letter = tuple[int, ...]
Wordings = Mapping[int, str] | Sequence[str]
# Sorted and distinct. Hash order is arbitrary, so the first few are a fair sample.
Shingles = NDArray[np.uint32]

SHINGLE_WORDS = 3
_MIXER = np.uint32(0x9E3779B1)
_ASCII_WORDS = bytes(ord(c.lower() if c.isalnum() else " ") for c in map(chr, range(128))) * 2
_WORD = re.compile(r"[^\W_]+")


class Shingler:
    """Reads past case, punctuation and the ends of sentences, which senders lose."""

    def __init__(self, wordings: Wordings) -> None:
        self._wordings = wordings
        self._hashes: dict[int, bytes] = {}

    def length(self, letter: Letter) -> int:
        """In words."""
        return len(self._words(letter))

    def shingles(self, letter: Letter) -> Shingles:
        words = self._words(letter)
        runs = words[: max(1, len(words) - SHINGLE_WORDS + 1)].copy()
        for offset in range(1, min(SHINGLE_WORDS, len(words))):
            runs *= _MIXER
            runs += words[offset : offset + len(runs)]
        runs *= _MIXER
        runs.sort()
        is_first = np.ones(len(runs), np.bool_)
        is_first[1:] = runs[1:] != runs[:-1]
        return runs[is_first]

    def _words(self, letter: Letter) -> NDArray[np.uint32]:
        hashes = self._hashes
        return np.frombuffer(b"".join([hashes.get(n) or self._hash(n) for n in letter]), "<u4")

    def _hash(self, wording: int) -> bytes:
        text = self._wordings[wording]
        if text.isascii():
            words = text.encode().translate(_ASCII_WORDS, b"'").split()
        else:
            words = [word.encode() for word in _WORD.findall(fold(text).replace("'", ""))]
        self._hashes[wording] = hashes = pack(f"<{len(words)}I", *map(crc32, words))
        return hashes


def found_in(shingles: Shingles, other: Shingles) -> NDArray[np.bool_]:
    """Which of `shingles` the other text has too."""
    if not len(other):
        return np.zeros(len(shingles), np.bool_)
    found: NDArray[np.bool_] = other.take(other.searchsorted(shingles), mode="clip") == shingles
    return found


def overlap(one: Shingles, other: Shingles) -> int:
    if len(one) > len(other):
        one, other = other, one
    return int(np.count_nonzero(found_in(one, other)))


class ShingleIndex:
    """One sorted array of shingle and text number, packed: eight bytes for each word."""

    def __init__(self, texts: Sequence[Shingles]) -> None:
        self._entries = np.empty(sum(map(len, texts)), "<u8")
        halves = self._entries.view("<u4").reshape(-1, 2)
        self._texts = halves[:, 0]
        at = 0
        for number, shingles in enumerate(texts):
            halves[at : at + len(shingles), 0] = number
            halves[at : at + len(shingles), 1] = shingles
            at += len(shingles)
        self._entries.sort()

    def holders(
        self, probes: Shingles, limit: int | None = None
    ) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
        """The texts that have any of the probes, ascending, and how many each one has.

        With a limit, only the lowest-numbered holders of each probe are read.
        """
        keys = probes.astype(np.uint64) << np.uint64(32)
        starts = self._entries.searchsorted(keys)
        sizes = self._entries.searchsorted(keys | np.uint64(0xFFFFFFFF)) - starts
        if limit is not None:
            sizes = np.minimum(sizes, limit)
        entries = np.arange(sizes.sum()) + (starts - sizes.cumsum() + sizes).repeat(sizes)
        return np.unique(self._texts[entries], return_counts=True)
