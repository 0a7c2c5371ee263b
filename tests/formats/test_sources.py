import gzip
import io
import json
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator import limits
from annotator.errors import InputError
from annotator.formats.entries import Enclosure, Options, Rejected, Submission, listed_enclosures
from annotator.formats.outlines import OutlineRow, read_outline
from annotator.formats.sources import Source
from tests.samples import OUTLINE, write_table, zipped

RECORDS = [
    {"id": "1", "received": "2026-03-04", "text": "Too “loud”.\nAt night."},
    {"id": "2", "received": "2026-03-25", "text": "Too dear."},
]
CLEAN = [
    Submission(r["id"], r["text"], received=date.fromisoformat(r["received"])) for r in RECORDS
]
ROWS = [list(RECORDS[0]), *(list(record.values()) for record in RECORDS)]


def read(path, name="upload"):
    with Source(path, name, "D-1", Options(), keep=False) as source:
        source.survey()
        return list(source.entries())


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


TYPED = [[int(r["id"]), datetime.fromisoformat(r["received"]), r["text"]] for r in RECORDS]
SAVED = {
    "list.json": json.dumps(RECORDS, indent=2).encode(),
    "wrapped.json": json.dumps({"count": 2, "comments": RECORDS}).encode("utf-16"),
    "lines.jsonl": "\r\n\r\n".join(map(json.dumps, RECORDS)).encode(),
    "title.xlsx": workbook([["Read me first"]], [["Our comments"], [], ROWS[0], *TYPED]),
    "sheets.xlsx": workbook(ROWS[:2], ROWS[::2]),
    "really-xlsx.csv": workbook(ROWS),
    "unicode.txt": "\n".join("\t".join(f'"{c}"' for c in row) for row in ROWS).encode("utf-16"),
}


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize("packing", ["", ".gz", ".zip"])
def test_every_kind_of_table_gives_the_same_comments(tmp_path, name, packing):
    pack = {"": bytes, ".gz": gzip.compress, ".zip": lambda data: zipped({name: data})}[packing]
    (tmp_path / "file").write_bytes(pack(SAVED[name]))
    assert read(tmp_path / "file", name + packing) == CLEAN


def test_an_outline_can_be_a_gzipped_workbook(tmp_path):
    (tmp_path / "file").write_bytes(gzip.compress(workbook(OUTLINE)))
    assert read_outline(tmp_path / "file") == [OutlineRow(*row) for row in OUTLINE[1:]]


def test_a_broken_json_line_is_one_rejected_row(tmp_path):
    (tmp_path / "file").write_text('{"id": "1", "text": "Yes\\u0000."}\n{"id": "2", "te\n')
    good, bad = read(tmp_path / "file", "file.jsonl")
    assert (good.text, bad.reason, bad.row) == ("Yes.", "Is not a JSON object", 2)


def test_an_api_reply_keeps_its_details_and_lists_its_attachments(tmp_path):
    urls = [f"https://downloads.regulations.gov/D-1-0002/attachment_1.{f}" for f in ("docx", "pdf")]
    attributes = {
        "comment": "One.<br/><br/>It&#39;s two.",
        "organization": "Rowing Club",
        "commentOnDocumentId": "D-1-0001",
        "receiveDate": "2026-03-04T05:00:00Z",
    }
    listed = {"attachments": {"data": [{"id": "a"}, {"id": "restricted"}]}}
    reply = {
        "data": {
            "id": "D-1-0002",
            "type": "comments",
            "attributes": attributes,
            "relationships": listed,
        },
        "included": [
            {"id": "a", "attributes": {"fileFormats": [{"fileUrl": url} for url in urls]}}
        ],
    }
    (tmp_path / "file").write_text(json.dumps(reply))
    [entry] = read(tmp_path / "file", "reply.json")
    assert (entry.text, entry.organization) == ("One.\n\nIt's two.", "Rowing Club")
    assert (entry.comment_on, entry.received) == ("D-1-0001", date(2026, 3, 4))
    assert entry.enclosures == (
        Enclosure("attachment_1", "attachment_1.pdf", tuple(reversed(urls))),
        Enclosure("attachment_2", "attachment_2"),
    )


@given(st.text(), st.integers(0, 4))
def test_any_list_of_files_gives_distinct_attachments_and_no_fewer_than_counted(cell, count):
    keys = [enclosure.key for enclosure in listed_enclosures(cell, count)]
    assert len(set(keys)) == len(keys) >= count


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(max_size=5),
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.dictionaries(
                st.sampled_from(["id", "text", "data", "attributes", "included"]), inner
            )
        ),
    )
)
def test_any_json_is_read_or_refused_by_name(tmp_path_factory, value):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps([value, {"text": "Last."}]))
    try:
        assert read(path, "any.json")[-1].text == "Last."
    except InputError as error:
        assert "column" in str(error) or "docket" in str(error)


def test_one_bad_file_in_a_zip_stops_nothing(tmp_path):
    files = {
        "letters/a.txt": b"First.",
        "letters/bad.csv": b'id,text\n1,"Unclosed',
        "letters/inner.zip": zipped({"x.txt": b"Inside."}),
        "letters/z.txt": b"Last.",
        "letters/.DS_Store": b"\0",
        "__MACOSX/letters/._a.txt": b"\0",
    }
    (tmp_path / "file").write_bytes(zipped(files))
    entries = read(tmp_path / "file")
    assert [e[:2] for e in entries if isinstance(e, Submission)] == [
        ("a.txt", "First."),
        ("z.txt", "Last."),
    ]
    assert [e.file for e in entries if isinstance(e, Rejected)] == ["letters/bad.csv", "inner.zip"]


@pytest.mark.parametrize(
    "name", ["../up.txt", "/root.txt", "a/../../up.txt", "..\\up.txt", "C:/x.txt"]
)
def test_a_zip_that_escapes_its_folder_is_refused(tmp_path, name):
    (tmp_path / "file").write_bytes(zipped({"fine.txt": b"Fine.", name: b"Out."}))
    with pytest.raises(InputError, match="outside its folder"):
        read(tmp_path / "file")


def test_a_zip_that_declares_too_much_is_refused_unread(tmp_path):
    with zipfile.ZipFile(tmp_path / "file", "w") as archive:
        archive.writestr("a.txt", "Small.")
        archive.filelist[0].file_size = limits.UNPACKED_BYTES + 1
    with pytest.raises(InputError, match="unpacks to more than 16 GB"):
        read(tmp_path / "file", "big.zip")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("bomb.csv.gz", gzip.compress(bytes(2**25)), "unpacks to far more"),
        ("cut.csv.gz", gzip.compress(b"id,text\n1,Hello.")[:-6], "cut short"),
        ("cut.zip", zipped({"a.txt": b"Hello."})[:-30], "cut short"),
        ("cut.xlsx", workbook(ROWS)[:900], "cut short"),
        ("cut.json", json.dumps(RECORDS, indent=1).encode()[:-9], "not valid JSON"),
        ("old.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "has a password"),
        ("empty.pdf", b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_with_its_cause(tmp_path, name, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "file", name)


def test_a_column_that_is_plainly_the_text_is_found(tmp_path):
    rows = [["Name", "Comment date", "Your comments on the rule"], ["A Resident", "", "Too loud."]]
    assert read(write_table(tmp_path / "file", rows), "file.csv")[0].text == "Too loud."


def test_a_stray_cell_far_down_a_sheet_is_refused_not_allocated(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "text"
    book.save(tmp_path / "file")
    with pytest.raises(InputError, match="too large"):
        read(tmp_path / "file", "file.xlsx")


def test_a_workbooks_rows_keep_the_numbers_that_it_shows(tmp_path):
    rows = [[], [], [None, "date", "text"], [None, "soon", "Hello."]]
    (tmp_path / "file").write_bytes(workbook(rows))
    assert read(tmp_path / "file")[0].row == 4
