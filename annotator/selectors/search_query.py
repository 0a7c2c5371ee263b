"""What was typed into the search box, as words; and where those words are in a text."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, product
from typing import NamedTuple

import Stemmer

from annotator.errors import InputError

MAX_CHARACTERS = 500
MAX_TERMS = 20

_TERM = re.compile(r'([-−]?)(?:["“”]([^"“”]*)["“”]?|([^\s"“”]+))')
# Suffixes, with the endings that may follow them. Each spelling costs a look-up in the index.
_SUFFIXES = {
    "-": "- s es ed ing ings edly ingly ness nesses nessed nessing ying or ors",
    "at iz aliz icat enc anc": "e es ed ing",
    "er eer ion ent ment": "- s ed ing",
    "al ial ic ical ent ant ional ational mental ous eous ive ative ful eful": "- s ly ness",
    "e ate ionate": "- ly ness",
    "anc enc it icit abilit ibilit ilit ivit alit": "y ies",
    "abl ibl eabl l": "e es y",
    "y ie ement ism alism ation ication ization alization izer ator entative": "- s",
}


class Piece(NamedTuple):
    text: str
    marked: bool


@lru_cache(maxsize=1000)
def forms_of(word: str) -> frozenset[str]:
    """The spellings with this word's Snowball stem. Most are no words, and find nothing."""
    if not (word.isascii() and word.isalpha()):
        return frozenset([word])
    # A stemmer has state, so threads cannot share one.
    stemmer = Stemmer.Stemmer("english", 0)
    stem = stemmer.stemWord(word)
    roots = {stem, stem[:-1], stem + stem[-1], stem[:-2] + "y"}
    spellings = {word, word + "s", word.removesuffix("s")}
    for suffixes, endings in _SUFFIXES.items():
        parts = product(roots, suffixes.split(), endings.split())
        spellings.update("".join(each).replace("-", "") for each in parts)
    return frozenset(form for form in spellings if stemmer.stemWord(form) == stem)


@dataclass(frozen=True)
class Term:
    """Words that follow one another. They hold only letters, digits and accents."""

    words: tuple[str, ...]
    exact: bool
    excluded: bool

    @cached_property
    def phrases(self) -> frozenset[tuple[str, ...]]:
        """Any one of these is a match."""
        if self.exact or len(self.words) > 1:
            return frozenset([self.words])
        return frozenset((form,) for form in forms_of(self.words[0]))


def _in_word(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] == "L" or category in ("Nd", "Nl") or "\u0300" <= character <= "\u036f"


def _words(text: str) -> list[tuple[str, int, int]]:
    """Each word in lower case, with its offsets."""
    found, start = [], 0
    for is_word, characters in groupby(text, _in_word):
        run = "".join(characters)
        if is_word and any(map(str.isalnum, run)):
            # Python alone lowers the dotted capital I to two characters.
            lowered = "".join(c if c == "İ" else c.lower() for c in run)
            found.append((lowered, start, start + len(run)))
        start += len(run)
    return found


def parse(typed: str) -> list[Term]:
    """Words, "phrases" and -exclusions. Any other punctuation only parts words."""
    terms = dict.fromkeys(
        Term(words, exact=bool(phrase), excluded=bool(minus))
        for minus, phrase, bare in _TERM.findall(typed)
        if (words := tuple(word for word, *_ in _words(phrase or bare)))
    )
    if len(terms) > MAX_TERMS:
        raise InputError(
            f"Search for at most {MAX_TERMS} words or phrases. Put a whole sentence in quotes."
        )
    return list(terms)


def highlight(text: str, terms: Iterable[Term]) -> list[Piece]:
    """The text, cut where matches start and end."""
    found = _words(text)
    words = tuple(word for word, *_ in found)
    marked = [False] * len(text)
    for term in (term for term in terms if not term.excluded):
        length = len(term.words)
        for at in range(len(words) - length + 1):
            if words[at : at + length] in term.phrases:
                start, end = found[at][1], found[at + length - 1][2]
                marked[start:end] = [True] * (end - start)
    runs = groupby(zip(text, marked, strict=True), lambda pair: pair[1])
    return [Piece("".join(character for character, _ in run), mark) for mark, run in runs]
