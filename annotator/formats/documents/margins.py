"""What surrounds a page's body: running headers and footers, page numbers, footnotes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from annotator.formats.documents.lines import Line, Page

_MARGIN = 0.16
_MARGIN_LINES = 6
_PAGE_NUMBER = re.compile(
    r"\W*(?:p ?a ?g ?e\W*)?(?:\d{1,3}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?(?:\W*p ?a ?g ?e)?[ \]–-]*",
    re.IGNORECASE,
)
_NOTE_NUMBER = re.compile(r"(\d{1,3}|[*†‡]+)\.? ?(?=[^\d\s.,|])")


def without_furniture(pages: list[Page]) -> list[Page]:
    edges = [(_edge(page, top=True), _edge(page, top=False)) for page in pages]
    seen: defaultdict[tuple[int, str], set[int]] = defaultdict(set)
    for number, (top, bottom) in enumerate(edges, start=1):
        for line in top + bottom:
            for key in _keys(line, number):
                for band in (-1, 0, 1):
                    seen[round(line.y / 8) + band, key].add(number)
    # Two pages are enough in a short letter; a long file may have a header for each part.
    enough = 2 if len(pages) < 6 else 3

    def is_furniture(line: Line, number: int, outermost: bool) -> bool:
        if line.label:
            return False
        return bool(
            (outermost and _PAGE_NUMBER.fullmatch(line.text))
            or re.fullmatch(rf"(?:.{{0,70}}[|–-] )?Page {number}(?: of \d+)?", line.text)
        ) or any(len(seen[round(line.y / 8), key]) >= enough for key in _keys(line, number))

    kept = []
    for number, (page, sides) in enumerate(zip(pages, edges, strict=True), start=1):
        dropped: set[Line] = set()
        for side in sides:
            run: list[Line] = []
            for line in side:
                if not is_furniture(line, number, outermost=not run):
                    break
                run.append(line)
                # Form letters repeat their first lines too, but the body follows without a gap.
                if _PAGE_NUMBER.fullmatch(line.text) or _stands_apart(run, page):
                    dropped.update(run)
        lines = [line for line in page.lines if line not in dropped]
        if not lines:
            lines = [line for line in page.lines if not _PAGE_NUMBER.fullmatch(line.text)]
        kept.append(page._replace(lines=lines))
    return kept


def _edge(page: Page, top: bool) -> list[Line]:
    """The lines in a margin, outermost first."""

    def depth(line: Line) -> float:
        return line.y if top else page.height - line.y

    inside = (line for line in page.lines if depth(line) < _MARGIN * page.height)
    return sorted(inside, key=depth)[:_MARGIN_LINES]


def _keys(line: Line, page_number: int) -> Iterator[str]:
    """Equal for lines that differ only in a number that counts with the pages."""
    text = line.text.lower()
    yield re.sub(r"\W", "", text)
    for number in re.finditer(r"\d{1,6}", text):
        rest = re.sub(r"\W", "", f"{text[: number.start()]}_{text[number.end() :]}")
        yield f"{rest} {int(number[0]) - page_number}"


def _stands_apart(run: list[Line], page: Page) -> bool:
    last = run[-1]
    return all(abs(line.y - last.y) > 1.45 * last.size for line in page.lines if line not in run)


def body_size(pages: list[Page]) -> float:
    """The largest size in wide use, since a legal brief can be mostly footnotes."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            sizes[round(line.size * 2) / 2] += len(line.text)
    most = max(sizes.values(), default=0)
    return max((size for size, count in sizes.items() if count >= 0.4 * most), default=0)


def split_notes(page: Page, size: float, after_notes: bool) -> tuple[list[Line], list[Line]]:
    """The body and the footnotes. `after_notes` says that a note may run on from the last page."""
    lines = sorted(page.lines, key=lambda line: line.y)
    small_from = len(lines)
    while small_from and lines[small_from - 1].size < 0.95 * size:
        small_from -= 1
    start = len(lines)
    markers: set[str] = set()
    for index, line in enumerate(lines):
        number, is_small = _note_number(line), index >= small_from > 0
        if (line.label in markers) or (number and is_small and (number in markers or line.label)):
            start = index
            break
        # A scan shows no raised markers, so small type at the foot has to do.
        if number and is_small and not markers and line.y > 0.7 * page.height:
            start = index
            break
        markers.update(line.markers)
    if after_notes and 0 < small_from < start:
        gaps = [n for n in range(small_from, start) if lines[n].y - lines[n - 1].y > 1.6 * size]
        start = gaps[-1] if gaps else start
    if start == len(lines):
        return page.lines, []
    # In two columns, the other column's body runs on beside the notes.
    first = lines[start]
    foot = {
        line for line in lines[start:] if line.size < 1.05 * first.size or line.size < 0.95 * size
    }
    notes = [
        replace(line, label=number) if (number := _note_number(line)) in markers else line
        for line in page.lines
        if line in foot
    ]
    return [line for line in page.lines if line not in foot], notes


def _note_number(line: Line) -> str:
    found = _NOTE_NUMBER.match(line.text)
    return line.label or (found[1] if found else "")
