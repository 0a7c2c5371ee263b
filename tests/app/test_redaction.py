import io
import re
import zipfile

import numpy as np
import pytest
from django.db import connection

from annotator.actions.concerns import place_excerpts
from annotator.actions.excerpts import refresh_excerpts
from annotator.actions.exports import FORMATS
from annotator.jobs import redact as job
from annotator.jobs.runner import due_jobs, run_job
from annotator.jobs.vectors import Shards
from annotator.models import Attachment, Comment, Job, Role, Wording
from annotator.selectors.trees import tree_of
from tests.app.test_access import PUBLIC, routes
from tests.app.world import analyse_all, work
from tests.documents import pdf
from tests.samples import LONG_LETTER, OUTLINE, zipped

MARKER = "[Redacted: privacy]"
SENTENCE = "Please fine Quixby Zorn for the noise."
TEXT = f"The fee is too high 🐟. {SENTENCE} Horns wake us."


@pytest.fixture
def docket(empty):
    empty.add_outline(OUTLINE)
    return empty


def table(*texts):
    return [["id", "text"], *([f"D-{n}", text] for n, text in enumerate(texts))]


def ask(world, number=0, path="", client=None, **body):
    url = f"{world.api}comments/{number}/redactions/{path}"
    return (client or world.admin).post(url, {"reason": "privacy", **body})


def redact(world, number=0, **body):
    reply = ask(world, number, **body)
    assert reply.status_code == 202, reply.content
    work()
    assert not world.docket.jobs.exclude(error="").exists()
    assert not world.docket.redactions.filter(done=False).exists()


def texts(world, number=0):
    comment = world.admin.get(f"{world.api}comments/{number}/").json()
    return [sentence["text"] for sentence in comment["sentences"]]


def tables_with(word):
    with connection.cursor() as cursor:
        for name in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{name}"')
            if word in repr(cursor.fetchall()).lower():
                yield name


def content_of(reply):
    data = b"".join(reply.streaming_content) if reply.streaming else reply.content
    if zipfile.is_zipfile(io.BytesIO(data)):
        archive = zipfile.ZipFile(io.BytesIO(data))
        data = b"".join(map(archive.read, archive.namelist()))
    return data.decode(errors="replace").lower()


def urls_with(world, word):
    docket = world.docket
    ids = {
        "dockets": docket.public_id,
        "attachments": docket.attachments.first().pk,
        "imports": docket.imports.first().pk,
        "concerns": docket.concerns.get().pk,
        "issues": world.codebook.issues.get(code="NOISE").pk,
    }
    urls = [
        f"{world.api}exports/{name}.{suffixes[0]}?internal=true"
        for name, suffixes in FORMATS.items()
    ]
    urls += [f"{base}search/?q=fine" for base in (world.api, world.url)]
    for route in set(routes()) - PUBLIC:
        urls.append("/" + re.sub(r"(\w+)/<[^>]+>", lambda m: f"{m[1]}/{ids.get(m[1], 0)}", route))
    return [url for url in urls if word in content_of(world.admin.get(url))]


def place(world):
    refresh_excerpts(world.docket)
    ids = world.docket.excerpts.filter(live=True).values_list("pk", flat=True)
    return place_excerpts(world.admin.user, world.docket, list(ids))


@pytest.mark.parametrize("what", [{"words": "quixby zorn"}, {"whole": True}])
def test_a_planted_word_leaves_every_page_export_and_table_and_never_returns(
    docket, tmp_path, what
):
    header = ["id", "text", "title"]
    docket.load([header, ["D-0", "Quixby Zorn was here first.", "Quixby Zorn I"]])
    rows = [header, ["D-0", f"<p>{TEXT}</p>", "On Quixby Zorn"], ["D-1", "No.", ""]]
    docket.load(rows)
    file = pdf(tmp_path / "a.pdf", ["We saw Quixby Zorn there."]).read_bytes()
    (tmp_path / "files.zip").write_bytes(zipped({"D-0/attachment_1.pdf": file}))
    docket.load(tmp_path / "files.zip")
    docket.correct(0, ["NOISE"], 2)
    for remark in (
        {"action": "note", "text": "Who is Quixby Zorn?"},
        {"action": "flag", "kind": "protected", "reason": "Names Quixby Zorn"},
    ):
        docket.admin.post(f"{docket.url}comments/0/remarks/", remark, "multipart")
    concern = place(docket)
    docket.docket.concerns.update(statement=f"One wrote: {SENTENCE}")
    analyse_all()
    assert docket.docket.attachments.get().comment.row == 0
    assert len(list(tables_with("quixby"))) >= 8

    redact(docket, **what)
    assert not list(tables_with("quixby"))
    assert not urls_with(docket, "quixby")
    concern.refresh_from_db()
    assert MARKER in concern.statement
    assert MARKER in docket.analyst.get(f"{docket.url}comments/0/").text

    for source in (rows, [[*row, "x"] for row in rows], tmp_path / "files.zip"):
        report = docket.load(source)
        assert not report["counts"]["updated"]
        assert "redacted" in str(report).lower()
    docket.load([header[:2], ["D-0", f"{TEXT} So does QUIXBY  ZORN."]])
    analyse_all()
    assert not list(tables_with("quixby"))
    assert [row["id"] for row in docket.export("comments")] == ["D-0", "D-1"]


@pytest.mark.parametrize("copies", [1, 2])
def test_labels_readings_trees_and_placements_outlast_a_redaction(docket, copies):
    docket.load(table(*[TEXT] * copies))
    docket.correct(0, ["NOISE"], 2)
    docket.docket.readings.create(comment=Comment.objects.first(), user=docket.admin.user)
    concern = place(docket)
    analyse_all()
    url = f"{docket.api}comments/0/argument/"
    docket.admin.post(f"{url}confirm/", {"seen": docket.admin.get(url).json()["checksum"]})

    redact(docket, words="Quixby Zorn")
    analyse_all()
    assert texts(docket)[1] == f"Please fine {MARKER} for the noise."
    assert (docket.sentence(0, 2)["issues"], docket.sentence(0, 2)["source"]) == (
        ["NOISE"],
        "coded",
    )
    assert tree_of(docket.docket.comment_set.order_by("pk").first()).version
    assert docket.docket.readings.count() == 1
    refresh_excerpts(docket.docket)
    assert [e.concern for e in docket.docket.excerpts.filter(live=True)] == [concern] * copies
    if copies == 2:
        assert (texts(docket, 1)[1], docket.sentence(1, 2)["issues"]) == (SENTENCE, ["NOISE"])
        found = docket.admin.get(f"{docket.url}search/?q=quixby").text
        assert "D-1" in found and "D-0" not in found


def test_a_shared_sentence_can_go_from_every_copy_and_from_later_ones(docket):
    letter = f"{LONG_LETTER} {SENTENCE}"
    docket.load(table(letter, letter.upper(), f"{letter} I agree.", "Horns wake us."))
    assert ask(docket, path="preview/", words="Quixby Zorn").json()["others"] == 2
    redact(docket, words="Quixby Zorn", everywhere=True)
    report = docket.load([["id", "text"], ["LATE", letter]])
    assert "kept out" in str(report)
    assert not list(tables_with("quixby"))
    assert docket.docket.redactions.count() == 4
    assert docket.sentence(4, 6)["wording"] == docket.sentence(0, 6)["wording"]


def test_words_that_run_through_sentences_leave_a_marker_in_each(docket):
    docket.load(table(TEXT))
    redact(docket, words="for the noise.\r\nHorns")
    expected = [
        "The fee is too high 🐟.",
        f"Please fine Quixby Zorn {MARKER}",
        f"{MARKER} wake us.",
    ]
    assert texts(docket) == expected
    docket.load([["id", "text", "title"], ["D-0", TEXT, "A new title"]])
    assert texts(docket) == expected


def test_wordings_that_become_alike_do_not_upset_the_next_import(docket):
    docket.load(table("I am Quixby.", "I am Zorn."))
    redact(docket, 0, words="Quixby")
    redact(docket, 1, words="Zorn")
    docket.load([["id", "text"], ["NEW", "Horns wake us."]])
    wording = docket.docket.id_of(docket.sentence(2)["wording"])
    assert Wording.objects.get(pk=wording).text == "Horns wake us."


def test_pages_keep_their_numbers_and_only_the_file_with_the_words_is_withheld(docket, tmp_path):
    files = {
        "D-0/attachment_1.pdf": pdf(tmp_path / "a.pdf", [SENTENCE, "Horns wake us."]).read_bytes(),
        "D-0/attachment_2.pdf": pdf(
            tmp_path / "b.pdf", ["Fees are high.", "Fish die."]
        ).read_bytes(),
    }
    docket.load(table("See attached."))
    (tmp_path / "files.zip").write_bytes(zipped(files))
    docket.load(tmp_path / "files.zip")

    def citations():
        page = docket.admin.get(f"{docket.url}comments/0/")
        return [cited for paragraph in page.context["paragraphs"] for *_, cited in paragraph]

    before = citations()
    redact(docket, words="fine Quixby Zorn for the noise")
    assert citations() == before and "attachment_2.pdf, page 2" in before
    page = docket.admin.get(f"{docket.url}comments/0/").text
    assert len(re.findall("<a [^>]* download>", page)) == 1
    assert [bool(attachment.sha256) for attachment in Attachment.objects.all()] == [False, True]


def test_a_wholly_redacted_comment_is_not_asked_about_read_or_embedded(docket):
    docket.load(table(SENTENCE, "Horns wake us."))
    docket.lease()
    shards = Shards(docket.docket, 2)
    shards.write(0, np.ones((2, 384)))
    ask(docket, whole=True)
    work(Job.Kind.REDACT)
    assert not Shards(docket.docket, 2).ready.any()
    work()
    assert [query["text"] for query in docket.lease()] == ["Horns wake us."]
    assert [task.comment.public_id for task in docket.docket.tasks.all()] == ["D-1"]
    assert docket.export("comments")[0]["status"] == "redacted"
    assert ask(docket, whole=True).status_code == 409


def test_it_waits_for_an_import_says_so_and_carries_on_after_a_failure(docket, monkeypatch):
    docket.load(table(TEXT, TEXT))
    docket.upload(table(TEXT, TEXT, "More."))
    importing = docket.docket.jobs.filter(kind=Job.Kind.IMPORT, state=Job.State.PENDING)
    running = docket.docket.jobs.filter(pk=importing.get().pk)
    running.update(state=Job.State.RUNNING)
    assert ask(docket, words="Quixby").json() == ask(docket, words="Quixby").json()
    assert not due_jobs().filter(kind=Job.Kind.REDACT).exists()
    assert "under way" in docket.analyst.get(f"{docket.url}comments/0/").text
    running.update(state=Job.State.PENDING)
    work(Job.Kind.IMPORT)
    with monkeypatch.context() as patch:
        patch.setattr(job, "erase_comment", None)
        run_job(due_jobs().get(kind=Job.Kind.REDACT).pk)
    docket.docket.jobs.filter(kind=Job.Kind.REDACT).delete()
    url = f"{docket.url}comments/0/redact/"
    assert "stopped before" in docket.admin.get(url).text
    docket.admin.post(url, {"action": "resume"}, "multipart")
    work()
    assert MARKER in texts(docket)[1] and Wording.objects.filter(text__contains=MARKER).count() == 1
    assert "under way" not in docket.analyst.get(f"{docket.url}comments/0/").text


def test_the_page_shows_what_will_go_and_changes_nothing_until_it_is_confirmed(docket):
    docket.load(table(TEXT))
    url, form = f"{docket.url}comments/0/redact/", {"words": "quixby", "reason": "privacy"}
    assert "<mark>Quixby</mark>" in docket.admin.post(url, form, "multipart").text
    assert not docket.docket.redactions.exists()
    docket.admin.post(url, {**form, "action": "confirm"}, "multipart")
    work()
    assert "Redacted words" in docket.admin.get(f"{docket.url}log/").text
    with (docket.folder / "rows.csv").open("rb") as file:
        preview = docket.admin.post(
            f"{docket.url}imports/", {"uploads": file}, "multipart", follow=True
        )
    assert MARKER in preview.text and "Quixby" not in preview.text


def test_only_an_admin_redacts_and_only_what_is_there(docket):
    docket.load(table(TEXT))
    supervisor = docket.person("chief", Role.SUPERVISOR)
    assert ask(docket, client=supervisor, whole=True).status_code == 403
    assert supervisor.get(f"{docket.url}comments/0/redact/").status_code == 403
    for body in (
        {},
        {"words": "..."},
        {"words": "Quix"},
        {"words": "Zorn", "whole": True},
        {"words": "Zorn", "reason": " "},
        {"words": "Zorn", "reason": "names Zorn"},
        {"words": "Zorn", "reason": "a]b"},
    ):
        assert ask(docket, **body).status_code == 400, body
    assert not docket.docket.redactions.exists()


def test_nothing_is_exported_while_a_redaction_is_under_way(docket):
    url = f"{docket.api}exports/comments.csv"
    docket.load(table("Call my neighbour about it."))
    assert ask(docket, whole=True).status_code == 202
    assert docket.admin.get(url).status_code == 409
    work()
    assert docket.admin.get(url).status_code == 200
