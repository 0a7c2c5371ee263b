"""Find the sentences of one paragraph.

Each decision looks a fixed distance either side of its punctuation mark, which keeps time linear.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from analysis.abbreviations import (
    BEFORE_NUMBERS,
    CAPITALISED,
    DANGLING,
    GENERAL,
    LEADING,
    STARTERS,
    TITLES,
)

LONGEST_SENTENCE = 1000
SHORTEST_CUT = 400
LOOK_AROUND = 80
LONGEST_ASIDE = 250
LONGEST_ITEM = 500

BULLETS = "•‣⁃◦▪■●○➢➤►✓✔❖\uf0a7\uf0b7"  # the last two are Word's, from its symbol fonts
OPENERS = "\"'“‘«([{*_¿¡\u200b\ufeff"

_LISTED = BEFORE_NUMBERS | GENERAL | LEADING | TITLES
_CANDIDATE = re.compile(
    rf"""
    (?P<mark> [.!?…。！？){BULLETS}]
        (?: (?<=[.!?…。！？]) (?: [.!?…。！？] | [ \xa0][.!?](?!\w) )* )?
    )
    (?P<closers> (?<=[.!?…。！？]) (?: ["'”’»」)\]*\u200b-\u200f\u2060\ufeff] | \s["”](?!\S) )* )?
    (?P<footnote>
        \[\d{{1,3}}\] | [¹²³⁰⁴-⁹]{{1,3}}
      | (?: (?<=[a-z)]{{4}}\.) | (?<=\.["”]) ) \d{{1,3}} (?=\s{{1,3}}[A-Z])
    )?
    """,
    re.VERBOSE,
)
_PLAIN_STOP = re.compile(r"(?<=[a-z]{2}) \. \ {1,2} [A-Za-z]", re.VERBOSE)
_NEXT = re.compile(r"(\s*)(\S{0,80})")
_WORD = re.compile(r"[^\W\d_]+")
_LAST_PART = re.compile(r"[/(\[“\"—–-]|\.\.+")
_DOTTED = re.compile(r"(?: [A-Za-z]{1,2} \. | [A-Z][a-z]{2,4} \. )+ [A-Za-z][a-z]{0,3}", re.VERBOSE)
_NO_VOWELS = re.compile(r"[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]{2,4}")  # "Mktg."
_LINK = re.compile(
    r":// | www\. | @ | \. (?: com|org|gov|net|edu|html?|pdf|docx?|xlsx?|php|aspx? ) \b",
    re.VERBOSE | re.IGNORECASE,
)
_LABEL = re.compile(
    rf"""
    [-–*#\s{BULLETS}]* \(?
    (?: \d{{1,3}} (?: \.\d{{1,2}} )* [a-z]?    # 1, 2.3, 4a
      | [A-Za-z] | [ivx]{{2,5}} | [IVX]{{2,5}}
      | (?: [A-Z]{{1,3}}-? | Question\ ) \d{{1,2}}    # Q1, AB-2
    ) \)? \ ?
    """,
    re.VERBOSE,
)
_ITEM = re.compile(r"\(?(\d{1,2}|[a-z])")
_CITATION_GOES_ON = re.compile(
    r"[\d§¶] | \( [^)]{0,8} \d | [A-Z][A-Za-z]{0,4} \. \S* $", re.VERBOSE
)
_EMOJI = re.compile(r"(?:\s{0,2}[\u2600-\u26ff\u2764\ufe0f\u200d\U0001f1e6-\U0001faff])+")
_CUT_POINTS = [
    re.compile(pattern)
    for pattern in (
        r"[;\n](?=\s)|\n",
        r"[a-z]{3}[.!?:…]{1,9}(?=\s)",
        r",(?=\s(?:and|but|so|because|which|I)\s)",
        r",(?=\s)",
        r"\S(?=\s(?i:and|but|so|because|I)\s)",
        r"\s",
    )
]


def sentence_spans(paragraph: str) -> Iterator[tuple[int, int]]:
    """Offsets that cover the paragraph's text, without the whitespace between sentences."""
    for start, end in pairwise([0, *_cuts(paragraph), len(paragraph)]):
        while start < end:
            cut = end if end - start <= LONGEST_SENTENCE else _run_on_cut(paragraph, start)
            piece = paragraph[start:cut]
            if length := len(piece.strip()):
                first = cut - len(piece.lstrip())
                yield first, first + length
            start = cut


def is_abbreviation(word: str) -> bool:
    """Whether the full stop after this word may belong to the word."""
    lower = word.lower()
    return (
        lower in GENERAL
        or lower in LEADING
        or lower in TITLES
        or (lower in CAPITALISED and word[0].isupper())
        or (len(word) == 1 and word.isalpha())
        or bool(_NO_VOWELS.fullmatch(word))
        or ("." in word and bool(_DOTTED.fullmatch(word)) and not _LINK.search(word))
    )


def opens_sentence(token: str) -> bool:
    """Whether this is a capitalised word like "The", and not an initial like "A."."""
    token = token.lstrip(OPENERS)
    word = _WORD.match(token)
    if not word or not token[0].isupper() or word[0].lower() not in STARTERS:
        return False
    return token[word.end() : word.end() + 1] not in (".", "-")


def _cuts(text: str) -> Iterator[int]:
    start = 0
    next_item = ""
    for match in _CANDIDATE.finditer(text):
        at, end = match.span()
        if end == len(text):
            return
        if _is_plain_stop(text, start, at):
            start = end
            yield start
            continue
        mark = match["mark"]
        if mark in BULLETS:
            start = at
            yield at
            continue
        behind = text[max(start, at - LOOK_AROUND) : at]
        if not behind or behind.isspace():
            continue
        before = behind.rsplit(None, 1)[-1]
        ahead = _NEXT.match(text, end)
        assert ahead  # the pattern can match nothing
        gap, after = ahead.groups()

        if mark in (".", ")"):
            if len(behind) < 20 and _LABEL.fullmatch(behind):
                next_item = _item_after(before)
                continue
            if gap and len(before) <= 3 and _starts_item(text, at, behind, after, next_item):
                next_item = _item_after(before)
                start = at - len(before)
                yield start
                continue
        if mark == ")" or not _ends_sentence(match, behind, before, gap, after):
            continue
        if "(" in text[max(start, at - LONGEST_ASIDE) : at] and _in_aside(text, start, end):
            continue
        emoji = None if after.isascii() else _EMOJI.match(text, end)
        start = emoji.end() if emoji else end
        yield start


def _is_plain_stop(text: str, start: int, at: int) -> bool:
    """A short cut for most full stops: an ordinary word before, another after, no parenthesis."""
    word = text[text.rfind(" ", at - 20, at) + 1 or at : at]
    return (
        word not in _LISTED
        and bool(_PLAIN_STOP.match(text, at))
        and word.isalpha()
        and word.islower()
        and "(" not in text[max(start, at - LONGEST_ASIDE) : at]
    )


def _item_after(label: str) -> str:
    item = _ITEM.fullmatch(label)
    if not item:
        return ""
    return str(int(item[1]) + 1) if item[1].isdigit() else chr(ord(item[1]) + 1)


def _starts_item(text: str, at: int, behind: str, after: str, next_item: str) -> bool:
    """Whether the label that ends at `at` opens an item of a list typed on one line."""
    *earlier, label = behind.split()
    if not earlier or behind[-1].isspace():
        return False
    number = label.lstrip("(")
    if not after[:1].isupper() and (text[at] == ")" or not number.isdigit()):
        return False  # "(1) this and (2) that" is one sentence
    if number in ("1", "a") and earlier[-1].endswith(":"):
        return True
    if earlier[-1][0].isupper() and earlier[-1][-1].isalpha():
        return False  # "Table 2."
    if number == "1":
        return f" 2{text[at]} " in text[at : at + LONGEST_ITEM] and not opens_sentence(after)
    return number == next_item and bool(number)


def _ends_sentence(match: re.Match[str], behind: str, before: str, gap: str, after: str) -> bool:
    mark, closers = match["mark"], match["closers"] or ""
    if mark[-1] in "。！？":
        return True
    if not gap:
        return after[0].isupper() if match["footnote"] else _ends_unspaced(mark, before, after)
    first = after.lstrip(OPENERS)[:1]
    if first in (",", ";", ":", ")") or (first.islower() and closers.strip("\u200b\ufeff")):
        return False
    if closers and after.startswith("(") and not opens_sentence(after):
        return False  # the source of a quotation
    if "!" in mark or "?" in mark:
        in_name = mark == "!" and before.istitle() and before != behind.strip()  # "Jeopardy! is"
        return not (in_name and after in DANGLING)
    if mark != ".":
        return _ellipsis_ends(mark, before, after)
    word = before if before.isalpha() else _LAST_PART.split(before)[-1].lstrip(OPENERS)
    if (closers and closers not in "'’") or match["footnote"]:
        return not is_abbreviation(word) or first.isupper()
    return _full_stop_ends(word, behind, after)


def _ellipsis_ends(mark: str, before: str, after: str) -> bool:
    if before.endswith(("[", "(")) or mark == ". . .":
        return False  # words left out of a quotation
    if mark == "..":
        return after[:1].isupper() or not is_abbreviation(before)
    return after.lstrip(OPENERS)[:1].isupper()


def _full_stop_ends(word: str, behind: str, after: str) -> bool:
    lower = word.lower()
    following = after.lstrip(OPENERS)
    if lower in LEADING:
        return False
    if lower in BEFORE_NUMBERS and _is_reference(following):
        return False
    if is_abbreviation(word):
        if opens_sentence(after) or (after[:1].isdigit() and after[1:] in (".", ")", ".)")):
            return True
        if lower == "id" and following[:1].isupper():
            return True
        # Names are written with capitals, so "etc. Boats" is no name.
        if word.islower() and lower not in TITLES and word[1:].isalpha():
            return following[:1].isupper()
        return word.isupper() and word.isalpha() and len(word) > 1 and following.istitle()
    if word.istitle() and len(word) <= 6 and word.isalpha() and _CITATION_GOES_ON.match(after):
        # An abbreviation on no list shows itself by the company it keeps: "12 Harv. J. Legis. 3".
        earlier = behind.split()[-2:-1]
        if earlier and (earlier[0].isdigit() or earlier[0].endswith(".")):
            return bool(_LABEL.fullmatch(after[:-1]))
    return True


def _is_reference(token: str) -> bool:
    """Whether a token can follow "No." or "Art.": 12, USCG-2022-0222, IV, B."""
    token = token.rstrip(".,;:)")
    if any(character.isdigit() for character in token):
        return True
    return token != "I" and token != "A" and bool(_LABEL.fullmatch(token)) and token.isupper()


def _ends_unspaced(mark: str, before: str, after: str) -> bool:
    """Tell "bridge.The" from "example.Com", "Ph.D" and "3.5"."""
    word = _WORD.match(after)
    if not word or _LINK.search(f"{before}{mark}{after}"):
        return False
    if mark[-1] in "!?":
        return "=" not in after and before[-1].isalnum()
    if mark != ".":
        return opens_sentence(after)
    stem = before.lstrip(OPENERS)
    if is_abbreviation(stem) or len(stem) < 2:
        return opens_sentence(after) and len(word[0]) > 2 and stem.lower() not in LEADING
    if opens_sentence(after):
        return len(word[0]) > 1 or not stem[-1].isdigit()
    return stem.islower() and stem[-1].isalpha() and word[0][0].isupper() and len(word[0]) > 1


def _in_aside(text: str, start: int, at: int) -> bool:
    """Whether `at` is inside a short parenthesis that opened in the middle of this sentence."""
    behind = text[max(start, at - LONGEST_ASIDE) : at].lstrip()
    opened = behind.rfind("(")
    if opened <= max(0, behind.rfind(")")):
        return False
    aside, closed, _ = text[at : at + LONGEST_ASIDE].partition(")")
    return bool(closed) and "(" not in aside


def _run_on_cut(text: str, start: int) -> int:
    low, high = start + SHORTEST_CUT, start + LONGEST_SENTENCE
    for pattern in _CUT_POINTS:
        if found := list(pattern.finditer(text, low, high)):
            return found[-1].end()
    # One endless word: at least keep each accent with its letter.
    return next((at for at in range(high, low, -1) if not unicodedata.combining(text[at])), high)
