"""The stretches of a sentence that could be elements of a verb's frame."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from analysis.abbreviations import word_set
from analysis.frames.parser import Parse, Word
from analysis.frames.syntax import SUBJECTS

MOST_STEPS_UP = 5
MOST_STEPS_DOWN = 3
_FUNCTION_WORDS = word_set("punct cc aux auxpass det mark neg case preconj")
_PUNCTUATION = word_set(", . : `` '' HYPH NFP")


class Candidate(NamedTuple):
    first: int
    last: int
    head: Word
    path: str  # the dependencies that lead from the verb to the head
    cut: str  # how it differs from the head's subtree


def candidates(verb: Word, parse: Parse) -> list[Candidate]:
    """Subtrees near the verb, and what they would be had the parser attached a phrase elsewhere."""
    found: dict[tuple[int, int], Candidate] = {}
    for each in _around(verb):
        first, last = trim(parse, each.first, each.last)
        if first <= last and not first <= verb.index <= last:
            found.setdefault((first, last), each._replace(first=first, last=last))
    return list(found.values())


def trim(parse: Parse, first: int, last: int) -> tuple[int, int]:
    while first <= last and parse.words[first].tag in _PUNCTUATION:
        first += 1
    while first <= last and parse.words[last].tag in _PUNCTUATION:
        last -= 1
    return first, last


def _around(verb: Word) -> Iterator[Candidate]:
    own = _phrases(verb)
    for child in own:
        yield Candidate(child.first, child.last, child, child.dep, "whole")
    for child in own:
        if child.dep != "conj":
            yield from _pieces(child, child.dep, MOST_STEPS_DOWN if child.index > verb.index else 1)
    for side in (
        [c for c in own if c.index < verb.index],
        [c for c in own if c.index > verb.index],
    ):
        for left, right in pairwise(side):
            yield Candidate(left.first, right.last, left, left.dep, f"with {right.dep}")
        if len(side) > 2:
            yield Candidate(side[0].first, side[-1].last, side[0], side[0].dep, "with all")
    # In "to build and test it", the parser gives the object to the last verb alone.
    last = verb
    while following := last.dependent("conj"):
        last = following
        if shared := last.dependent("dobj", "ccomp", "xcomp", "prep"):
            yield Candidate(shared.first, shared.last, shared, f"conj>{shared.dep}", "whole")
    if (complement := verb.dependent("xcomp")) and complement.first < complement.index:
        yield Candidate(complement.first + 1, complement.last, complement, "xcomp", "less to")

    path = ""
    for below, above in islice(pairwise(verb.lineage()), MOST_STEPS_UP):
        path += f"{below.dep}^"
        if below.index < above.index:
            yield Candidate(below.last + 1, above.last, above, path, "after")
            yield Candidate(above.index, above.index, above, path, "word")
        elif not above.tag.startswith(("VB", "IN")) or below is verb:
            yield Candidate(above.first, below.first - 1, above, path, "before")
            if above.head and above.head.dep == "prep" and (owner := above.head.head):
                # A relative clause often belongs to the noun before the one that it was hung on.
                yield Candidate(owner.first, below.first - 1, owner, f"{path}pobj^", "before")
        for child in _phrases(above):
            is_near = below is verb or child.dep in (*SUBJECTS, "dobj")
            if child is not below and is_near and child.dep not in ("compound", "amod"):
                yield Candidate(child.first, child.last, child, path + child.dep, "whole")


def _phrases(word: Word) -> list[Word]:
    return [child for child in word.children if child.dep not in _FUNCTION_WORDS]


def _pieces(word: Word, path: str, steps: int, top: Candidate | None = None) -> Iterator[Candidate]:
    """Each way to split a phrase in two before a modifier on its right edge."""
    top = top or Candidate(word.first, word.last, word, path, "whole")
    for child in _phrases(word):
        below = f"{path}>{child.dep}"
        if child.dep in SUBJECTS and word is top.head and word.dep in ("ccomp", "advcl"):
            # "We want | the agency | to act."
            yield Candidate(child.first, child.last, child, below, "whole")
            yield top._replace(first=child.last + 1, cut="less subject")
        elif child.index > word.index:
            if child.dep not in ("pobj", "dobj", "pcomp", "attr", "acomp"):
                joiner = word.dependent("cc") if child.dep == "conj" else None
                end = min(child.first, joiner.index) if joiner else child.first
                yield top._replace(last=end - 1, cut=f"less {child.dep} {steps}")
                if child.dep != "conj":
                    yield Candidate(child.first, child.last, child, below, "whole")
            if steps > 1 and child.last == word.last:
                yield from _pieces(child, below, steps - 1, top)
