from collections.abc import Callable
from pathlib import Path

import pypdfium2

from annotator.formats.documents.document import Document, clean


def read_pdf(path: Path, progress: Callable[[], None]) -> Document:
    text, pages = "", []
    for page in pypdfium2.PdfDocument(path):
        pages.append(len(text))
        text += clean(page.get_textpage().get_text_range()) + "\n\n"
    return Document("pdf", text.strip(), pages)


def read_image(path: Path, progress: Callable[[], None]) -> Document:
    return Document("image")
