"""Faults that users of other tools have reported, and that no one feature's tests hold."""

import io
import socket

import docx
import pytest

from annotator.models import Comment
from annotator.selectors.exports import tables
from tests.app.test_attachments import listing, load_zip
from tests.app.test_rounds import with_encoder  # noqa: F401
from tests.app.world import count_queries, work
from tests.documents import pdf
from tests.samples import LONG_LETTER, OUTLINE, TRUTH, comments, read_table


def test_an_export_streams_and_keeps_every_id_while_people_label(world, monkeypatch):
    monkeypatch.setattr(tables, "BATCH", 10)
    monkeypatch.setattr("annotator.formats.sheets.CHUNK_CHARACTERS", 100)
    world.correct(5, ["FISH"])
    world.correct(6, [])
    ids = [row[0] for row in comments()[1:]]
    for what, column in (("comments", "id"), ("sentences", "comment_id")):
        chunks = iter(world.admin.get(f"{world.api}exports/{what}.csv").streaming_content)
        read = [next(chunks), next(chunks)]
        world.label_round()
        work()
        # The rest is read from the database only now.
        assert count_queries(lambda: read.extend(chunks))  # noqa: B023
        rows = read_table(b"".join(read).decode())
        assert list(dict.fromkeys(row[column] for row in rows)) == ids
    kinds = {(row["source"], bool(row["issues"])) for row in world.export("sentences")}
    assert {("coded", True), ("coded", False), ("predicted", True)} <= kinds


def test_the_totals_of_page_table_and_document_agree_and_say_what_is_left_out(world):
    world.load([["id", "text", "withdrawn"], ["C-9", "", "true"]])
    total = len(comments()) - 1
    assert world.admin.get(f"{world.url}comments/").context["page"].paginator.count == total
    # A page's filter does not follow the visitor into an export.
    world.admin.get(f"{world.url}comments/", {"status": Comment.Status.WITHDRAWN})
    assert len(world.export("comments")) == len(world.export("ledger")) == total
    file = io.BytesIO(world.admin.get(f"{world.api}exports/response.docx").getvalue())
    word = " ".join(paragraph.text for paragraph in docx.Document(file).paragraphs)
    assert f"received {total} submissions" in word
    assert "includes 1 later withdrawn" in word


def test_the_model_does_not_depend_on_the_order_of_its_labels(new_world):
    rows, predictions = comments()[1:], []
    for step in (1, -1):
        world = new_world()
        world.add_outline(OUTLINE)
        world.load(comments())
        for number in range(3, len(rows), 5)[::step]:
            world.correct(number, [TRUTH[rows[number][1]]])
        work()
        predictions.append(world.export("sentences"))
    assert predictions[0] == predictions[1]


@pytest.mark.usefixtures("with_encoder")
def test_the_journey_makes_no_outbound_connection(empty, monkeypatch):
    attempts = []

    def refuse(*arguments, **_):
        attempts.append(arguments)
        raise OSError("The network is down.")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    empty.add_outline(OUTLINE)
    empty.load(comments())
    empty.label_round()
    work()
    assert empty.status()["embedded"]
    for page in ("", "label/", "search/?q=fee", "respond/"):
        assert empty.admin.get(empty.url + page).status_code == 200
    assert empty.admin.get(f"{empty.api}exports/response.docx").getvalue()
    assert not attempts


def test_different_files_under_the_same_cover_note_never_merge(empty, tmp_path):
    ids = [f"D-{n}" for n in range(6)]
    empty.load(listing(*ids))
    letters = dict(zip(ids, list(TRUTH)[::7], strict=False))
    files = {
        f"{name}/attachment_1.pdf": pdf(tmp_path / "letter.pdf", [text]).read_bytes()
        for name, text in letters.items()
    }
    load_zip(empty, files)
    rows = empty.export("comments")
    assert {row["id"]: row["attachment_text"].strip() for row in rows} == letters
    assert not any(row["campaign"] for row in rows)
    assert empty.docket.tasks.count() == len(ids)


def test_copies_sent_in_two_comment_periods_can_be_told_apart(empty):
    rows = [[f"C-{n}", LONG_LETTER, f"RULE-{n % 2}"] for n in range(6)]
    empty.load([["id", "text", "comment on document id"], *rows])
    assert [row["comment_on"] for row in empty.export("comments")] == [row[2] for row in rows]
    asked = {"q": "river", "show": "comments", "document": "RULE-1"}
    assert empty.admin.get(f"{empty.url}search/", asked).context["page"].paginator.count == 3
