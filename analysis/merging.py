"""Two people's edits of one text, put together so that neither's words are lost."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

# A sentence or a line, with the space that follows it.
_PIECE = re.compile(r".*?(?:[.!?]\s+|\n\s*|\Z)", re.DOTALL)


class Merged(NamedTuple):
    text: str
    # Whether both changed the same sentence, and so both versions of it are kept.
    clashed: bool = False


def merge(base: str, theirs: str, mine: str) -> Merged:
    """A three-way merge by sentences, as diff3 does by lines."""
    if theirs in (base, mine):
        return Merged(mine)
    if mine == base:
        return Merged(theirs)
    old, one, other = (list(filter(None, _PIECE.findall(text))) for text in (base, theirs, mine))
    in_one, in_other = _kept(old, one), _kept(old, other)
    anchors = [(at, in_one[at], in_other[at]) for at in sorted(in_one.keys() & in_other.keys())]
    pieces, clashed, (a, b, c) = [], False, (0, 0, 0)
    for i, j, k in [*anchors, (len(old), len(one), len(other))]:
        was, first, second = old[a:i], one[b:j], other[c:k]
        if _words(first) in (_words(was), _words(second)):
            pieces += second
        elif _words(second) == _words(was):
            pieces += first
        else:
            gone = set(_words(was)) - (set(_words(first)) & set(_words(second)))
            own = [piece for piece in first if piece.strip() not in gone]
            pieces += own + [p for p in second if p.strip() not in {*gone, *_words(own)}]
            clashed |= bool(was)
        if i < len(old):
            pieces.append(other[k] if one[j] == old[i] else one[j])
        a, b, c = i + 1, j + 1, k + 1
    spaced = [piece if piece[-1].isspace() else f"{piece} " for piece in pieces[:-1]]
    return Merged("".join(spaced + pieces[-1:]), clashed)


def _words(pieces: list[str]) -> list[str]:
    return [piece.strip() for piece in pieces]


def _kept(old: list[str], new: list[str]) -> dict[int, int]:
    blocks = SequenceMatcher(None, _words(old), _words(new)).get_matching_blocks()
    return {a + n: b + n for a, b, size in blocks for n in range(size)}
