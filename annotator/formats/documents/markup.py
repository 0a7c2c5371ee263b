"""A whole HTML page to text."""

import re
from html.parser import HTMLParser

from annotator.formats.documents.document import join_paragraphs

_HIDDEN = {"script", "style", "title", "template", "svg", "xml"}
_BLOCK = re.compile(
    r"p|div|li|[oud]l|d[td]|tr|table|caption|blockquote|pre|h[1-6r]|section|article|aside"
    r"|header|footer|nav|main|address|figure|figcaption|center|form"
)
# The Federal Register marks its pages in mid-sentence, between blank lines.
_REGISTER_PAGE = re.compile(r"\r?\n\r?\n\[\[Page \d+\]\]\r?\n\r?\n")


def html_text(markup: str) -> str:
    page = _Page()
    page.feed(markup)
    page.close()
    page.end_paragraph()
    return join_paragraphs(page.paragraphs)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[str] = []
        self._pieces: list[str] = []
        self._hidden_by: str | None = None
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _HIDDEN:
            self._hidden_by = self._hidden_by or tag
        elif _BLOCK.fullmatch(tag):
            self.end_paragraph()
            self._preformatted |= tag == "pre"
        else:
            self._pieces.append({"br": "\n", "td": " ", "th": " "}.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = None
        elif _BLOCK.fullmatch(tag):
            self.end_paragraph()
            self._preformatted &= tag != "pre"

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self._pieces.append(data if self._preformatted else re.sub(r"\s+", " ", data))

    def end_paragraph(self) -> None:
        text = "".join(self._pieces)
        if self._preformatted:
            text = _REGISTER_PAGE.sub("\n", text)
        else:
            text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
        self.paragraphs.append(text)
        self._pieces = []
