"""DOCX and ODT to text, from their XML: python-docx skips text boxes, insertions and notes."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from annotator import limits
from annotator.formats.documents.document import (
    Problem,
    UnreadableError,
    check_limit,
    join_paragraphs,
)
from annotator.formats.documents.markup import html_text

# Fallback repeats a text box for old readers; pPr holds tab stops, which are not tabs.
_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "tracked-changes", "annotation", "note-citation"}
_SPACING = {"tab": " ", "ptab": " ", "s": " ", "br": "\n", "cr": "\n", "line-break": "\n"}
_CHARACTERS = _SPACING | {"noBreakHyphen": "-"}


def docx_text(path: Path) -> str:
    with _open(path) as archive:
        walk = _Walk(mixed_content=False)
        paragraphs: list[str] = []
        for part in (r"document\d*", "footnotes", "endnotes"):
            for name in archive.namelist():
                if re.fullmatch(rf"word/{part}\.xml", name):
                    paragraphs += walk.blocks(fromstring(archive.read(name)))
        # Programs that write DOCX often embed the whole letter as a web page.
        for name in archive.namelist():
            if re.fullmatch(r"word/[^/]+\.x?html?", name):
                paragraphs.append(html_text(archive.read(name).decode("utf-8", "replace")))
        return join_paragraphs(paragraphs)


def odt_text(path: Path) -> str:
    with _open(path) as archive:
        manifest = "META-INF/manifest.xml"
        if manifest in archive.namelist() and b"encryption-data" in archive.read(manifest):
            raise UnreadableError(Problem.ENCRYPTED, "The file needs a password.")
        content = fromstring(archive.read("content.xml"))
        return join_paragraphs(list(_Walk(mixed_content=True).blocks(content)))


def _open(path: Path) -> zipfile.ZipFile:
    with zipfile.ZipFile(path) as archive:
        # zipfile stops at the declared size, so a false one gains nothing.
        size = sum(part.file_size for part in archive.infolist())
    check_limit(size, limits.DOCUMENT_UNPACKED_BYTES, "bytes when unpacked")
    return zipfile.ZipFile(path)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


class _Walk:
    """Both formats nest paragraphs alike. ODT has text anywhere in one, DOCX only in <t>."""

    def __init__(self, mixed_content: bool) -> None:
        self._mixed_content = mixed_content

    def blocks(self, element: Element) -> Iterator[str]:
        name = _name(element)
        if name in ("p", "h"):
            boxes: list[str] = []
            yield re.sub(r"[^\S\n]+", " ", "".join(self._inline(element, boxes)))
            yield from boxes
        elif name in ("tr", "table-row"):
            cells = [[text for text in self.blocks(cell) if text.strip()] for cell in element]
            texts = [text.strip() for cell in cells for text in cell]
            # A row of data reads as one line; a table used for layout keeps its paragraphs.
            yield from [" | ".join(texts)] if all(len(cell) < 2 for cell in cells) else texts
        elif name not in _SKIPPED:
            for child in element:
                yield from self.blocks(child)

    def _inline(self, element: Element, boxes: list[str]) -> Iterator[str]:
        if self._mixed_content or _name(element) == "t":
            yield element.text or ""
        for child in element:
            name = _name(child)
            if name in ("txbxContent", "text-box", "note-body"):
                boxes.extend(self.blocks(child))
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name not in _SKIPPED:
                yield from self._inline(child, boxes)
            if self._mixed_content:
                yield child.tail or ""
