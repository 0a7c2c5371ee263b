import csv
import io
import zipfile

import docx
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.errors import InputError
from annotator.formats import xlsx
from annotator.formats.packages import verify_package, write_package
from annotator.formats.report_html import html_of
from annotator.formats.report_word import write_word
from annotator.formats.reports import Heading, Paragraph, Quotation, Report, Table
from annotator.formats.sheets import Cells, Series, csv_file
from tests.samples import zipped

AWKWARD = "a\x00b\x0b\ufffe <script>&"
BLOCKS = [
    Heading(1, "1 Fish"),
    Heading(2, "1.1 Eggs"),
    Heading(3, "Concern 1.1-1", listed=False),
    Paragraph("First.\r\n\r\nSecond.", "Response:"),
    Quotation(AWKWARD, AWKWARD),
    Table(("Name", "Number"), [(AWKWARD, "1")]),
]
REPORT = Report("Response", AWKWARD, "Docket D-1", "Today", "DRAFT", BLOCKS)


def read_csv(rows):
    return list(csv.reader(io.StringIO(b"".join(csv_file(rows)).decode("utf-8-sig"), newline="")))


def sheets_of(rows):
    xlsx.write_xlsx(file := io.BytesIO(), "table", rows)
    return openpyxl.load_workbook(file)


@given(st.lists(st.text().map("x{}".format), min_size=2))
def test_any_text_survives_csv(cells):
    series = Series(cells[0], [Cells(*cells)])
    assert read_csv([cells, series]) == [cells, [cells[0], "1", *cells]]


def test_no_cell_is_a_formula_or_markup():
    texts = ["=1+1", "{=SUM(A1)}", "<r>&</r>", "007", "https://example.com"]
    cells = sheets_of([["text"] * 5, texts]).active[2]
    assert [(c.value, c.data_type, c.hyperlink) for c in cells] == [(t, "s", None) for t in texts]
    assert read_csv([Series("=A", [Cells("=B", -1, None)])]) == [["'=A", "1", "'=B", "-1", ""]]


@pytest.mark.parametrize("text", ["ab" * 40_000, "🐟" * 20_000], ids=["letters", "emoji"])
def test_a_cell_too_long_for_excel_goes_on_in_another_sheet(text):
    book = sheets_of([["id", "text"], ["A", text]])
    first, rest = book.active["B2"].value, list(book[xlsx.LONG_CELLS].values)[1:]
    assert {row[:3] for row in rest} == {("table", 2, "text")}
    assert first.removesuffix(xlsx.CONTINUED) + "".join(row[4] for row in rest) == text
    assert len(first.encode("utf-16-le")) <= 2 * xlsx.CELL_UNITS


def test_a_full_sheet_goes_on_under_the_same_header(monkeypatch):
    monkeypatch.setattr(xlsx, "SHEET_ROWS", 3)
    book = sheets_of([["n"], *([n] for n in range(5))])
    assert [[n for (n,) in sheet.values] for sheet in book] == [["n", 0, 1], ["n", 2, 3], ["n", 4]]


def test_word_has_real_headings_filled_contents_and_a_mark_on_every_page():
    write_word(file := io.BytesIO(), REPORT)
    document = docx.Document(file)
    styled = [(p.style.name, p.text.strip()) for p in document.paragraphs]
    assert [each for each in styled if each[0].startswith(("Heading", "toc"))] == [
        *(("toc 1", "1 Fish"), ("toc 2", "1.1 Eggs")),
        *(("Heading 1", "1 Fish"), ("Heading 2", "1.1 Eggs"), ("Heading 3", "Concern 1.1-1")),
    ]
    assert {("Normal", "Response: First."), ("Quote", "a b   <script>&")} <= set(styled)
    assert document.sections[0].header.paragraphs[0].text == "DRAFT"


def test_html_escapes_the_publics_text_and_links_its_contents():
    page = "".join(html_of(REPORT))
    assert "<script>" not in page and "\x00" not in page
    for heading in REPORT.contents:
        assert f'href="#{heading.anchor}"' in page and f'id="{heading.anchor}"' in page


def test_verifying_names_each_changed_missing_and_added_file(tmp_path):
    path = tmp_path / "record.zip"
    with path.open("wb") as file:
        digest = write_package(file, [(name, [b"x", b"y"]) for name in "abc"], {})
    assert verify_package(path) == (digest, 3, [])
    manifest = zipfile.ZipFile(path).read("manifest.json")
    path.write_bytes(zipped({"manifest.json": manifest, "a": "xy", "b": "xz", "d": ""}))
    assert verify_package(path).faults == ["changed: b", "missing: c", "added: d"]


@pytest.mark.parametrize("content", [b"text", zipped({"a": ""}), zipped({"manifest.json": "[]"})])
def test_what_is_no_package_is_said_to_be_none(tmp_path, content):
    (path := tmp_path / "record.zip").write_bytes(content)
    with pytest.raises(InputError, match="manifest"):
        verify_package(path)
