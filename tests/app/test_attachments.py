from email.message import EmailMessage

import pytest

from annotator.models import Attachment, Comment
from tests.app.world import work
from tests.documents import docx, pdf
from tests.samples import write_table, zipped

STUB = "See attached file(s)"
HOST = "https://downloads.regulations.gov"


def listing(*ids):
    rows = (
        [each, STUB, f"{HOST}/{each}/attachment_1.docx,{HOST}/{each}/attachment_1.pdf"]
        for each in ids
    )
    return [["id", "text", "Attachment Files"], *rows]


def load_zip(world, files):
    (world.folder / "files.zip").write_bytes(zipped(files))
    return world.load(world.folder / "files.zip")["counts"]


def by_id(world):
    return {row["id"]: row for row in world.export("comments")}


def resolve(world, action, **form):
    url = f"{world.url}attachments/{Attachment.objects.get().pk}/"
    reply = world.admin.post(url, {"action": action, **form}, "multipart")
    work()
    return reply


@pytest.fixture
def letter(tmp_path):
    return lambda *pages: pdf(tmp_path / "letter.pdf", list(pages)).read_bytes()


def test_a_listed_file_waits_until_it_arrives_and_then_joins_its_comment(empty, letter):
    empty.load(listing("D-1", "D-2", "D-3"))
    assert {row["status"] for row in by_id(empty).values()} == {"attachment unread"}
    assert "Unread: 3 attachments" in empty.analyst.get(empty.url).text
    files = {
        "D-1/attachment_1.pdf": letter("The fee is too high.", "The closure is too long."),
        "D-2_attachment_1.pdf": letter("Protect the sturgeon."),
    }
    assert load_zip(empty, files)["updated"] == 2
    comments = by_id(empty)
    assert (comments["D-2"]["text"], comments["D-2"]["attachment_text"]) == (
        STUB,
        "Protect the sturgeon.",
    )
    assert [row["status"] for row in comments.values()] == [
        "imported",
        "imported",
        "attachment unread",
    ]
    assert not any(row["campaign"] for row in comments.values())
    assert "attachment_1.pdf, page 2" in empty.analyst.get(f"{empty.url}comments/0/").text
    assert load_zip(empty, files)["unchanged"] == 2
    assert empty.load(listing("D-1", "D-2", "D-3"))["counts"]["unchanged"] == 3

    download = empty.analyst.get(
        f"{empty.url}attachments/{Attachment.objects.first().pk}/original/"
    )
    assert b"".join(download.streaming_content) == files["D-1/attachment_1.pdf"]
    assert download["Content-Disposition"].startswith("attachment")


def test_when_one_format_is_broken_the_other_is_read(empty, tmp_path):
    word = docx(tmp_path / "a.docx", ["From Word."]).read_bytes()
    load_zip(empty, {"D-1/attachment_1.pdf": b"%PDF-1.4 cut", "D-1/attachment_1.docx": word})
    assert by_id(empty)["D-1"]["attachment_text"] == "From Word."


def test_pasted_text_stands_in_for_a_broken_file_and_outlasts_a_new_import(empty):
    broken = {"D-1/attachment_1.pdf": b"%PDF-1.4 cut"}
    load_zip(empty, broken)
    assert "Broken" in empty.admin.get(f"{empty.url}attachments/").text
    resolve(empty, "paste", text="The fee is <b>too</b> high.")
    assert load_zip(empty, broken)["unchanged"] == 1
    comment = by_id(empty)["D-1"]
    assert (comment["status"], comment["attachment_text"]) == (
        "imported",
        "The fee is <b>too</b> high.",
    )
    assert len(Attachment.objects.get().files) == 2


def test_an_admin_can_upload_the_file_or_dismiss_it_with_a_reason(empty, tmp_path):
    empty.load(listing("D-1"))
    resolve(empty, "dismiss", reason="")
    assert Comment.objects.get().status == "attachment unread"
    resolve(empty, "dismiss", reason="A photograph.")
    assert Comment.objects.get().status == "imported"
    with docx(tmp_path / "named-wrongly.pdf", ["Found it."]).open("rb") as file:
        resolve(empty, "upload", file=file)
    assert by_id(empty)["D-1"]["attachment_text"] == "Found it."


def test_a_spreadsheet_of_comments_waits_and_can_be_expanded(empty, tmp_path):
    rows = [
        ["id", "name", "comment"],
        ["D-1", "A Resident", "Too loud."],
        ["2", "A Pilot", "Too slow."],
    ]
    load_zip(empty, {"D-1/attachment_1.csv": write_table(tmp_path / "t", rows).read_bytes()})
    preview = resolve(empty, "expand").url
    form = empty.admin.get(preview).context["form"].initial
    empty.admin.post(preview, {**form, "action": "import"}, "multipart")
    work()
    assert {key: row["text"] for key, row in by_id(empty).items()} == {
        "D-1": "",
        "D-1/attachment_1/D-1": "Too loud.",
        "D-1/attachment_1/2": "Too slow.",
    }
    assert Attachment.objects.get().state == "expanded"


def test_letters_and_mail_are_comments_named_after_their_files(empty, letter):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Rowing Club <club@example.org>", "Wakes"
    mail["Date"] = "Wed, 04 Mar 2026 09:00:00 -0500"
    mail.set_content("Our letter is enclosed.")
    mail.add_attachment(letter("Wakes swamp us."), "application", "pdf", filename="club.pdf")
    table = b"id,text,attachments\nT-1,Mine is enclosed.,Mine.pdf\n"
    files = {
        "a.eml": mail.as_bytes(),
        "b.pdf": letter("Alone."),
        "mine.pdf": letter("Claimed."),
        "t.csv": table,
    }
    assert load_zip(empty, files)["imported"] == 3
    comments = by_id(empty)
    assert {key: row["attachment_text"] for key, row in comments.items()} == {
        "T-1": "Claimed.",
        "a.eml": "Wakes swamp us.",
        "b.pdf": "Alone.",
    }
    assert (comments["a.eml"]["submitter"], comments["a.eml"]["received"]) == (
        "Rowing Club",
        "2026-03-04",
    )


def test_a_withdrawn_comments_file_leaves_the_docket(empty, letter):
    load_zip(empty, {"D-1/attachment_1.pdf": letter("Private matters.")})
    empty.load([["id", "text", "withdrawn"], ["D-1", "", "yes"]])
    assert by_id(empty)["D-1"]["attachment_text"] == ""
    url = f"{empty.url}attachments/{Attachment.objects.get().pk}/original/"
    assert empty.admin.get(url).status_code == 404


@pytest.mark.parametrize("order", [1, -1])
def test_a_table_with_no_text_joins_one_that_has_it_in_either_order(empty, order):
    details = [
        ["Document ID", "Document Type", "Organization"],
        ["D-1", "PUBLIC SUBMISSIONS", "A Club"],
    ]
    for rows in [details, [["id", "text"], ["D-1", "Too loud."]]][::order]:
        empty.load(rows)
    [row] = empty.export("comments")
    assert (row["status"], row["text"], row["organization"]) == ("imported", "Too loud.", "A Club")
