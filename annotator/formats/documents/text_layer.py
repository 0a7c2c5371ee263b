"""The text that a PDF page holds, with its places."""

import ctypes
import math
import re
from collections import defaultdict
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from annotator.formats.documents.document import check_length
from annotator.formats.documents.lines import Page, Word, in_reading_order, lines_of

# Digits stand alone, so that a raised number is seen apart from the word before it.
_TOKEN = re.compile(r"\d+|[*†‡]+|[^\s\d*†‡\x02\ufffe.,;]+[\x02\ufffe]?|\S")
# PDFium's marks for a hyphen at the end of a line.
_HYPHENS = str.maketrans("\x02\ufffe\xad\u2010", "----")
_UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")


def read_text_layer(page: pypdfium2.PdfPage) -> tuple[Page, bool]:
    """Also says whether the text is garbled, as it is when a font does not name its characters."""
    by_turn: defaultdict[int, list[Word]] = defaultdict(list)
    box = page.get_bbox()
    with closing(page.get_textpage()) as layer:
        count = layer.count_chars()
        check_length(count)
        codes = (raw.FPDFText_GetUnicode(layer.raw, index) for index in range(count))
        text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        for token in _TOKEN.finditer(text):
            turn, word = _word(layer.raw, token, box)
            by_turn[turn].append(word)
    upright = max(by_turn, key=lambda turn: len(by_turn[turn]), default=0)
    lines = in_reading_order(lines_of(by_turn.pop(upright, [])))
    sideways = "\n".join(line.text for words in by_turn.values() for line in lines_of(words))
    height = box[2] - box[0] if upright % 2 else box[3] - box[1]
    return Page(lines, height, sideways), len(_UNMAPPED.findall(text)) > 0.3 * len(text)


def _word(layer: object, token: re.Match[str], box: tuple[float, ...]) -> tuple[int, Word]:
    """The word's direction in quarter turns, and its place on the page turned upright."""
    start = token.start()
    matrix, last = raw.FS_MATRIX(), raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(layer, start, matrix)
    raw.FPDFText_GetCharOrigin(layer, start, x, y)
    raw.FPDFText_GetLooseCharBox(layer, token.end() - 1, last)
    size = abs(raw.FPDFText_GetFontSize(layer, start)) * math.hypot(matrix.c, matrix.d)
    turn = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
    left, right, down = (
        (x.value, last.right, box[3] - y.value),
        (y.value, last.top, x.value - box[0]),
        (-x.value, -last.left, y.value - box[1]),
        (-y.value, -last.bottom, box[2] - x.value),
    )[turn]
    text = token[0].translate(_HYPHENS)
    # PDFium gives a character beyond the basic plane as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    # It also puts a line end, but no space, where the baseline jumps around a marker.
    before = token.string[max(start - 3, 0) : start].removesuffix("\r\n")
    spaced = before[-1:].isspace() or (token.string[start - 1] == "\n" and text[0].isalnum())
    return turn, Word(text, left, right, down, size or 1.0, spaced)
