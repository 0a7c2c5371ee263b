"""A report as one accessible web page, which needs no other file."""

from collections.abc import Iterator, Sequence
from html import escape

from annotator.formats.reports import (
    Block,
    Heading,
    Notice,
    Paragraph,
    Quotation,
    Report,
    paragraphs_of,
    printable,
)

STYLE = """
body { font: 1.05rem/1.55 Georgia, serif; color: #1a1a1a; background: #fff;
  max-width: 46rem; margin: 0 auto; padding: 0 1rem 3rem; overflow-wrap: anywhere }
h1, h2, h3, h4, h5, h6 { line-height: 1.25; color: #17365d; margin: 1.8em 0 .5em;
  break-after: avoid; scroll-margin-top: 3rem }
h4, h5, h6 { font-size: 1em }
a { color: #17488a }
nav ul { list-style: none; padding-left: 1.25rem }
nav > ul { padding: 0 }
figure { margin: 1em 0 1em 1rem; padding-left: 1rem; border-left: 3px solid #b8c2cc }
blockquote { margin: 0 }
figcaption { font-size: .9em; color: #444 }
table { border-collapse: collapse; width: 100%; margin: 1em 0 }
th, td { border-bottom: 1px solid #b8c2cc; padding: .3em .5em; text-align: right }
th:first-child { text-align: left }
tbody th { font-weight: normal }
.notice, .marking { color: #8a1c1c; background: #fdf1f0; padding: .4em .7em; font-weight: bold }
.marking { position: sticky; top: 0; margin: 0; text-align: center }
@page { @bottom-center { content: counter(page) } }
@media print { .marking { position: static } }
"""


def _text(text: str) -> str:
    return escape(printable(text))


def html_of(report: Report) -> Iterator[str]:
    title = " – ".join(filter(None, [report.marking, report.title, report.docket]))
    yield (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_text(title)}</title>\n<style>{STYLE}"
        f'@page {{ @top-center {{ content: "{_text(report.marking)}" }} }}\n'
        "</style>\n</head>\n<body>\n"
    )
    if report.marking:
        yield f'<aside class="marking" aria-label="Status">{_text(report.marking)}</aside>\n'
    yield f"<header>\n<h1>{_text(report.title)}</h1>\n"
    yield _paragraphs(f"{report.subject}\n{report.docket}\n{report.date}")
    yield '</header>\n<nav aria-labelledby="contents">\n<h2 id="contents">Contents</h2>\n'
    yield from _contents(report.contents)
    yield "</nav>\n<main>\n"
    yield from map(_block, report.anchored)
    yield "</main>\n</body>\n</html>\n"


def _contents(headings: Sequence[Heading]) -> Iterator[str]:
    depth = 0
    for heading in headings:
        deeper = heading.level > depth
        yield "<ul>" if deeper else "</li></ul>" * (depth - heading.level) + "</li>"
        yield f'\n<li><a href="#{heading.anchor}">{_text(heading.text)}</a>'
        depth = heading.level
    yield "</li></ul>" * depth


def _paragraphs(text: str) -> str:
    return "".join(f"<p>{_text(line)}</p>\n" for line in paragraphs_of(text))


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        tag = f"h{min(block.level + 1, 6)}"
        return f'<{tag} id="{block.anchor}">{_text(block.text)}</{tag}>\n'
    if isinstance(block, Paragraph):
        label = f"<strong>{_text(block.label)}</strong> " if block.label else ""
        if block.link:
            return f'<p>{label}<a href="#{block.link}">{_text(block.text)}</a></p>\n'
        return _paragraphs(block.text).replace("<p>", f"<p>{label}", 1)
    if isinstance(block, Notice):
        return f'<p class="notice">{_text(block.text)}</p>\n'
    if isinstance(block, Quotation):
        return (
            f"<figure><blockquote>{_paragraphs(block.text)}</blockquote>"
            f"<figcaption>{_text(block.source)}</figcaption></figure>\n"
        )
    header = "".join(f'<th scope="col">{_text(cell)}</th>' for cell in block.header)
    rows = "".join(
        f'<tr><th scope="row">{_text(name)}</th>'
        + "".join(f"<td>{_text(cell)}</td>" for cell in cells)
        + "</tr>\n"
        for name, *cells in block.rows
    )
    return f"<table>\n<thead><tr>{header}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table>\n"
