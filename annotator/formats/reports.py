"""A document, apart from the format that it is written in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Heading(NamedTuple):
    level: int
    text: str
    # Whether the table of contents has it.
    listed: bool = True
    anchor: str = ""


class Paragraph(NamedTuple):
    """Each line of the text is a paragraph; the label, in bold, opens the first."""

    text: str
    label: str = ""
    # The anchor of a heading that the text refers to.
    link: str = ""


class Notice(NamedTuple):
    """Something that is still to be done, or a warning."""

    text: str


class Quotation(NamedTuple):
    text: str
    source: str


class Table(NamedTuple):
    """The first cell of each row names it; the others are figures."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Heading | Paragraph | Notice | Quotation | Table


@dataclass(frozen=True)
class Report:
    title: str
    subject: str
    docket: str
    date: str
    # On every page, such as "DRAFT".
    marking: str
    blocks: Sequence[Block]

    @property
    def anchored(self) -> list[Block]:
        """The blocks, with an anchor on every heading."""
        return [
            block._replace(anchor=block.anchor or f"_Toc{at:06}")
            if isinstance(block, Heading)
            else block
            for at, block in enumerate(self.blocks)
        ]

    @property
    def contents(self) -> list[Heading]:
        return [block for block in self.anchored if isinstance(block, Heading) and block.listed]


def printable(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def paragraphs_of(text: str) -> list[str]:
    return [line for line in map(str.strip, re.split("[\r\n]+", printable(text))) if line] or [""]
