"""A report as a Word document."""

from datetime import UTC, datetime
from typing import IO, Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor

from annotator.formats.reports import (
    Block,
    Heading,
    Notice,
    Paragraph,
    Quotation,
    Report,
    Table,
    paragraphs_of,
    printable,
)

FONT = "Times New Roman"
WIDTH, FIGURE_WIDTH = 6.5, 1.5
LEVELS = range(1, 6)
BLACK, NAVY, GREY, RED = "000000", "17365D", "444444", "8A1C1C"
# Size, colour, and the points above and below.
STYLES = {
    "Normal": (11.5, BLACK, 0, 8),
    "Title": (28, NAVY, 170, 18),
    "Subtitle": (15, GREY, 0, 12),
    "TOC Heading": (16, NAVY, 0, 10),
    **{f"Heading {n}": (max(18 - 2 * n, 12), NAVY, max(24 - 4 * n, 12), 6) for n in LEVELS},
    **{f"toc {n}": (11.5, BLACK, 5 * (n == 1), 2) for n in LEVELS},
    "Quote": (11, BLACK, 0, 3),
    "Quote Source": (9.5, GREY, 0, 8),
    "Notice": (11, RED, 0, 8),
    "Table Text": (10.5, BLACK, 2, 2),
    "Header": (10, RED, 0, 0),
    "Footer": (9.5, GREY, 0, 0),
}


def _element(tag: str, **attributes: object) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{k}"): str(v) for k, v in attributes.items()})


def _field(paragraph: Any, code: str) -> None:
    instruction = _element("instrText")
    instruction.text = code
    begin, *rest = (_element("fldChar", fldCharType=kind) for kind in ("begin", "separate", "end"))
    for part in (begin, instruction, *rest):
        paragraph.add_run().element.append(part)


def _link(paragraph: Any, text: str, anchor: str) -> None:
    run, link = paragraph.add_run(printable(text)).element, _element("hyperlink", anchor=anchor)
    run.addprevious(link)
    link.append(run)


def _set_styles(styles: Any) -> None:
    for name, (size, colour, above, below) in STYLES.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, "toc" in name).base_style = styles[
                "Normal"
            ]
        style = styles[name]
        # The template's theme fonts would outrank ours.
        style.element.get_or_add_rPr().get_or_add_rFonts().attrib.clear()
        style.font.name, style.font.size, style.font.italic = FONT, Pt(size), False
        style.font.color.rgb = RGBColor.from_string(colour)
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(above), Pt(below), 1.05
        layout.widow_control = True
    for level in LEVELS:
        layout = styles[f"toc {level}"].paragraph_format
        layout.left_indent = Inches(0.25 * (level - 1))
        layout.tab_stops.add_tab_stop(Inches(WIDTH), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    for name in ("Quote", "Quote Source"):
        layout = styles[name].paragraph_format
        layout.left_indent = layout.right_indent = Inches(0.5)
    for name in ("Header", "Footer"):
        styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    styles["Notice"].font.bold = styles["Header"].font.bold = True
    styles["TOC Heading"].paragraph_format.page_break_before = True


class _Writer:
    def __init__(self) -> None:
        self.document: Any = docx.Document()
        _set_styles(self.document.styles)
        # Appending, and naming a style, would each search the document every time.
        self.end = self.document.add_paragraph()
        self.ids = {name: self.document.styles[name].style_id for name in STYLES}

    def add(self, text: str = "", style: str = "Normal") -> Any:
        paragraph = self.end.insert_paragraph_before(printable(text))
        paragraph._p.style = self.ids[style]
        return paragraph

    def front(self, report: Report) -> None:
        section = self.document.sections[0]
        section.left_margin = section.right_margin = Inches(1)
        section.header.paragraphs[0].text = report.marking
        footer = section.footer.paragraphs[0]
        footer.text = f"{report.title}  |  {report.docket}  |  Page "
        _field(footer, "PAGE")
        self.add(report.title, "Title")
        for line in filter(None, (report.subject, report.docket, report.date)):
            self.add(line, "Subtitle")
        self.add("Contents", "TOC Heading")
        # Not inside a TOC field, where LibreOffice would leave the page numbers blank.
        for heading in report.contents:
            entry = self.add(style=f"toc {heading.level}")
            _link(entry, heading.text, heading.anchor)
            entry.add_run("\t")
            _field(entry, f"PAGEREF {heading.anchor} \\h")

    def block(self, at: int, block: Block) -> None:
        if isinstance(block, Heading):
            heading = self.add(style=f"Heading {block.level}")
            heading._p.append(_element("bookmarkStart", id=at, name=block.anchor))
            heading.add_run(printable(block.text))
            heading._p.append(_element("bookmarkEnd", id=at))
            if not at:
                heading.paragraph_format.page_break_before = True
        elif isinstance(block, Paragraph):
            first, *rest = paragraphs_of(block.text)
            opening = self.add()
            if block.label:
                opening.add_run(f"{block.label} ").bold = True
            if block.link:
                _link(opening, first, block.link)
            else:
                opening.add_run(first)
            for line in rest:
                self.add(line)
        elif isinstance(block, Notice):
            self.add(block.text, "Notice")
        elif isinstance(block, Quotation):
            quoted = [self.add(line, "Quote") for line in paragraphs_of(block.text)]
            quoted[-1].paragraph_format.keep_with_next = True
            self.add(f"— {block.source}", "Quote Source")
        else:
            self.table(block)

    def table(self, block: Table) -> None:
        figures = len(block.header) - 1
        table = self.document.add_table(0, figures + 1, "Table Grid")
        table.autofit = False
        for at, column in enumerate(table.columns):
            column.width = Inches(FIGURE_WIDTH if at else WIDTH - FIGURE_WIDTH * figures)
        for number, texts in enumerate([block.header, *block.rows]):
            for at, (cell, text) in enumerate(zip(table.add_row().cells, texts, strict=True)):
                [paragraph] = cell.paragraphs
                paragraph._p.style = self.ids["Table Text"]
                paragraph.add_run(printable(text)).bold = not number
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if at else None
                paragraph.paragraph_format.keep_with_next = number < len(block.rows)
        table.rows[0]._tr.get_or_add_trPr().append(_element("tblHeader"))
        self.end._p.addprevious(table._tbl)
        self.add(style="Table Text")


def write_word(file: IO[bytes], report: Report) -> None:
    writer = _Writer()
    writer.front(report)
    for at, block in enumerate(report.anchored):
        writer.block(at, block)
    writer.end._p.getparent().remove(writer.end._p)

    settings = writer.document.settings.element
    # Only a word processor knows on which page a heading falls.
    settings.find(qn("w:compat")).addprevious(_element("updateFields", val="true"))
    properties = writer.document.core_properties
    properties.title, properties.language = f"{report.title}, {report.docket}", "en-US"
    properties.author = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    writer.document.save(file)
