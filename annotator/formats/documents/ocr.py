"""A picture of a page to lines, by the Tesseract program."""

import io
import re
import statistics
import subprocess
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring
from PIL import Image

from annotator.formats.documents.lines import Line, Page, Word, line_of

_SECONDS = 150
# Below this mean confidence the words are noise, from handwriting or a photograph.
_LEGIBLE = 55
_STRAY_WORDS = 10


def recognise(image: Image.Image, dpi: float) -> Page | None:
    """None if Tesseract is missing, fails, or sees writing that it cannot read."""
    picture = io.BytesIO()
    image.save(picture, "PPM")
    # Mode 1 also finds which way up the page is.
    command = ["tesseract", "-", "-", "--dpi", str(round(dpi)), "--psm", "1"]
    command += ["-c", "tessedit_create_hocr=1"]
    try:
        result = subprocess.run(
            command, input=picture.getvalue(), capture_output=True, timeout=_SECONDS, check=True
        )
        root = fromstring(result.stdout)
    except (OSError, subprocess.SubprocessError, SyntaxError):
        return None
    rows = [row for row in root.iter() if _numbers(row, "x_size") and any(map(_text, row))]
    confidences = [_numbers(word, "x_wconf")[0] for row in rows for word in row if _text(word)]
    if confidences and statistics.mean(confidences) < _LEGIBLE:
        return None if len(confidences) > _STRAY_WORDS else Page([], 0)
    if not rows:
        return Page([], 0)
    # Measured sizes wander from line to line, which would look like headings and notes.
    usual = statistics.median(_numbers(row, "x_size")[0] for row in rows)
    lines = [_line(row, image.size, usual, 72 / dpi) for row in rows]
    height = image.width if statistics.mode(map(_turn, rows)) % 2 else image.height
    return Page([line for line in lines if line.text], height * 72 / dpi)


def _line(row: Element, extent: tuple[int, int], usual: float, scale: float) -> Line:
    size = _numbers(row, "x_size")[0]
    size = usual if 0.87 < size / usual < 1.25 else size
    _, _, bottom = _upright(row, _turn(row), extent)
    y = bottom + (_numbers(row, "baseline") or [0.0])[-1]
    words = []
    for word in filter(_text, row):
        left, right, _ = _upright(word, _turn(row), extent)
        words.append(Word(_text(word), left * scale, right * scale, y * scale, size * scale))
    return line_of(words)


def _upright(element: Element, turn: int, extent: tuple[int, int]) -> tuple[float, float, float]:
    """Left, right and bottom, on the page turned upright."""
    left, top, right, bottom = _numbers(element, "bbox")
    return (
        (left, right, bottom),
        (-bottom, -top, right),
        (-right, -left, extent[1] - top),
        (top, bottom, extent[0] - left),
    )[turn]


def _turn(row: Element) -> int:
    return round(sum(_numbers(row, "textangle")) / 90) % 4


def _text(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _numbers(element: Element, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([^;]+)", element.get("title", ""))
    return [float(number) for number in found[1].split()] if found else []
