"""Placed words to lines. Lengths are in points, and y grows down the page."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from annotator.formats.documents.document import clean

CELL_BREAK = " | "
BULLET = re.compile(r"(?:[•●○◦▪■➢►*–-]|o|\(?(?:\d{1,3}|[A-Za-z]|[ivxIVX]{1,5})[.)])(?: |$)")
_MOST_BLOCKS = 500
_MARKER = re.compile(r"[\d*†‡,–-]+|[ivxl]+")
_SUPERSCRIPTS = str.maketrans("0123456789-–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_TAKES_A_POWER = re.compile(r"(?:\b(?:[ck]?m|ft|yd|mi|[Rr])|[x×] ?10)$")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
# Word's bullets are private characters of the Symbol and Wingdings fonts.
_SYMBOL_BULLET = re.compile("^[\uf020-\uf0ff] ?")


class Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    size: float
    spaced: bool = True


@dataclass(frozen=True)
class Line:
    """`label` is the raised number that opens a note; `markers` are those taken out of `text`."""

    text: str
    left: float
    right: float
    y: float
    size: float
    label: str = ""
    markers: tuple[str, ...] = ()


class Page(NamedTuple):
    """Lines are in reading order. `sideways` is text that runs another way, such as a stamp."""

    lines: list[Line]
    height: float
    sideways: str = ""

    @property
    def characters(self) -> int:
        return sum(len(line.text) for line in self.lines)


def lines_of(words: Iterable[Word]) -> list[Line]:
    rows: list[list[Word]] = []
    anchor = None
    for word in words:
        size = max(word.size, anchor.size) if anchor else 0
        if anchor and abs(word.y - anchor.y) < 0.65 * size and word.left > rows[-1][-1].left - size:
            rows[-1].append(word)
            anchor = word if word.size >= anchor.size else anchor
        else:
            rows.append([word])
            anchor = word
    return [line for row in rows if (line := line_of(row)).text]


def in_reading_order(lines: list[Line]) -> list[Line]:
    """The order of drawing keeps columns apart, but a figure or footer may be drawn first."""
    blocks = [lines[:1]]
    for above, line in pairwise(lines):
        if not 0 < line.y - above.y < 3 * line.size:
            blocks.append([])
        blocks[-1].append(line)
    if not 1 < len(blocks) <= _MOST_BLOCKS:
        return lines
    ordered: list[tuple[float, float, list[Line]]] = []
    for block in blocks:
        left, right = min(line.left for line in block), max(line.right for line in block)
        beneath = (
            index
            for index, (start, end, other) in enumerate(ordered)
            if other[0].y > block[-1].y + 1 and start < right and left < end
        )
        ordered.insert(next(beneath, len(ordered)), (left, right, block))
    return [line for _, _, block in ordered for line in block]


def line_of(words: list[Word]) -> Line:
    typical = _typical(words)
    text, label, markers = "", "", []
    for before, word in pairwise([words[0], *words]):
        # Word hides a bookmark's name beside some markers, in one-point type.
        if word.size < 0.2 * typical.size and word.size < 2:
            continue
        raised = word.size < 0.9 * typical.size and word.y < typical.y - 0.15 * typical.size
        if raised and _MARKER.fullmatch(word.text):
            if not text:
                label = text = word.text
            elif _TAKES_A_POWER.search(text):
                text += word.text.translate(_SUPERSCRIPTS)
            else:
                markers.append(word.text)
            continue
        is_lead_in = text in ("", label) or text.endswith(":") or BULLET.fullmatch(text)
        if word.left - before.right > 2 * typical.size and not is_lead_in:
            text += CELL_BREAK
        elif word.spaced or text == label:
            text += " "
        text = (text + word.text).lstrip()
    text = _SYMBOL_BULLET.sub("• ", clean(text)).translate(_LIGATURES).strip()
    if not text.strip("_ "):
        text = ""
    left, right = words[0].left, words[-1].right
    return Line(text, left, right, typical.y, typical.size, label, tuple(markers))


def _typical(words: list[Word]) -> Word:
    """A word of the line's own size: small capitals and markers are smaller, bullets larger."""
    remaining = sum(len(word.text) for word in words) / 6
    for word in sorted(words, key=lambda word: -word.size):
        remaining -= len(word.text)
        if remaining < 0:
            return word
    return words[0]
