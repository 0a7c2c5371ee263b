from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.errors import InputError
from annotator.formats.dates import date_order, parse_date
from annotator.formats.entries import Options, Rejected
from annotator.formats.sources import Source
from annotator.formats.text import plain_text, tidy
from tests.samples import write_table

HEADER = ["Document ID", "Posted Date", "Comment"]
ROWS = [["1", "2026-03-04", "It’s “fine”, café; ok.\nNext"], ["2", "2026-03-25", "See § 63.2."]]


def read(path, **options):
    with Source(path, "table.csv", "D-1", Options(**options)) as source:
        source.survey()
        return list(source.entries())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, encoding, delimiter):
    header = [f" {name.upper().replace(' ', '_')}" for name in HEADER]
    rows = [["Comments, as received"], [], header, ROWS[0], ["", "", ""], ROWS[1], []]
    saved = read(write_table(tmp_path / "saved", rows, encoding, delimiter=delimiter))
    assert saved == read(write_table(tmp_path / "clean", [HEADER, *ROWS]))
    assert [entry.text for entry in saved] == [row[2] for row in ROWS]


@given(
    st.lists(
        st.text(st.characters(codec="utf-8", exclude_characters="<&"), max_size=40), min_size=1
    )
)
def test_any_text_survives_the_table(tmp_path_factory, texts):
    rows = [["id", "text"], *enumerate(texts)]
    path = write_table(tmp_path_factory.getbasetemp() / "any.csv", rows, "utf-8-sig")
    assert [entry.text for entry in read(path)] == [tidy(text) for text in texts]


def test_a_column_with_an_unknown_name_can_be_chosen(tmp_path):
    path = write_table(tmp_path / "t", [["Survey"], ["Who", "Views"], ["A", "Too loud."]])
    with pytest.raises(InputError, match="Who, Views"):
        read(path)
    assert read(path, columns={"text": "views"})[0].text == "Too loud."


def test_a_row_that_spills_past_the_header_is_rejected_not_cut(tmp_path):
    (tmp_path / "t").write_text("id,text\n1,I agree, but not with the fee.\n")
    assert read(tmp_path / "t") == [
        Rejected(
            "Has more cells than the header has columns",
            2,
            ("1", "I agree", "but not with the fee."),
        )
    ]


@pytest.mark.parametrize(
    "cell", ["2026-03-04T05:00Z", "3/4/26", "March 4, 2026", "4 Mar 2026", "2026/03/04", "46085"]
)
def test_dates_are_read_in_any_spelling(cell):
    assert parse_date(cell, "month-first") == date(2026, 3, 4)


@pytest.mark.parametrize("cell", ["March 2026", "7", "soon", "9" * 40])
def test_part_of_a_date_is_not_completed_by_guessing(cell):
    with pytest.raises(ValueError):
        parse_date(cell, "month-first")


def test_one_telling_date_settles_the_order_for_the_file():
    assert date_order([(2, "04/03/2026"), (3, "25/03/2026")]) == "day-first"
    with pytest.raises(InputError, match="row 2"):
        date_order([(2, "04/03/2026")])


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("One.<br/><br/>It&rsquo;s <b>two</b>.", "One.\n\nIt’s two."),
        ("<p>One.</p>\n<p class='x'>A &lt;b&gt; tag.</p>", "One.\n\nA <b> tag."),
        ("Write to <desk@example.org> if x <a and y> b.", None),
        ("R&D &notice; see ?a=1&copy=2", None),
    ],
)
def test_markup_becomes_text_and_text_that_resembles_it_is_kept(cell, text):
    assert plain_text(cell) == (text or cell)
