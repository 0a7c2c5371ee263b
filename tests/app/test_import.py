from datetime import timedelta

import pytest
from django.utils import timezone

from annotator import limits
from annotator.actions.comments import CommentWriter
from annotator.jobs import ingest, runner
from annotator.models import Comment, Job
from tests.app.world import work
from tests.samples import FORM_LETTER, comments, read_table
from tests.shared_data import FOLDER, needs_shared_data

BULK = ["Document ID", "Docket ID", "Document Type", "Is Withdrawn?", "Posted Date", "Comment"]


def bulk(public_id, text, docket="TEST-1", kind="Public Submission", withdrawn="false"):
    return [public_id, docket, kind, withdrawn, "2026-05-07T04:00Z", text]


def test_every_row_is_accounted_for_with_a_reason(empty):
    empty.load([BULK, bulk("1", "Same."), bulk("2", "Old.")])
    result = empty.load(
        [
            BULK,
            bulk("1", "Same."),
            bulk("2", "New."),
            bulk("3", "Added."),
            bulk("3", "Added."),
            bulk("3", "Added, but different."),
            bulk("4", "", kind="Proposed Rule"),
            bulk("5", "Elsewhere.", docket="OTHER-1"),
        ]
    )
    assert result["counts"] == dict(
        rows=7, imported=1, updated=1, unchanged=1, skipped=3, rejected=1
    )
    assert result["reasons"]["skipped"] == {
        "Repeats an earlier row": 1,
        "Not a comment: Proposed Rule": 1,
        "Belongs to another docket": 1,
    }
    assert [row["text"] for row in empty.export("comments")] == ["Same.", "New.", "Added."]
    download = empty.admin.get(f"{empty.url}imports/{result['id']}/rejected.csv")
    [rejected] = read_table(b"".join(download.streaming_content).decode())
    assert (rejected["row"], rejected["Comment"]) == ("6", "Added, but different.")


def test_importing_again_changes_nothing(world):
    before = world.export("comments")
    counts = world.load(comments())["counts"]
    assert counts["unchanged"] == counts["rows"] == len(before)
    assert world.export("comments") == before


def test_rows_without_ids_keep_theirs_when_the_file_is_sorted(empty):
    empty.load([["Comment"], ["Yes."], ["No."], ["Yes."]])
    counts = empty.load([["Comment"], ["No."], ["Yes."], ["Yes."], ["Yes."]])["counts"]
    assert (counts["unchanged"], counts["imported"]) == (3, 1)


def test_a_withdrawn_comment_leaves_the_queue_and_the_exports_for_good(world):
    world.load([["id", "text", "withdrawn"], *([row[0], "", "true"] for row in comments()[2:])])
    assert {query["comment_id"] for query in world.lease()} == {"C-0"}
    assert world.load([["id", "text"], comments()[2]])["counts"]["unchanged"] == 1
    assert {row["comment_id"] for row in world.export("sentences")} == {"C-0"}
    assert [(r["status"], r["text"]) for r in world.export("comments")][1] == ("withdrawn", "")


def test_an_old_file_read_again_does_not_undo_a_newer_one(empty):
    old, new = ([BULK, bulk("1", text)] for text in ("Old.", "New."))
    for rows in (old, new, old):
        empty.load(rows)
    assert empty.export("comments")[0]["text"] == "New."
    assert Comment.objects.get().revisions.get().values["text"] == "Old."


def test_a_late_comment_inherits_the_labels_already_given(world):
    world.correct(0, ["FISH"])
    world.load([["id", "text"], ["LATE", FORM_LETTER.upper()]])
    assert world.labels_of("PROTECT THE STURGEON.") == [("FISH", "inherited")]


def test_a_killed_import_resumes_without_duplicates(empty, monkeypatch):
    monkeypatch.setattr(ingest, "CHUNK_ROWS", 10)
    write = CommentWriter.write

    def die_in_the_third_chunk(writer):
        write(writer)
        if Comment.objects.count() == 30:
            raise KeyboardInterrupt

    url = empty.upload(comments())
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(CommentWriter, "write", die_in_the_third_chunk)
        work()
    assert Comment.objects.count() == 20
    Job.objects.update(state="running", heartbeat_at=timezone.now() - timedelta(minutes=1))
    runner.recover_abandoned()
    work()
    assert empty.admin.get(url).json()["counts"]["imported"] == len(comments()) - 1
    assert [[r["id"], r["text"]] for r in empty.export("comments")] == comments()[1:]


def test_a_missing_worker_is_reported(empty):
    empty.upload(comments())
    assert not empty.status()["worker_missing"]
    Job.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    assert "No worker is running" in empty.admin.get(empty.url).text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"id,text\n", "no rows"),
        (b"id,colour\n1,red\n", "The columns are: id, colour"),
        (b'id,text\n1,Fine.\n2,"Never closed.\n3,Swallowed.\n', "Row 3"),
        (b"docket,text\nOTHER-9,Hello.\n", "The file has OTHER-9"),
        (b"date,text\n01/02/2026,Hello.\n", "month or the day first"),
    ],
)
def test_a_bad_file_names_its_fault_and_stores_nothing(empty, tmp_path, content, cause):
    (tmp_path / "bad.csv").write_bytes(content)
    result = empty.load(tmp_path / "bad.csv")
    assert result["state"] == "failed"
    assert cause in result["error"]
    assert not Comment.objects.exists()


def test_a_huge_cell_with_nul_loads_and_one_past_the_limit_is_rejected(empty):
    long = "The river\0 is wide. " * 30_000
    rows = [["id", "text"], ["1", long], ["2", "x" * (limits.COMMENT_CHARACTERS + 1)]]
    assert empty.load(rows)["counts"]["rejected"] == 1
    assert empty.export("comments")[0]["text"] == long.replace("\0", "").strip()


def test_a_quotation_equals_its_source_despite_emoji_and_crlf(world):
    sentences = ["The 🦭 swims 👩‍👩‍👧 here.", "Cafe\u0301 owners object.", "So do we."]
    world.load([["id", "text"], ["E", f"{sentences[0]} {sentences[1]}\r\n\r\n{sentences[2]}"]])
    assert [r["text"] for r in world.export("sentences") if r["comment_id"] == "E"] == sentences


@needs_shared_data
def test_a_real_bulk_download_gives_the_dockets_comments(empty):
    empty.docket.public_id = "USCG-2022-0222"
    empty.docket.save()
    empty.api = "/api/dockets/USCG-2022-0222/"
    counts = empty.load(FOLDER / "dockets/bulk/coast-guard-2022.csv")["counts"]
    assert (counts["rows"], counts["imported"], counts["skipped"]) == (4654, 2357, 2297)
