"""Finding redacted words again without keeping them, and putting a marker in their place."""

import hashlib
import re
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from analysis.sentences import fold

Span = tuple[int, int]

# Chinese, Japanese and Thai put no spaces between words, so each character counts as one.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(
    rf"\[Redacted: [^\[\]]{{1,200}}\]|([{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f])+)"
)
_BUCKETS = 4096


def marker(reason: str) -> str:
    return f"[Redacted: {reason}]"


def _tokens(text: str) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(text) if token[1]]


def words_of(text: str) -> list[str]:
    """Without case, punctuation or markers."""
    return [fold(token[0]) for token in _tokens(text)]


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def _weight(word: str) -> int:
    return zlib.crc32(word.encode())


class Fingerprint(NamedTuple):
    """Recognises a run of whole words, however it is spaced, punctuated or capitalised."""

    length: int
    # A sum over the words, which rules out most places without hashing them.
    bucket: int
    digest: str
    # The punctuation that was selected with them, and goes with them.
    before: str
    after: str

    @classmethod
    def of(cls, text: str) -> "Fingerprint":
        """The text must have a word."""
        tokens, words = _tokens(text), words_of(text)
        ends = text[: tokens[0].start()].lstrip(), text[tokens[-1].end() :].rstrip()
        return cls(len(words), sum(map(_weight, words)) % _BUCKETS, digest(" ".join(words)), *ends)

    def find(self, text: str) -> list[Span]:
        tokens = _tokens(text)
        words = [fold(token[0]) for token in tokens]
        sums = [0, *accumulate(map(_weight, words))]
        spans: list[Span] = []
        free = 0
        for at, (low, high) in enumerate(zip(sums, sums[self.length :], strict=False)):
            if at < free or (high - low) % _BUCKETS != self.bucket:
                continue
            if digest(" ".join(words[at : at + self.length])) == self.digest:
                free = at + self.length
                start, end = tokens[at].start(), tokens[free - 1].end()
                if text.endswith(self.before, spans[-1][1] if spans else 0, start):
                    start -= len(self.before)
                spans.append((start, end + len(self.after) * text.startswith(self.after, end)))
        return spans


class Cut:
    """A text with a marker in place of each of some spans, which are in order and apart."""

    def __init__(self, text: str, spans: Sequence[Span], mark: str) -> None:
        self.spans = spans
        self._starts, self._ends = [start for start, _ in spans], [end for _, end in spans]
        self._shifts = [0, *accumulate(len(mark) - (end - start) for start, end in spans)]
        kept = zip([0, *self._ends], [*self._starts, len(text)], strict=True)
        self.text = mark.join(text[start:end] for start, end in kept)

    def moved(self, offset: int) -> int:
        """Where an offset is now. One inside a span goes to its marker's end."""
        at = bisect_left(self._starts, offset)
        return max(offset, self._ends[at - 1] if at else 0) + self._shifts[at]

    def touches(self, start: int, end: int) -> bool:
        return bisect_right(self._ends, start) < bisect_left(self._starts, end)


def split_at(spans: Sequence[Span], sentences: Sequence[Span]) -> list[Span]:
    """A span for each sentence that one reaches, so that no sentence is left empty."""
    starts, ends = [start for start, _ in sentences], [end for _, end in sentences]
    pieces: list[Span] = []
    for start, end in spans:
        reached = sentences[bisect_right(ends, start) : bisect_left(starts, end)]
        inner = [edge for sentence in reached for edge in sentence][1:-1]
        edges = [start, *inner, end]
        pieces += zip(edges[::2], edges[1::2], strict=True)
    return pieces
