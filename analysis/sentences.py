"""Split a comment into sentences, and say which of them are its substance."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from analysis.boundaries import BULLETS, LONGEST_SENTENCE, sentence_spans
from analysis.courtesies import Shape, salutation_end, shape_of
from analysis.paragraphs import paragraph_spans, runs_past_blank_line

CACHED_CHARACTERS = 4_000_000
# What a cached sentence costs in memory besides its text, in characters.
SENTENCE_OVERHEAD = 100
LONGEST_ADDRESS_BLOCK = 12


class Kind(IntEnum):
    BODY = 0
    GREETING = 1
    SIGNATURE = 2
    STUB = 3


class Sentence(NamedTuple):
    """Offsets count code points, and `key` is `fold(text[start:end])`."""

    start: int
    end: int
    paragraph: int
    kind: Kind
    key: str


class _Block(NamedTuple):
    """The text between two blank lines, split. Offsets and paragraphs count from its start."""

    sentences: list[tuple[int, int, int, str]]
    shapes: list[Shape]


class Splitter:
    """Keep one for a whole import: it remembers the paragraphs that form letters repeat."""

    def __init__(self) -> None:
        self._recent: dict[tuple[str, bool], _Block] = {}
        self._older: dict[tuple[str, bool], _Block] = {}
        self._recent_size = 0

    def split(self, text: str) -> list[Sentence]:
        """Sentences in order, trimmed, that together hold every character but whitespace."""
        sentences: list[Sentence] = []
        shapes: list[Shape] = []
        block_starts = set()
        paragraphs = 0
        at_top = True
        body, new = Kind.BODY, tuple.__new__  # twice as fast as Sentence(), on the hottest line
        for offset, source in _blocks(text):
            block = self._recent.get((source, at_top)) or self._remember(source, at_top)
            at_top = at_top and Shape.PROSE not in block.shapes
            block_starts.add(len(sentences))
            sentences += [
                new(Sentence, (offset + start, offset + end, paragraphs + paragraph, body, key))
                for start, end, paragraph, key in block.sentences
            ]
            shapes += block.shapes
            paragraphs = sentences[-1].paragraph + 1
        kinds = _courtesies(shapes, block_starts)
        if paragraphs == 1 and len(kinds) == len(shapes) and Shape.STUB not in shapes:
            return sentences  # a lone "Thank you!" is all that its sender had to say
        for index, kind in kinds.items():
            start, end, paragraph, _, key = sentences[index]
            sentences[index] = Sentence(start, end, paragraph, kind, key)
        return sentences

    def _remember(self, source: str, at_top: bool) -> _Block:
        """Two generations, so that whatever recurs outlives the text that came only once."""
        block = self._older.get((source, at_top)) or _split_block(source, at_top)
        size = len(source) + SENTENCE_OVERHEAD * len(block.sentences)
        if size <= CACHED_CHARACTERS:
            if self._recent_size + size > CACHED_CHARACTERS:
                self._older, self._recent, self._recent_size = self._recent, {}, 0
            self._recent[source, at_top] = block
            self._recent_size += size
        return block


_INVISIBLE = "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufe0e\ufe0f\ufeff"
_PLAIN_FORMS = {
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys("‘’‚‛ʼ", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("‐‑", "-"),
    "…": "...",
    **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)},  # full-width ASCII
}
_HAS_PLAIN_FORM = re.compile(f"[{''.join(_PLAIN_FORMS)}]")
# A tick says "yes", and a glyph that stands alone is all that there is to go by.
_LEADING_BULLETS = re.compile(rf"^(?:(?![✓✔])[\s{BULLETS}·])++(?=\S)")
_JOINERS = re.compile("[\u200c\u200d]+")


def fold(sentence: str) -> str:
    """The identity of a wording: what is left when only typography is taken away.

    The form is NFC, because NFKC would make "10²" and "102" one wording.
    """
    if sentence.isascii():
        if sentence.isprintable() and "  " not in sentence:
            return sentence.strip().lower()
    else:
        sentence = _HAS_PLAIN_FORM.sub(lambda found: _PLAIN_FORMS[found[0]], sentence)
        sentence = _JOINERS.sub(_meaningful_joiner, unicodedata.normalize("NFD", sentence))
        sentence = unicodedata.normalize("NFC", sentence.casefold())
        sentence = _LEADING_BULLETS.sub("", sentence)
    return " ".join(sentence.lower().split())


def _meaningful_joiner(found: re.Match[str]) -> str:
    """Joiners spell emoji and Persian words, but mean nothing beside English text."""
    before = found.string[found.start() - 1 : found.start()]
    after = found.string[found.end() : found.end() + 1]
    return "" if any(side.isascii() or side.isspace() for side in (before, after)) else found[0]


_BLANK_LINES = re.compile(r"(\n[^\S\n]*\n\s*)")


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    # Each replacement keeps the length, so offsets hold for the original.
    if "\r" in text:
        text = text.replace("\r\n", " \n")
    for line_break in "\r\v\f\x85\u2028\u2029":
        text = text.replace(line_break, "\n")
    offset = len(text) - len(text.lstrip())
    parts = _BLANK_LINES.split(text.strip())
    held: list[str] = []
    for index in range(0, len(parts) - 1, 2):
        part, gap, following = parts[index : index + 3]
        source = part.rstrip()
        gap_length = len(part) - len(source) + len(gap)
        if following[0].islower() and runs_past_blank_line(source, following):
            held += source, "\n".rjust(gap_length)
            continue
        if held:
            source, held = "".join([*held, source]), []
        yield offset, source
        offset += len(source) + gap_length
    if parts[-1]:
        yield offset, "".join([*held, parts[-1]])


def _split_block(source: str, at_top: bool) -> _Block:
    block = _Block([], [])
    for number, (first, last) in enumerate(paragraph_spans(source)):
        for start, end in _spans(source, first, last, at_top):
            sentence = source[start:end]
            key = fold(sentence)
            block.sentences.append((start, end, number, key))
            block.shapes.append(shape_of(sentence, key))
    return block


def _spans(source: str, first: int, last: int, at_top: bool) -> Iterator[tuple[int, int]]:
    """A paragraph's sentences, with a salutation at the top parted from what runs on."""
    paragraph = source[first:last].strip()
    first = source.index(paragraph[0], first)
    end = salutation_end(paragraph[:LONGEST_SENTENCE]) if at_top else 0
    salutation = paragraph[:end].rstrip()
    if salutation:
        yield first, first + len(salutation)
        first += len(salutation)
    for start, end in sentence_spans(paragraph[len(salutation) :]):
        yield first + start, first + end


_CLOSINGS = (Shape.CLOSING, Shape.THANKS, Shape.SIGN_OFF)
_PARTICULARS = (Shape.ADDRESS, Shape.DATE, Shape.OFFICE)
_NAME_LINES = (*_PARTICULARS, Shape.NAME)


def _courtesies(shapes: list[Shape], block_starts: set[int]) -> dict[int, Kind]:
    """The kind of each sentence that is not body, by its index."""
    kinds: dict[int, Kind] = {}
    prose = Shape.PROSE
    notable = [index for index, shape in enumerate(shapes) if shape is not prose]
    for index in notable:
        if shapes[index] is Shape.STUB:
            kinds[index] = Kind.STUB
        elif shapes[index] in _CLOSINGS and index not in kinds:
            kinds |= dict.fromkeys(_signature(shapes, block_starts, index), Kind.SIGNATURE)
        elif shapes[index] is Shape.SALUTATION:
            above = range(max(0, index - 2 * LONGEST_ADDRESS_BLOCK), index)
            for line in _letterhead(shapes, block_starts, above, kinds):
                kinds[line] = Kind.GREETING
            kinds[index] = Kind.GREETING
    if len(shapes) > 1 and shapes[-1] is Shape.SIGNER:
        kinds[len(shapes) - 1] = Kind.SIGNATURE
    # An address needs no salutation at the very top, and no closing at the very end.
    everything = range(len(shapes))
    if Shape.ADDRESS not in shapes and Shape.DATE not in shapes:
        return kinds
    for lines, kind in ((everything, Kind.GREETING), (everything[::-1], Kind.SIGNATURE)):
        run = _run_of_names(shapes, lines)
        if len(run) < len(shapes) and any(shapes[i] in (Shape.ADDRESS, Shape.DATE) for i in run):
            for line in _certain(shapes, block_starts, sorted(run)):
                kinds.setdefault(line, kind)
    return kinds


def _run_of_names(shapes: list[Shape], lines: range) -> range:
    lines = lines[:LONGEST_ADDRESS_BLOCK]
    for count, index in enumerate(lines):
        if shapes[index] not in _NAME_LINES:
            return lines[:count]
    return lines


def _certain(shapes: list[Shape], block_starts: set[int], lines: list[int]) -> Iterator[int]:
    """A bare name may be a heading: it counts only when an address or a title follows it."""
    vouched = False
    for index in reversed(lines):
        if shapes[index] is Shape.NAME:
            vouched = vouched and index + 1 not in block_starts
        else:
            vouched = shapes[index] in _PARTICULARS
        if vouched:
            yield index


def _letterhead(
    shapes: list[Shape], block_starts: set[int], above: range, kinds: dict[int, Kind]
) -> Iterator[int]:
    """The name and address lines above a salutation, reaching past a subject line or two."""
    lines: list[int] = []
    subject_lines = 0
    for index in reversed(above):
        subject_lines += shapes[index] is Shape.PROSE
        if subject_lines > 3 or kinds.get(index) in (Kind.SIGNATURE, Kind.GREETING):
            break
        lines.append(index)
    return _certain(shapes, block_starts, lines[::-1])


def _signature(shapes: list[Shape], block_starts: set[int], closing: int) -> range:
    """A closing and the lines that say who signed."""
    end = closing + 1
    named = shapes[closing] is Shape.SIGN_OFF
    while end < min(len(shapes), closing + LONGEST_ADDRESS_BLOCK):
        shape = shapes[end]
        if shape not in (*_NAME_LINES, Shape.SIGNER, Shape.SCRAP):
            break
        # After the name and a blank line, capitals may be the heading of an attachment.
        if named and end in block_starts and shape in (Shape.NAME, Shape.SCRAP):
            break
        named = True
        end += 1
    more_follows = end < len(shapes) and shapes[end] is Shape.PROSE
    if shapes[closing] is Shape.THANKS and more_follows and end <= closing + 2:
        return range(0)  # thanks in passing, perhaps before a heading
    return range(closing, end)
