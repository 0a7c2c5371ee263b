"""Sends each file to the reader for its type."""

import mmap
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Self

from annotator import limits
from annotator.formats.documents.document import (
    Document,
    Problem,
    UnreadableError,
    check_length,
    check_limit,
    clean,
    failure,
    join_paragraphs,
)
from annotator.formats.documents.kinds import kind_of
from annotator.formats.documents.mail import read_mail
from annotator.formats.documents.process import ParserProcess
from annotator.formats.text import read_text
from annotator.site.outages import outage_of

# For one page, or one file without pages: a long scan may take hours and still be healthy.
STALL_SECONDS = 180.0
_FORWARDING_DEPTH = 10
_LONGEST_CHARACTER_BYTES = 4


class DocumentReader:
    """Keep one for a whole import, and use it from one thread: it reuses a child process."""

    def __init__(self, stall_seconds: float = STALL_SECONDS) -> None:
        self._parser = ParserProcess(stall_seconds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parser.stop()

    def read(self, path: Path) -> Document:
        """Never raises for a bad file: the document says what is wrong with it."""
        return self._read(path, depth=0)

    def _read(self, path: Path, depth: int) -> Document:
        kind = "unknown"
        try:
            kind = kind_of(path)
            check_limit(path.stat().st_size, limits.DOCUMENT_BYTES, "bytes")
            document = self._read_as(kind, path, depth)
            check_length(len(document.text))
        except Exception as error:
            if outage_of(error):
                raise  # A full disk is no fault of the file's.
            return failure(kind, error)
        if document.text or document.problem:
            return document
        return replace(document, problem=Problem.NO_TEXT, detail="No text was found in the file.")

    def _read_as(self, kind: str, path: Path, depth: int) -> Document:
        match kind:
            case "pdf" | "image" | "docx" | "odt" | "rtf" | "html":
                return self._parser.parse(kind, path)
            case "text":
                check_length(path.stat().st_size // _LONGEST_CHARACTER_BYTES)
                return Document(kind, clean(read_text(path)))
            case "email":
                return self._read_mail(path, depth)
        raise _refusal(kind, path)

    def _read_mail(self, path: Path, depth: int) -> Document:
        check_limit(depth, _FORWARDING_DEPTH, "messages inside one another")
        mail = read_mail(path)
        check_limit(len(mail.attachments), limits.ATTACHMENTS_PER_COMMENT, "attachments")
        whole = Document("email", mail.text)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "attachment")
            for name, content in mail.attachments:
                file.write_bytes(content)
                part = self._read(file, depth + 1)
                text = join_paragraphs([whole.text, part.text])
                check_length(len(text))
                whole = replace(whole, text=text, ocr=whole.ocr or part.ocr)
                is_logo = part.kind == "image" and part.problem is Problem.NO_TEXT
                if part.problem and not is_logo:
                    # The importer can expand a spreadsheet only if it is the file itself.
                    inside = part.problem is Problem.SPREADSHEET
                    problem = whole.problem or (Problem.UNSUPPORTED if inside else part.problem)
                    detail = f"{whole.detail} {name}: {part.detail}".strip()
                    whole = replace(whole, problem=problem, detail=detail)
        return whole


def _refusal(kind: str, path: Path) -> UnreadableError:
    if kind == "xlsx":
        return UnreadableError(Problem.SPREADSHEET, "The file is a spreadsheet.")
    if kind == "office" and _contains(path, "EncryptedPackage".encode("utf-16-le")):
        return UnreadableError(Problem.ENCRYPTED, "The file needs a password.")
    if kind == "zip" and not _contains(path, b"PK\x05\x06"):
        return UnreadableError(Problem.BROKEN, "The file is cut short.")
    detail = {
        "office": "Older Office files are not read; save it as DOCX or PDF.",
        "pptx": "Slides are not read; save them as PDF.",
        "zip": "The file is an archive.",
        "gzip": "The file is an archive.",
    }.get(kind, "Files of this type are not read.")
    return UnreadableError(Problem.UNSUPPORTED, detail)


def _contains(path: Path, mark: bytes) -> bool:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.rfind(mark) >= 0
