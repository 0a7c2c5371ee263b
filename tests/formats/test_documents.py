import datetime
import gzip
import os
import shutil
import signal
import struct
import subprocess
import sys
import zipfile
import zlib
from email.message import EmailMessage

import pytest
from PIL import Image

from annotator import limits
from annotator.errors import InputError
from annotator.formats.documents import DocumentReader, Problem, kind_of, read_mail
from tests.documents import (
    docx,
    docx_from_xml,
    drawn_pdf,
    joined_pdf,
    line,
    locked_pdf,
    paragraph,
    pdf,
    scan,
)
from tests.shared_data import FOLDER, needs_shared_data

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="no Tesseract")
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="no POSIX signals")

LONG = (
    "The proposed schedule would keep the bridge closed during the very hours in which the "
    "fishing fleet returns, and the agency has not counted that cost anywhere in its analysis."
)
OPENING = "The proposed schedule would keep the bridge closed during the hours in"
ENDING = "which the fishing fleet returns to the harbor with its catch each day."
OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


@pytest.fixture(scope="module")
def reader():
    with DocumentReader() as reader:
        yield reader


@pytest.fixture
def file(tmp_path):
    return tmp_path / "file"


def written(file, content):
    file.write_bytes(content)
    return file


def message(body="Keep the bridge open.", **attachments):
    mail = EmailMessage()
    mail["From"] = "Harbor Association <office@example.org>"
    mail["Subject"] = "Drawbridge – comment"
    mail["Date"] = "Tue, 04 Mar 2025 23:30:00 -0500"
    mail.set_content(body)
    mail.add_alternative(f"<p>{body}</p>", subtype="html")
    for name, content in attachments.items():
        mail.add_attachment(content, "application", "octet-stream", filename=name)
    return mail


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"From: The board\nSubject: The bridge\n\nA memo.", "text"),
        ("A comment.".encode("utf-16"), "text"),
        ("A comment.".encode("utf-16-le"), "text"),
        (b"BMW drivers also cross it.", "text"),
        (b"\n<!DOCTYPE html><p>A page", "html"),
        (message().as_bytes(), "email"),
        (gzip.compress(b"a,b"), "gzip"),
        (b"PK\x03\x04cut", "zip"),
        (bytes(range(256)), "unknown"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_type_is_judged_by_content(file, content, kind):
    assert kind_of(written(file, content)) == kind


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", Problem.BROKEN),
        (b"%PDF-1.7\ncut", Problem.BROKEN),
        (b"\x89PNG\r\n\x1a\ncut", Problem.BROKEN),
        (b"PK\x03\x04cut", Problem.BROKEN),
        (b" \n ", Problem.NO_TEXT),
        (OFFICE, Problem.UNSUPPORTED),
        (OFFICE + "EncryptedPackage".encode("utf-16-le"), Problem.ENCRYPTED),
        (gzip.compress(b"a,b"), Problem.UNSUPPORTED),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_problem(reader, file, content, problem):
    document = reader.read(written(file, content))
    assert (document.text, document.problem) == ("", problem)
    assert document.detail


def test_a_workbook_is_left_to_the_importer(reader, file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("[Content_Types].xml", "")
        archive.writestr("xl/workbook.xml", "")
    assert reader.read(file).problem is Problem.SPREADSHEET


def test_wrapped_lines_become_paragraphs_and_every_page_has_an_offset(reader, file):
    document = reader.read(pdf(file, [f"{LONG}\n\n{LONG}", "", "The end.", ""]))
    assert document.text == f"{LONG}\n\n{LONG}\n\nThe end."
    last = document.text.index("The end.")
    assert document.pages == [0, last, last, len(document.text)]
    assert (document.problem, document.ocr) == (None, False)


def test_a_sentence_crosses_a_page_without_header_number_or_footnote(reader, file):
    header = line("Harbor Association comments", 760)
    first = line("The fleet is small.", 300, marker="1") + line(OPENING, 270)
    note = line("", 150, size=9, marker="1") + line(" See the survey.", 150, x=76, size=9)
    pages = [header + first + note + line("1", 40), header + line(ENDING, 700) + line("2", 40)]
    document = reader.read(drawn_pdf(file, pages))
    assert document.text == f"The fleet is small.\n\n1 See the survey.\n\n{OPENING} {ENDING}"
    assert document.text[document.pages[1] :] == ENDING


def test_an_unrepeated_letterhead_is_moved_out_of_the_sentence(reader, file):
    pages = [line(OPENING, 200), line("Harbor Association", 750) + line(ENDING, 700)]
    assert reader.read(drawn_pdf(file, pages)).text == f"{OPENING} {ENDING}\n\nHarbor Association"


def test_letters_that_repeat_page_after_page_are_not_taken_for_headers(reader, file):
    assert reader.read(pdf(file, [LONG] * 3)).text.count(LONG) == 3


def test_a_power_is_not_taken_for_a_footnote_marker(reader, file):
    page = line("It covers 40 km", 500, marker="2")
    assert reader.read(drawn_pdf(file, [page])).text == "It covers 40 km²"


@pytest.mark.parametrize(
    ("head", "tail", "word"),
    [
        ("regu-", "lation", "regulation"),
        ("mid-", "to long-term", "mid- to long-term"),
        ("non-", "profit", "non-profit"),
    ],
)
def test_only_a_typesetters_hyphen_is_removed(reader, file, head, tail, word):
    page = line(f"{OPENING} {head}", 500) + line(f"{tail} ends.", 486)
    assert reader.read(drawn_pdf(file, [page])).text == f"{OPENING} {word} ends."


def test_a_table_is_read_by_rows_where_it_stands_on_the_page(reader, file):
    table = line("Boats", 400) + line("12", 400, x=300) + line("Cars", 386) + line("9", 386, x=300)
    document = reader.read(drawn_pdf(file, [table + line("Crossings:", 600)]))
    assert document.text == "Crossings:\n\nBoats | 12\n\nCars | 9"


def test_only_a_password_to_open_stops_a_pdf(reader, file):
    assert reader.read(locked_pdf(file, "Open it.", password=b"")).text == "Open it."
    assert reader.read(locked_pdf(file, "Open it.", password=b"x")).problem is Problem.ENCRYPTED


@pytest.fixture
def mixed(tmp_path):
    typed = pdf(tmp_path / "typed", ["A typed cover page."])
    return joined_pdf(tmp_path / "mixed", [typed, scan(tmp_path / "scan", [LONG])])


@needs_tesseract
def test_the_scanned_pages_of_a_mixed_pdf_are_recognised(reader, mixed):
    document = reader.read(mixed)
    assert document.text.startswith("A typed cover page.")
    assert "hours in which the fishing fleet" in document.text[document.pages[1] :]
    assert (document.problem, document.ocr) == (None, True)


def test_without_tesseract_the_typed_pages_come_with_the_problem(mixed, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with DocumentReader() as reader:
        document = reader.read(mixed)
    assert (document.text, document.problem) == ("A typed cover page.", Problem.SCANNED)
    assert "page 2" in document.detail


@needs_tesseract
def test_a_sideways_image_is_recognised(reader, file):
    with Image.open(scan(file, [f"{LONG} {LONG} {LONG}"], "PNG")) as image:
        image.rotate(90, expand=True).save(file, "PNG")
    document = reader.read(file)
    assert document.kind == "image"
    assert "hours in which the fishing fleet" in document.text


@needs_tesseract
def test_a_picture_without_words_has_no_text(reader, file):
    Image.radial_gradient("L").save(file, "JPEG")
    assert reader.read(file).problem is Problem.NO_TEXT


def test_an_image_with_absurdly_many_pixels_is_too_large(reader, file):
    Image.new("L", (1, 1)).save(file, "PNG")
    small = file.read_bytes()
    header = b"IHDR" + struct.pack(">II", 90_000, 90_000) + small[24:29]
    file.write_bytes(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])
    assert reader.read(file).problem is Problem.TOO_LARGE


def test_too_many_pages_or_characters_are_too_large(reader, file):
    assert reader.read(pdf(file, [""] * (limits.DOCUMENT_PAGES + 1))).problem is Problem.TOO_LARGE
    docx(file, ["x" * (limits.COMMENT_CHARACTERS + 1)])
    assert reader.read(file).problem is Problem.TOO_LARGE


def test_a_docx_gives_all_that_its_reader_sees_once(reader, file):
    box = f"<w:txbxContent>{paragraph('Boxed.')}</w:txbxContent>"
    body = f"""
        <w:p><w:r><w:t>We </w:t></w:r><w:del><w:r><w:delText>support</w:delText></w:r></w:del>
        <w:ins><w:r><w:t>oppose</w:t></w:r></w:ins><w:r><mc:AlternateContent>
        <mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>
        <w:t> it.</w:t><w:footnoteReference w:id="1"/></w:r></w:p>
        <w:tbl><w:tr><w:tc>{paragraph("Boats")}</w:tc><w:tc>{paragraph("12")}</w:tc></w:tr></w:tbl>
        <w:sdt><w:sdtContent>{paragraph("Filled in.")}</w:sdtContent></w:sdt>"""
    docx_from_xml(file, body, footnotes=paragraph("Foot."), endnotes=paragraph("End."))
    expected = ["We oppose it.", "Boxed.", "Boats | 12", "Filled in.", "Foot.", "End."]
    assert reader.read(file).text.split("\n\n") == expected


def test_an_odt_keeps_its_paragraphs(reader, file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr("content.xml", "<text><h>One</h><p>Two<s/><span>caf</span>é</p></text>")
    assert reader.read(file).text == "One\n\nTwo café"


@pytest.mark.parametrize(
    "content",
    [
        b"<html><title>T</title><style>p{}</style><p>One<p>Two\n caf&eacute;<script>x()</script>",
        rb"{\rtf1\ansi One\par Two caf\'e9}",
        " One\r\n\r\nTwo café\r\n".encode("utf-16"),
    ],
    ids=["html", "rtf", "text"],
)
def test_formats_without_pages_keep_their_paragraphs(reader, file, content):
    document = reader.read(written(file, content))
    assert (document.text, document.pages) == ("One\n\nTwo café", [])


def test_a_message_gives_its_sender_date_body_and_attachments(file):
    mail = read_mail(written(file, message(letter=b"Enclosed.").as_bytes()))
    assert (mail.sender, mail.subject) == ("Harbor Association", "Drawbridge – comment")
    assert (mail.date, mail.text) == (datetime.date(2025, 3, 4), "Keep the bridge open.")
    assert mail.attachments == [("letter", b"Enclosed.")]


def test_a_file_that_is_no_message_is_refused(file):
    with pytest.raises(InputError):
        read_mail(written(file, b"Note: this is a letter.\n\nKeep it open."))


def test_an_attached_message_gives_its_attachments_and_their_problems(reader, file):
    mail = message("Forwarded.", cut=b"%PDF-1.7")
    mail.add_attachment(message(letter=docx(file, ["Enclosed."]).read_bytes()))
    document = reader.read(written(file, mail.as_bytes()))
    assert document.text == "Forwarded.\n\nKeep the bridge open.\n\nEnclosed."
    assert document.problem is Problem.BROKEN
    assert document.detail.startswith("cut: ")


def fake_tesseract(folder, script, monkeypatch):
    program = folder / "tesseract"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


@needs_signals
@pytest.mark.parametrize(("script", "seconds"), [("kill -9 $PPID", 60), ("sleep 60", 3)])
def test_a_crash_or_a_hang_costs_only_its_file(mixed, file, monkeypatch, script, seconds):
    fake_tesseract(file.parent, script, monkeypatch)
    with DocumentReader(stall_seconds=seconds) as reader:
        assert reader.read(mixed).problem is Problem.BROKEN
        assert reader.read(pdf(file, ["Next."])).text == "Next."


@needs_signals
def test_a_busy_child_does_not_outlive_a_killed_parent(mixed, monkeypatch):
    fake_tesseract(mixed.parent, 'kill -9 "$READER_PID"; sleep 600', monkeypatch)
    program = (
        "import os, pathlib, sys; from annotator.formats.documents import DocumentReader; "
        "os.environ['READER_PID'] = str(os.getpid()); "
        "DocumentReader().read(pathlib.Path(sys.argv[1]))"
    )
    # The child shares the parent's error stream, so this returns only once both are gone.
    result = subprocess.run([sys.executable, "-c", program, mixed], capture_output=True, timeout=60)
    assert result.returncode == -signal.SIGKILL


@needs_shared_data
@pytest.mark.parametrize(
    ("name", "passage"),
    [
        ("association-letter.pdf", "Kensington to the Southeast economy"),
        ("company-letter.pdf", "With a mission to achieve carbon neutrality"),
        ("long-letter-with-footnotes.pdf", "dozens of previous rulemakings and upheld"),
        ("proposal.pdf", "and has been approved by the VICH"),
        ("scan-with-text-layer.pdf", "interactions with customers more efficient"),
        ("body-in-a-table.docx", "The State needs the flexibility"),
    ],
)
def test_real_letters_read_on_across_pages_notes_and_tables(reader, name, passage):
    assert passage in reader.read(FOLDER / "dockets/attachments" / name).text
