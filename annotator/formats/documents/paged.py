"""PDFs and images, page by page, with OCR for the pages that need it."""

import math
import shutil
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError
from pypdfium2 import raw

from annotator import limits
from annotator.formats.documents.document import (
    Document,
    Problem,
    UnreadableError,
    check_length,
    check_limit,
)
from annotator.formats.documents.flow import flow
from annotator.formats.documents.lines import Page
from annotator.formats.documents.ocr import recognise
from annotator.formats.documents.text_layer import read_text_layer

IMAGE_PIXELS = 150_000_000
_OCR_PIXELS = 25_000_000
_OCR_DPI = 300
_OCR_AT_ONCE = 2
# A scan may carry this much real text in a stamp or a running header.
_STAMP_CHARACTERS = 300
_EMPTY = Page([], 0)

# The limit above is checked instead of Pillow's, before anything is decoded.
Image.MAX_IMAGE_PIXELS = None


class _Sheet(NamedTuple):
    """A page's own text, None if it is damaged, and its picture if it needs OCR."""

    page: Page | None
    picture: tuple[Image.Image, float] | None = None


def read_pdf(path: Path, progress: Callable[[], None]) -> Document:
    try:
        pdf = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError(Problem.ENCRYPTED, "The file needs a password.") from error
        raise UnreadableError(Problem.BROKEN, "The PDF is damaged or cut short.") from error
    with closing(pdf):
        check_limit(len(pdf), limits.DOCUMENT_PAGES, "pages")
        document = _read("pdf", (_pdf_sheet(pdf, index) for index in range(len(pdf))), progress)
        if not document.problem and _holds_more(pdf):
            detail = "The PDF holds embedded documents or a dynamic form, which are not read."
            problem = Problem.UNSUPPORTED
            return Document("pdf", document.text, document.pages, problem, detail, document.ocr)
        return document


def _holds_more(pdf: pypdfium2.PdfDocument) -> bool:
    """The pages of a portfolio or an XFA form only ask for another viewer."""
    names = (pdf.get_attachment(n).get_name().lower() for n in range(pdf.count_attachments()))
    return pdf.get_formtype() == raw.FORMTYPE_XFA_FULL or any(
        name.endswith((".pdf", ".doc", ".docx", ".xlsx", ".eml", ".msg")) for name in names
    )


def _pdf_sheet(pdf: pypdfium2.PdfDocument, index: int) -> _Sheet:
    try:
        with closing(pdf[index]) as page:
            # Filled-in fields and typed-on text are outside the text layer until flattened.
            if raw.FPDFPage_GetAnnotCount(page):
                raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        with closing(pdf[index]) as page:
            text, garbled = read_text_layer(page)
            if not garbled and not _is_picture(page, text.characters):
                return _Sheet(text)
            area = math.prod(page.get_size())
            scale = min(_OCR_DPI / 72, math.sqrt(_OCR_PIXELS / area))
            image = page.render(scale=scale, grayscale=True).to_pil().convert("L")
            return _Sheet(_EMPTY if garbled else text, (image, scale * 72))
    except pypdfium2.PdfiumError:
        return _Sheet(None)


def _is_picture(page: pypdfium2.PdfPage, characters: int) -> bool:
    if characters > _STAMP_CHARACTERS:
        return False
    pictured, shapes = 0.0, 0
    for item in page.get_objects():
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            # Bounds inside a form are in the form's units; its own are in the page's.
            while item.container:
                item = item.container
            left, bottom, right, top = item.get_bounds()
            pictured += (right - left) * (top - bottom)
        shapes += item.type == raw.FPDF_PAGEOBJ_PATH
    if not characters:
        return bool(pictured or shapes)
    # Text that was turned into outlines is a great many shapes.
    return pictured > 0.2 * math.prod(page.get_size()) or shapes > 500


def read_image(path: Path, progress: Callable[[], None]) -> Document:
    try:
        image = Image.open(path, formats=["PNG", "JPEG", "TIFF", "GIF", "BMP", "WEBP"])
    except UnidentifiedImageError as error:
        raise UnreadableError(Problem.BROKEN, "The image is damaged.") from error
    with image:
        return _read("image", _image_sheets(image), progress)


def _image_sheets(image: Image.Image) -> Iterator[_Sheet]:
    # Only a TIFF's frames are pages; others are animation or previews.
    is_paged = image.format == "TIFF"
    if is_paged:
        check_limit(getattr(image, "n_frames", 1), limits.DOCUMENT_PAGES, "pages")
    for frame in ImageSequence.Iterator(image) if is_paged else [image]:
        check_limit(frame.width * frame.height, IMAGE_PIXELS, "pixels")
        upright = ImageOps.exif_transpose(frame)
        if upright.has_transparency_data:
            paper = Image.new("RGBA", upright.size, "white")
            upright = Image.alpha_composite(paper, upright.convert("RGBA"))
        grey = upright.convert("L")
        if (excess := grey.width * grey.height / _OCR_PIXELS) > 1:
            grey = ImageOps.scale(grey, excess**-0.5)
        # Cameras record a meaningless resolution, so the picture is taken for a letter-size page.
        yield _Sheet(_EMPTY, (grey, max(min(grey.size) / 8.5, 70)))


def _read(kind: str, sheets: Iterator[_Sheet], progress: Callable[[], None]) -> Document:
    pages: list[Page] = []
    damaged: list[int] = []
    scans: dict[int, Future[Page | None]] = {}
    running: deque[Future[Page | None]] = deque()
    characters = 0
    with ThreadPoolExecutor(_OCR_AT_ONCE) as pool:
        for index, (page, picture) in enumerate(sheets):
            pages.append(page or _EMPTY)
            characters += pages[-1].characters
            check_length(characters)
            if page is None:
                damaged.append(index)
            if picture and not _is_blank(picture[0]):
                # Waiting here keeps all but a few pictures out of memory.
                if len(running) == _OCR_AT_ONCE:
                    running.popleft().result()
                scans[index] = pool.submit(recognise, *picture)
                running.append(scans[index])
            progress()
    unread, wordless, ocr = [], [], False
    for index, scan in scans.items():
        if (page := scan.result()) is None:
            unread.append(index)
        # A page's own text is more exact, so OCR has to find clearly more.
        elif page.characters > 1.2 * pages[index].characters:
            pages[index], ocr = page, True
        elif not pages[index].lines:
            wordless.append(index)
    text, offsets = flow(pages)
    return Document(kind, text, offsets, *_verdict(damaged, unread, wordless), ocr)


def _is_blank(image: Image.Image) -> bool:
    return sum(map(bool, image.histogram())) == 1


def _verdict(
    damaged: list[int], unread: list[int], wordless: list[int]
) -> tuple[Problem | None, str]:
    if damaged:
        return Problem.BROKEN, f"The file is damaged: {_named(damaged + unread)} could not be read."
    if unread and not shutil.which("tesseract"):
        return Problem.SCANNED, f"Tesseract is needed to read {_named(unread)}, and is missing."
    if unread:
        return Problem.SCANNED, f"Tesseract could not read {_named(unread)}."
    return None, f"No text was found in the picture on {_named(wordless)}." if wordless else ""


def _named(indexes: list[int]) -> str:
    """Such as "pages 2-4, 7"."""
    ranges = []
    for _, run in groupby(enumerate(sorted(indexes)), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (index + 1 for _, index in run)
        ranges.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"page{'s' if len(indexes) > 1 else ''} {', '.join(ranges)}"
