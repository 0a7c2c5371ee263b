import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.errors import InputError
from annotator.formats.outlines import OutlineRow, parse_outline, read_outline
from tests.samples import OUTLINE, write_table


def test_an_outline_is_read_whatever_its_separator_case_and_title(tmp_path):
    rows = [["Our issues"], ["Code", "NAME", "Parent code", "Description"], *OUTLINE[1:]]
    path = write_table(tmp_path / "issues", rows, delimiter=";")
    assert read_outline(path) == [OutlineRow(*row) for row in OUTLINE[1:]]


def test_a_missing_column_is_named(tmp_path):
    with pytest.raises(InputError, match="“name”"):
        read_outline(write_table(tmp_path / "issues", [["code", "parent"], ["A", ""]]))


def test_typed_lines_nest_by_indentation_or_by_number():
    assert parse_outline("1. Safety\n1.1 Wakes: Waves: big.\n[E] Economy\n\t- 24 hour work") == [
        OutlineRow("1", "Safety", ""),
        OutlineRow("1.1", "Wakes", "1", "Waves: big."),
        OutlineRow("E", "Economy", ""),
        OutlineRow("E.1", "24 hour work", "E"),
    ]


@given(st.text(" \t\n-1.:ab"))
def test_typed_issues_get_distinct_codes_and_follow_their_parents(text):
    seen = {""}
    for row in parse_outline(text):
        assert row.parent in seen
        assert row.code not in seen
        seen.add(row.code)
