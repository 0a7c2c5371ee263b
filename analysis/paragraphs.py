"""Tell the line breaks that end a paragraph from those left by wrapping."""

import re
from collections.abc import Iterator
from itertools import pairwise

from analysis.abbreviations import BEFORE_NUMBERS, DANGLING
from analysis.boundaries import BULLETS, is_abbreviation, opens_sentence
from analysis.courtesies import is_courtesy_line

# Mail programs and PDF pages wrap between these widths.
NARROWEST_WRAP = 35
WIDEST_WRAP = 140
# In a proportional font, full lines differ in length by about this much.
FULL_LINE = 0.8

_BULLET = re.compile(rf"[{BULLETS}·] | [-–*+>o] \s | [-*] [^\W\d]", re.VERBOSE)
_NUMBER = re.compile(
    r"""
    \(? (?: \d{1,2} | [A-Za-z] | [ivx]{2,4} | [IVX]{2,4} ) (?: \.?\) | \. ) \s
    | \d{1,2} [.)] [A-Za-z]
    | \[ \d{1,3} \] \s
    """,
    re.VERBOSE,
)
_LINK_STARTS = ("http", "www.")
_CLOSERS = "\"'”’)]"


def paragraph_spans(block: str) -> Iterator[tuple[int, int]]:
    """The paragraphs of a run of lines that has no blank line in it or around it."""
    lines = block.split("\n")
    start = at = 0
    if len(lines) > 1:
        pairs = list(pairwise(line.strip() for line in lines))
        width = _wrap_width(pairs)
        in_item = False
        for raw, (line, following) in zip(lines, pairs, strict=False):
            if at == start:
                in_item = bool(_NUMBER.match(line) or _BULLET.match(line))
            at += len(raw) + 1
            if not _is_wrapped(line, following, width, in_item):
                yield start, at - 1
                start = at
    yield start, len(block)


def runs_past_blank_line(before: str, after: str) -> bool:
    """Whether a blank line is only double spacing or a page break in mid-sentence."""
    if not (after[0].islower() and before[-1].isalpha()) or _NUMBER.match(after):
        return False
    line = before[-WIDEST_WRAP - 1 :].rpartition("\n")[2]
    following = after[: WIDEST_WRAP + 1].partition("\n")[0].strip()
    if len(line) < NARROWEST_WRAP or _BULLET.match(after) or is_courtesy_line(following):
        return False
    if (last := _last_word(line)) in DANGLING:
        return last not in ("and", "or")
    # Some people start every paragraph in lower case, but their lines are not all alike.
    alike = len(following) <= len(line) / FULL_LINE
    is_link = following.startswith(_LINK_STARTS)
    return len(line) <= WIDEST_WRAP and alike and not line.islower() and not is_link


def _wrap_width(pairs: list[tuple[str, str]]) -> int:
    """The width that these lines were wrapped to, or 0 if none of them breaks in mid-sentence."""
    return max(
        (
            len(line)
            for line, following in pairs
            if NARROWEST_WRAP <= len(line) <= WIDEST_WRAP
            and len(following) <= WIDEST_WRAP
            and not (_NUMBER.match(following) or _BULLET.match(following))
            and (line[-1].isalnum() or line[-1] == ",")
            and (following[0].islower() or _last_word(line).lower() in DANGLING)
        ),
        default=0,
    )


def _last_word(line: str) -> str:
    return line.rsplit(None, 1)[-1]


def _is_wrapped(line: str, following: str, width: int, in_item: bool) -> bool:
    if _BULLET.match(following):
        return False
    last, first = _last_word(line), following.split(None, 1)[0]
    if len(line) <= 4 and (_NUMBER.fullmatch(line + " ") or _BULLET.fullmatch(line)):
        return True  # a marker that was parted from its item
    if is_courtesy_line(line) or is_courtesy_line(following):
        return False
    full = width > 0 and len(line) <= WIDEST_WRAP and len(line) + len(first) >= width * FULL_LINE
    dangling = last in DANGLING or (line.isupper() and len(last) > 1 and last.lower() in DANGLING)
    ending = last.rstrip(_CLOSERS)[-1:]

    if _NUMBER.match(following) and first != "v.":
        return full and not in_item and ending not in ".:;!?" and last not in ("and", "or")
    if dangling:
        return True
    if ending == ".":
        word = last[:-1].lstrip("(")
        if is_abbreviation(word) or word.lower() in BEFORE_NUMBERS:
            return full or first[0].islower() or first[0].isdigit() or first[0] == "§"
    if ending and ending in ".!?:…":
        # A line that happens to end with its sentence had no room for the next word.
        return full and len(line) + len(first) >= width and len(following) <= WIDEST_WRAP
    if first[0].islower() and not first.startswith(_LINK_STARTS):
        return len(line) >= NARROWEST_WRAP or ending in ",-" or _completes(line, following)
    if full:
        return not (opens_sentence(first) and len(first) > 1 and ending != ",")
    return _breaks_a_name(line, last, following)


def _completes(line: str, following: str) -> bool:
    """Short lines in lower case are a list, unless they add up to a sentence."""
    return line[0].isupper() and following[-1] in ".!?"


def _breaks_a_name(line: str, last: str, following: str) -> bool:
    """Whether a line of prose stops inside something like "the Coast / Guard" or "40 / C.F.R."."""
    return (
        NARROWEST_WRAP <= len(line) <= WIDEST_WRAP
        and len(following) <= len(line) / FULL_LINE
        and "." in following
        and not opens_sentence(following)
        and (last[-1] == "," or not last.islower() or following[0].isdigit())
        and 2 * sum(word.islower() for word in line.split()) > len(line.split())
    )
