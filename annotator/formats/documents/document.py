"""What reading a file gives."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from annotator import limits
from annotator.errors import InputError
from annotator.formats.text import tidy

_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\ud800-\udfff\ufeff\ufffe\uffff]")
_LINE_END = re.compile("[\x0b\x0c\x85\u2028\u2029]")


class Problem(StrEnum):
    ENCRYPTED = "encrypted"
    BROKEN = "broken"
    SCANNED = "scanned"
    NO_TEXT = "no text"
    UNSUPPORTED = "unsupported"
    TOO_LARGE = "too large"
    SPREADSHEET = "spreadsheet"


@dataclass(frozen=True)
class Document:
    """`pages` holds the offset in `text` of each page. A problem may come with part of the text."""

    kind: str
    text: str = ""
    pages: list[int] = field(default_factory=list)
    problem: Problem | None = None
    detail: str = ""
    ocr: bool = False


class UnreadableError(Exception):
    def __init__(self, problem: Problem, detail: str) -> None:
        super().__init__(detail)
        self.problem = problem


def failure(kind: str, error: Exception) -> Document:
    if isinstance(error, UnreadableError):
        return Document(kind, problem=error.problem, detail=str(error))
    if isinstance(error, InputError):
        return Document(kind, problem=Problem.BROKEN, detail=str(error))
    if isinstance(error, MemoryError):
        return Document(kind, problem=Problem.TOO_LARGE, detail="Reading it takes too much memory.")
    detail = f"The file is damaged or cannot be opened ({type(error).__name__})."
    return Document(kind, problem=Problem.BROKEN, detail=detail)


def check_limit(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise UnreadableError(Problem.TOO_LARGE, f"The file has more than {limit:,} {unit}.")


def check_length(characters: int) -> None:
    check_limit(characters, limits.COMMENT_CHARACTERS, "characters of text")


def clean(text: str) -> str:
    return tidy(_LINE_END.sub("\n", _UNPRINTABLE.sub("", text)))


def join_paragraphs(paragraphs: list[str]) -> str:
    return "\n\n".join(filter(None, map(clean, paragraphs)))
