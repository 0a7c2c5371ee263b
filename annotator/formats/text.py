"""Bytes and markup to plain text."""

import html
import mmap
import re
from html.entities import html5
from pathlib import Path
from typing import TextIO, cast

import chardet

from annotator.errors import InputError

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]

_BLOCKS = "p div li ul ol tr table blockquote pre section article h1 h2 h3 h4 h5 h6".split()  # noqa: SIM905
_INLINE = "a b i u em strong span font sup sub br hr td th tbody thead html body".split()  # noqa: SIM905
# Only real tags count as markup: people also write "<name@example.org>" and "x <a and y> b".
_TAG = re.compile(
    rf"""</?(?:{"|".join(_BLOCKS + _INLINE)})
        (?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*+\s*/?>""",
    re.IGNORECASE | re.VERBOSE,
)
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")


def open_text(path: Path) -> TextIO:
    if not path.stat().st_size:
        raise InputError("The file is empty.")
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        encoding = chardet.detect(
            cast(bytes, data),
            max_bytes=len(data),
            include_encodings=ENCODINGS,
            compat_names=False,
            no_match_encoding=None,
        )["encoding"]
    if encoding is None:
        raise InputError("The file is not text in UTF-8, UTF-16 or Windows-1252.")
    return path.open(encoding=encoding, errors="replace", newline="")


def read_text(path: Path) -> str:
    with open_text(path) as file:
        return tidy(file.read())


def tidy(text: str) -> str:
    """One kind of line end, and no NUL, which PostgreSQL refuses."""
    return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n").strip()


def plain_text(cell: str) -> str:
    """A comment's text, whether it came as plain text, as HTML or as a mix of the two."""
    text = tidy(cell)
    if "<" in text and _TAG.search(text):
        text = re.sub(r"\n\s*\n", "\n\n", _TAG.sub(_line_break, text))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: _character(entity[0]), text)
    return tidy(text)


def _line_break(tag: re.Match[str]) -> str:
    name = re.split(r"\W", tag[0].lower().lstrip("</"))[0]
    if name in _BLOCKS or name == "hr":
        return "\n\n"
    return {"br": "\n", "td": " ", "th": " "}.get(name, "")


def _character(entity: str) -> str:
    # html.unescape alone would read "&notice;" as "¬ice;".
    return html.unescape(entity) if entity[1] == "#" or entity[1:] in html5 else entity
