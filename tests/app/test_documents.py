"""The response to comments, the ledger, and what a public export leaves out."""

import io
import zipfile

import docx
import pytest
from django.core.management import CommandError, call_command
from django.utils.html import strip_tags

from annotator.actions import exports
from annotator.actions.concerns import place_excerpts, share_response
from annotator.actions.coverage import sign_off
from annotator.actions.excerpts import refresh_excerpts
from annotator.actions.reading import add_note, mark_read, set_flag
from annotator.actions.responses import update_response, write
from annotator.models import AuditEvent, Framing, Query, Role
from annotator.selectors.reading import version_of
from tests.samples import LONG_LETTER, OUTLINE, read_table

SECRET = "Our secret margin is thin."
ANSWER = "We agree. Call the agency at 202-555-0100."
ROWS = [
    ["id", "text", "title", "submitter"],
    *([f"F-{n}", LONG_LETTER, "", f"Sender {n:02}"] for n in range(12)),
    ["OWN", "Fees hurt, so write to ann@example.com about them.", "", "Ann Lee"],
    ["CBI", SECRET, "Secret title", "Secret Corp"],
    ["BLANK", "", "Untitled", ""],
]
OWN, CBI = 12, 13


def comment(world, row):
    return world.docket.comment_set.get(pk=world.docket.id_of(row))


def read(world, row):
    mark_read(world.analyst.user, comment(world, row), version_of(comment(world, row)))


def get(world, name, client=None, **options):
    return (client or world.admin).get(f"{world.api}exports/{name}", options)


def text_of(world, name="response.html", **options):
    return strip_tags(get(world, name, **options).getvalue().decode())


def approve(world, concern):
    concern.response.refresh_from_db()
    seen = concern.response.revision
    update_response(world.admin.user, concern, state="approved", seen=seen, rule_changed=True)


@pytest.fixture
def written(empty):
    """Three concerns. One response, not yet approved, answers the first two."""
    world, user = empty, empty.admin.user
    world.add_outline(OUTLINE)
    world.load(ROWS)
    for row, issue in ((0, "FISH"), (OWN, "COST"), (CBI, "COST")):
        world.correct(row, [issue])
    set_flag(user, comment(world, CBI), "protected", "Business information.")
    add_note(user, comment(world, OWN), "A secret note.", None)
    read(world, 0)
    refresh_excerpts(world.docket)
    excerpts = sorted(world.docket.excerpts.all(), key=lambda excerpt: excerpt.comments[0])
    world.concerns = [place_excerpts(user, world.docket, [excerpt.pk]) for excerpt in excerpts]
    for number, concern in enumerate(world.concerns):
        write(user, concern, "statement", "", f"Point {number}.")
    write(user, world.concerns[0], "response", "", ANSWER)
    share_response(user, world.concerns[1], world.concerns[0])
    return world


def test_a_draft_cites_quotes_and_marks_what_is_unanswered(written):
    reply = get(written, "response.docx")
    assert "TEST-1-response-draft.docx" in reply["Content-Disposition"]
    word = "\n".join(p.text for p in docx.Document(io.BytesIO(reply.getvalue())).paragraphs)
    for text in (word, text_of(written)):
        assert "Comment: Point 0. (12 submissions, 1 distinct text: F-0, F-1," in text
        assert "F-9 and 2 more, listed in the ledger" in text
        assert "“Fees hurt, so write to [e-mail] about them.”" in text
        assert text.count(f"Response: {ANSWER}") == 1
        assert "See the response to Concern 1.1-1." in text
        assert "Point 2. (1 submission: CBI.)" in text
        assert "Unanswered" in text and "Not approved" in text


def test_a_final_document_waits_for_the_gate_and_gives_its_exceptions(written, tmp_path):
    for name in ("response.docx", "method.html", "record.zip", "ledger.csv"):
        reply = get(written, name, final="true")
        assert reply.status_code == 409 and "OWN" in reply.json()["detail"]
    with pytest.raises(CommandError, match="nobody has read"):
        call_command("export", "response", "--final", docket="TEST-1", out=tmp_path / "r.docx")
    assert not (tmp_path / "r.docx").exists()

    user = written.admin.user
    approve(written, written.concerns[0])
    write(user, written.concerns[2], "response", "", "Half a thought.")
    sign_off(user, written.docket, "unread", "Read on paper.", every=2)
    sign_off(user, written.docket, "concern", "For another rule.", every=1)
    text = text_of(written, final="true")
    assert "draft" not in text.lower() and "Half a thought" not in text
    assert "The rule was changed" in text and "OWN and CBI. Signed off by a supervisor" in text
    for document in (text, text_of(written, "method.html", final="true")):
        assert "Read on paper." in document and "For another rule." in document
    assert written.export("ledger")[OWN]["exceptions"] == "unread"


def test_the_ledger_has_every_submission_and_no_prediction(written):
    written.load([["id", "text"], ["LATE", "Sturgeon spawn here, and fees hurt."]])
    rows = {row["id"]: row for row in written.export("ledger")}
    assert list(rows) == [row[0] for row in ROWS[1:]] + ["LATE"]
    columns = ("campaign", "issues", "responses", "read", "read_through")
    assert {name: [rows[name][c] for c in columns] for name in list(rows)[11:]} == {
        "F-11": ["Campaign 1", "FISH", "1.1-1", "as a copy", "F-0"],
        "OWN": ["", "COST", "1.1-1", "no", ""],
        "CBI": ["", "COST", "", "no", ""],
        "BLANK": ["", "", "", "nothing to read", ""],
        "LATE": ["", "", "", "no", ""],
    }
    inside = read_table(get(written, "ledger.csv", internal="true").getvalue().decode())
    assert inside[11]["read_by"] == written.analyst.user.username


def test_a_shortened_copy_is_read_through_its_master_but_an_addition_is_not(written):
    added = f"{LONG_LETTER} My own dock was wrecked by wakes twice last summer."
    written.load([["id", "text"], ["CUT", LONG_LETTER.rsplit(" The agency")[0]], ["ADD", added]])
    assert [row["read"] for row in written.export("ledger")[-2:]] == ["as a copy", "no"]


def test_the_reports_agree_with_the_ledger(written):
    [campaign] = written.export("campaigns")
    assert [campaign[c] for c in ("submissions", "read", "responses")] == ["12", "12", "1.1-1"]
    assert campaign["letter"] == LONG_LETTER
    excerpts = [
        (r["concern"], r["comment_id"], r["submissions"]) for r in written.export("excerpts")
    ]
    assert excerpts == [("1.1-1", "F-0", "12"), ("2-1", "OWN", "1"), ("2-2", "CBI", "1")]
    assert [row["id"] for row in written.export("commenters")][:4] == ["CBI", "OWN", "F-0", "F-1"]


def test_nothing_private_is_in_any_public_export(written):
    wording = written.docket.wording_set.get(text=SECRET)
    frames = [["Measure", "be", 18, 20, False, [["Entity", 0, 17]]]]
    Framing.objects.create(wording=wording, frames=frames, requests=[], vectors=b"")
    counts = dict(rank=0, texts=1, submissions=1, wordings=[wording.row])
    roles = [["Entity", ["Our secret margin", "the fee"]]]
    written.docket.mergedframes.create(name="Measure", verbs=["be"], roles=roles, **counts)

    def everything(**options):
        package = zipfile.ZipFile(io.BytesIO(get(written, "record.zip", **options).getvalue()))
        files = [package.read(name) for name in package.namelist()]
        nested = [zipfile.ZipFile(io.BytesIO(file)) for file in files if file.startswith(b"PK")]
        return b"".join(files + [z.read(name) for z in nested for name in z.namelist()]).lower()

    public, internal = everything(), everything(internal="true")
    private = ("secret margin", "secret title", "secret corp", "secret note", "ann@", "analyst-")
    for words in (*private, "admin-test"):
        assert words.encode() in internal and words.encode() not in public, words
    assert written.export("frames")[0]["fillers"] == "[withheld]; the fee"
    assert written.export("comments")[CBI]["text"] == "[withheld]"


def test_a_form_letter_is_quoted_from_a_copy_that_is_not_protected(written):
    set_flag(written.admin.user, comment(written, 0), "protected", "A minor.")
    assert "Sender 01, F-1" in text_of(written) and "Sender 00" not in text_of(written)
    for row in range(1, 12):
        set_flag(written.admin.user, comment(written, row), "protected", "A minor.")
    assert "river" not in text_of(written) + text_of(written, "campaigns.csv")


def test_an_internal_export_is_for_supervisors_and_is_marked_and_logged(written):
    writer = written.person("writer", Role.WRITER)
    assert get(written, "ledger.xlsx", writer).status_code == 200
    assert get(written, "ledger.xlsx", writer, internal="true").status_code == 403
    form = {"file": "response.html", "internal": "on"}
    assert writer.post(f"{written.url}respond/documents/", form, "multipart").status_code == 403
    reply = written.admin.post(f"{written.url}respond/documents/", form, "multipart")
    assert "INTERNAL" in reply["Content-Disposition"] and b"INTERNAL" in reply.getvalue()
    events = AuditEvent.objects.filter(action="export").order_by("pk")
    assert [event.detail["internal"] for event in events] == [False, True]


def test_no_export_shows_a_supervisor_what_they_have_yet_to_code_blind(written):
    own = comment(written, OWN)
    Query.objects.create(
        codebook=written.codebook,
        wording_id=written.docket.id_of(own.letter[0]),
        comment=own,
        purpose="calibration",
        user=written.admin.user,
        copies=1,
    )
    for what, key in (("sentences", "comment_id"), ("ledger", "id")):
        assert [row["issues"] for row in written.export(what) if row[key] == "OWN"] == [""]
    assert "Fees hurt" not in text_of(written) + text_of(written, "excerpts.csv")
    assert get(written, "record.zip").status_code == 409


def test_the_method_statement_calls_the_undefined_undefined(written):
    text = text_of(written, "method.html")
    assert "Cohen’s kappaundefined0" in text and "miss rate is undefined (n = 0)" in text
    assert "Copies of a submission that was read11" in text and "Coded by a person3" in text


def test_a_record_verifies_against_the_hash_in_the_log(empty, tmp_path):
    path = tmp_path / "record.zip"
    call_command("export", "record", docket="TEST-1", out=path)
    digest = AuditEvent.objects.get(action="export").detail["manifest"]
    assert digest in empty.admin.get(f"{empty.url}respond/documents/").text
    call_command("verify", path, manifest=digest)
    with zipfile.ZipFile(path, "a") as package:
        package.writestr("extra.txt", "")
    with pytest.raises(CommandError, match=r"added: extra\.txt; changed: manifest\.json"):
        call_command("verify", path, manifest="0" * 64)


@pytest.mark.parametrize(("changes", "status"), [(1, 200), (2, 409)])
def test_a_record_is_made_again_if_the_docket_changes(written, monkeypatch, changes, status):
    waiting = [OWN, CBI][:changes]

    def interrupted(shown):
        yield ["code"]
        if waiting:
            read(written, waiting.pop())

    monkeypatch.setitem(exports.TABLES, "issues", interrupted)
    reply = get(written, "record.zip")
    assert reply.status_code == status
    if status == 200:
        ledger = zipfile.ZipFile(io.BytesIO(reply.getvalue())).read("ledger.csv")
        assert read_table(ledger.decode())[OWN]["read"] == "yes"


def test_a_failed_export_leaves_the_earlier_file(empty, monkeypatch, tmp_path):
    def failing(shown):
        yield from [["x" * 100_000]] * 2
        raise OSError("The disk is full.")

    monkeypatch.setitem(exports.TABLES, "ledger", failing)
    (folder := tmp_path / "out").mkdir()
    (path := folder / "ledger.csv").write_text("Earlier.")
    for out, cause in ((path, "disk is full"), (folder / "ledger.pdf", r"\.csv or \.xlsx")):
        with pytest.raises(CommandError, match=cause):
            call_command("export", "ledger", docket="TEST-1", out=out)
    assert [file.read_text() for file in folder.iterdir()] == ["Earlier."]
