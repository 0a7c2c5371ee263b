"""A letter against its master, as a reader wants it: the changes in full, the rest folded."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

# A sentence that keeps this share of another's words is shown as an edit of it.
REWORDED = 0.6
MOST_PAIRS = 400


class Piece(NamedTuple):
    # "same" and "dropped" are whole sentences; "kept" and "cut" are words of a reworded one.
    kind: Literal["same", "dropped", "added", "kept", "cut"]
    text: str
    sentences: int = 0


def compare(
    master: Sequence[int], letter: Sequence[int], added: Collection[int], texts: Mapping[int, str]
) -> list[Piece]:
    """The arguments are wordings; `added` are those that the sender wrote."""
    pieces: list[Piece] = []
    present = set(letter)
    for _, a, b, c, d in SequenceMatcher(None, master, letter).get_opcodes():
        gone = [texts[row] for row in master[a:b] if row not in present]
        comparable = len(gone) * (d - c) <= MOST_PAIRS
        resplit = set(_words(" ".join(texts[row] for row in letter[c:d] if row not in added)))
        for row in letter[c:d]:
            if row not in added:
                pieces.append(Piece("same", texts[row], 1))
            elif comparable and (source := _reworded_from(texts[row], gone)):
                gone.remove(source)
                pieces += _word_by_word(source, texts[row])
            else:
                pieces.append(Piece("added", texts[row], 1))
        pieces += [Piece("dropped", text, 1) for text in gone if not set(_words(text)) <= resplit]
    runs = ((kind, list(run)) for kind, run in groupby(pieces, lambda piece: piece.kind))
    return [
        Piece(kind, " ".join(p.text for p in run), sum(p.sentences for p in run))
        for kind, run in runs
    ]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _reworded_from(sentence: str, candidates: list[str]) -> str | None:
    words = _words(sentence)
    scored = [(SequenceMatcher(None, _words(text), words).ratio(), text) for text in candidates]
    likeness, best = max(scored, default=(0, None))
    return best if likeness >= REWORDED else None


def _word_by_word(before: str, after: str) -> Iterator[Piece]:
    old, new = before.split(), after.split()
    for change, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if change != "equal" and a < b:
            yield Piece("cut", " ".join(old[a:b]))
        if c < d:
            yield Piece("kept" if change == "equal" else "added", " ".join(new[c:d]))


def novelty(master: Iterable[str], added: Sequence[str]) -> int:
    """How substantial an addition is: a mended typo counts for little, yet for more than none."""
    if not added:
        return 0
    known = _vocabulary(" ".join(master))
    return 1 + sum(len(word) for word in _words(" ".join(added)) if word not in known)


@lru_cache(maxsize=512)
def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(_words(text))
