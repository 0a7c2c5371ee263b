"""Pages of lines to paragraphs, and where each page starts among them."""

import re
import statistics
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from annotator.formats.documents.lines import BULLET, CELL_BREAK, Line, Page
from annotator.formats.documents.margins import body_size, split_notes, without_furniture

_BREAK = "\n\n"
# Not after an initial or a common abbreviation.
_SENTENCE_END = re.compile(
    r"""(?:(?<!\b[A-Zv])(?<!\b(?:Mr|Ms|Dr|No|St))(?<!\b(?:Fed|Reg|Mrs|Sec))\.|[!?:])["'”’)\]]*$"""
)
_INTRUDING_LINES = 8
_ITEM_END = re.compile(r"(?:;|[;,] and|[;,] or)$")
# As in "medium- to long-term".
_SUSPENDED = re.compile(r"(?:and|or|to) \w+-\w")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_PREFIXES = {"non", "self", "well", "anti", "cross", "long", "short", "high", "low", "one", "two"}


@dataclass(frozen=True)
class _Placed:
    """`is_full` says that the line ran to the right margin, as a wrapped one does."""

    page: int
    line: Line
    is_full: bool


# Pieces of text, each with its page.
_Paragraph = list[tuple[int, str]]


def flow(pages: list[Page]) -> tuple[str, list[int]]:
    pages = without_furniture(pages)
    size = body_size(pages)
    body: list[_Placed] = []
    notes: list[_Placed] = []
    intruders: list[_Placed] = []
    foot: list[Line] = []
    for number, page in enumerate(pages):
        lines, foot = split_notes(page, size, after_notes=bool(foot))
        placed = _place(number, lines, page)
        notes += _place(number, foot, page)
        if bridge := _bridge(body, placed):
            end, start = bridge
            intruders += body[end:] + placed[:start]
            del body[end:], placed[:start]
        body += placed
    words = _vocabulary(pages)
    # A note counts wholly to the page where it starts.
    apart = _paragraphs(notes, words) + _paragraphs(intruders, words)
    asides = [(note[0][0], "".join(text for _, text in note)) for note in apart]
    asides += [(number, page.sideways) for number, page in enumerate(pages) if page.sideways]
    # Notes go before a paragraph that runs on to the next page: whole, and still on their page.
    ordered = [((p[0][0], 2 * (p[-1][0] > p[0][0])), p) for p in _paragraphs(body, words)]
    ordered += [((number, 1), [(number, text)]) for number, text in asides]
    ordered.sort(key=lambda entry: entry[0])
    return _assemble([paragraph for _, paragraph in ordered], len(pages))


def _bridge(body: list[_Placed], page: list[_Placed]) -> tuple[int, int] | None:
    """Where a sentence breaks off and resumes overleaf, around a letterhead or unmarked notes."""
    start = next((n for n, placed in enumerate(page[:_INTRUDING_LINES]) if placed.is_full), None)
    if start is None or not page[start].line.text[0].islower():
        return None
    resumed = page[start]
    if start and resumed.line.y - page[start - 1].line.y < 2 * resumed.line.size:
        return None
    for end in range(len(body), max(len(body) - _INTRUDING_LINES, 0), -1):
        last = body[end - 1]
        if last.page != resumed.page - 1:
            break
        is_apart = end == len(body) or body[end].line.y - last.line.y > 1.6 * last.line.size
        is_alike = abs(last.line.size - resumed.line.size) < 0.08 * resumed.line.size
        if is_apart and is_alike and _stops_short_of_a_sentence(last):
            return end, start
    return None


def _assemble(paragraphs: list[_Paragraph], page_count: int) -> tuple[str, list[int]]:
    pieces: list[str] = []
    offsets: list[int] = []
    length = 0
    for paragraph in paragraphs:
        for index, (page, text) in enumerate(paragraph):
            if pieces and not index:
                text = _BREAK + text
            offsets += [length + len(text) - len(text.lstrip())] * (page + 1 - len(offsets))
            pieces.append(text)
            length += len(text)
    return "".join(pieces), offsets + [length] * (page_count - len(offsets))


def _place(number: int, lines: list[Line], page: Page) -> list[_Placed]:
    # Lines that start near one another are one column.
    margins: dict[int, float] = {}
    for line in page.lines:
        for band in range(round(line.left / 36) - 2, round(line.left / 36) + 3):
            margins[band] = max(margins.get(band, line.right), line.right)
    placed = []
    for index, line in enumerate(lines):
        following = lines[index + 1].text.split()[0] if index + 1 < len(lines) else "x" * 12
        needed = (len(following) + 6) * (line.right - line.left) / len(line.text)
        is_full = len(line.text) > 25 and line.right + needed > margins[round(line.left / 36)]
        placed.append(_Placed(number, line, is_full))
    return placed


def _paragraphs(lines: list[_Placed], words: Counter[str]) -> list[_Paragraph]:
    if not lines:
        return []
    leadings = _leadings(lines)
    paragraphs = [[(lines[0].page, lines[0].line.text)]]
    for above, below in pairwise(lines):
        joint = _joint(above, below, leadings.get(below.page, 1.2))
        text = below.line.text
        if joint == _BREAK:
            paragraphs.append([(below.page, text)])
            continue
        page, previous = paragraphs[-1][-1]
        if joint == " " and re.search(r"\S[-–—/]$", previous[-2:]) and not _SUSPENDED.match(text):
            joint = "" if previous[-1] != "/" or text[0].islower() else " "
            if _splits_a_word(previous, text, words):
                paragraphs[-1][-1] = (page, previous[:-1])
        paragraphs[-1].append((below.page, joint + text))
    return paragraphs


def _leadings(lines: list[_Placed]) -> dict[int, float]:
    """Each page's distance between the lines of a paragraph, as a multiple of the type size."""
    steps: dict[int, list[float]] = {}
    for above, below in pairwise(lines):
        step = (below.line.y - above.line.y) / below.line.size
        if above.page == below.page and _stops_short_of_a_sentence(above) and 0.8 < step < 3:
            steps.setdefault(above.page, []).append(step)
    return {page: statistics.median_low(values) for page, values in steps.items()}


def _stops_short_of_a_sentence(placed: _Placed) -> bool:
    return placed.is_full and not _SENTENCE_END.search(placed.line.text)


def _joint(above: _Placed, below: _Placed, leading: float) -> str:
    """A space for a wrapped line, a line end as in an address, or a paragraph break."""
    upper, lower = above.line, below.line
    ended = bool(_SENTENCE_END.search(upper.text))
    step = (lower.y - upper.y) / max(upper.size, lower.size)
    turns = above.page != below.page or step < -1
    spaced = not turns and step > 1.2 * leading + 0.05
    is_item = bool(BULLET.match(lower.text))
    if lower.label or CELL_BREAK in upper.text or CELL_BREAK in lower.text:
        return _BREAK
    if lower.text[0].islower() and not ended and not is_item and (turns or step < 2 * leading):
        return " " if above.is_full or not spaced else _BREAK
    if spaced or abs(upper.size - lower.size) > 0.13 * upper.size:
        return _BREAK
    # A wrapped line can happen to start with "(a)" or a dash, but not with a bullet.
    is_bulleted = not re.match(r"[\w(–-]", lower.text) or lower.text.startswith("o ")
    if is_item and (is_bulleted or ended or not above.is_full or _ITEM_END.search(upper.text)):
        return _BREAK
    if not above.is_full:
        return _BREAK if ended or turns else "\n"
    is_indented = lower.left > upper.left + upper.size and not BULLET.match(upper.text)
    return _BREAK if ended and (turns or is_indented) and not lower.text[0].islower() else " "


def _vocabulary(pages: list[Page]) -> Counter[str]:
    text = " ".join(line.text for page in pages for line in page.lines)
    return Counter(_WORD.findall(text.lower()))


def _splits_a_word(upper: str, lower: str, words: Counter[str]) -> bool:
    """Whether a line's last hyphen is the typesetter's. The document is the only dictionary."""
    before, after = re.search(r"(?:^|\s)\W*([^\W\d_]+)-$", upper[-60:]), _WORD.match(lower)
    if not before or not after or not lower[0].islower():
        return False
    head, tail = before[1].lower(), after[0].lower()
    if words[head + tail] or words[f"{head}-{tail}"]:
        return words[head + tail] > words[f"{head}-{tail}"]
    # Each half is counted once for this very place.
    is_compound = (len(head) > 3 and words[head] > 1) or (len(tail) > 4 and words[tail] > 1)
    return not (is_compound or head in _PREFIXES or "-" in tail or before[1].isupper())
