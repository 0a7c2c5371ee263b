"""What a reader makes of each row or file: a comment, or the reason that it is none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

# Of one attachment's formats. A PDF comes first because its pages can be cited.
_PREFERRED = (".pdf", ".docx", ".htm", ".html", ".rtf", ".txt")


class Enclosure(NamedTuple):
    """An attachment that a source lists, or holds, in one or more formats."""

    key: str
    name: str
    urls: tuple[str, ...] = ()
    # The hashes of stored files, best first.
    files: tuple[str, ...] = ()


class Submission(NamedTuple):
    """A comment as one source gives it. An empty value says nothing."""

    public_id: str
    text: str = ""
    original: str = ""
    title: str = ""
    submitter: str = ""
    organization: str = ""
    comment_on: str = ""
    posted: date | None = None
    received: date | None = None
    withdrawn: bool = False
    enclosures: tuple[Enclosure, ...] = ()


class Skipped(NamedTuple):
    reason: str
    public_id: str = ""


class Rejected(NamedTuple):
    reason: str
    row: int | None = None
    cells: tuple[str, ...] = ()
    file: str = ""


Entry = Submission | Skipped | Rejected


@dataclass(frozen=True)
class Options:
    """What an admin may choose where the guess is wrong, or there is none."""

    columns: Mapping[str, str] = field(default_factory=dict)
    dates: str = ""


def file_name(address: str) -> PurePosixPath:
    return PurePosixPath(unquote(address.split("?")[0]).replace("\\", "/").replace("\0", ""))


def preference(address: str) -> int:
    suffix = file_name(address).suffix.lower()
    return _PREFERRED.index(suffix) if suffix in _PREFERRED else len(_PREFERRED)


def listed_enclosures(addresses: str, count: int = 0) -> tuple[Enclosure, ...]:
    """From a cell of URLs or file names, in which those with the same stem are one attachment."""
    formats: dict[str, list[str]] = {}
    for address in map(str.strip, re.split(r"[,;|\n]|\s(?=https?://)", addresses)):
        if file_name(address).suffix:
            formats.setdefault(file_name(address).stem.casefold(), []).append(address)
    unnamed = (f"attachment_{number}" for number in range(1, count + 1))
    absent = [key for key in unnamed if key not in formats][
        : max(count - len(formats.keys() - {"content"}), 0)
    ]
    enclosures = [Enclosure(key, key) for key in absent]
    for key, each in formats.items():
        each = sorted(dict.fromkeys(each), key=preference)
        urls = tuple(address for address in each if "://" in address)
        enclosures.append(Enclosure(key, file_name(each[0]).name, urls))
    return tuple(sorted(enclosures, key=lambda enclosure: (len(enclosure.key), enclosure.key)))
