"""Labels that were made elsewhere."""

import pytest

from annotator.models import Judgement
from tests.app.test_reshaping import STURGEON, change
from tests.app.world import count_queries, work
from tests.samples import OUTLINE, TRUTH, comments, write_table


def send(world, rows, client=None):
    with write_table(world.folder / "labels.csv", rows).open("rb") as file:
        form = {"action": "upload", "file": file}
        return (client or world.admin).post(f"{world.url}outline/labels/", form, "multipart")


def upload(world, rows):
    report = send(world, rows).context["report"]
    counts = (report.taken, report.repeats, report.unchanged, report.not_taken)
    assert report.rows == len(rows) - 1 == sum(counts)
    return report


def by_people(world):
    return [row for row in world.export("sentences") if row["source"] in ("coded", "inherited")]


@pytest.mark.parametrize("without", ["confidence", "text"])
def test_an_export_round_trips_and_no_prediction_becomes_a_label(world, new_world, without):
    world.correct(1, ["FISH", "COST"])
    world.correct(0, ["NOISE"], only_here=True)
    world.correct(5, [])
    work()
    exported, other = world.export("sentences"), new_world()
    other.add_outline(OUTLINE)
    other.load(comments())
    header = [name for name in exported[0] if name != without]
    table = [header, *([row[name] for name in header] for row in exported)]
    report = upload(other, table)
    assert (report.taken, report.repeats) == (3, 1)
    assert "Predicted by a model" in report.refused
    assert by_people(other) == by_people(world)
    stored = Judgement.objects.filter(codebook=other.codebook)
    assert set(stored.values_list("purpose", "suggestion_visible")) == {("import", True)}
    assert (upload(other, table).unchanged, stored.count()) == (4, 3)


def test_every_row_that_is_not_taken_has_its_reason(world):
    world.correct(3, ["COST"])
    change(world, "retire", "ENV")
    texts = list(TRUTH)
    refused = {
        "already coded it differently": ["C-3", "1", "", "FISH"],
        "No comment here": ["C-999", "1", "", "FISH"],
        "at that position": ["C-4", "2", "", "FISH"],
        "has that text": ["C-4", "1", "Nobody wrote this.", "FISH"],
        "no code “EELS”": ["C-4", "1", "", "FISH;EELS"],
        "retired": ["C-4", "1", "", "ENV"],
        "blank": ["C-4", "1", "", ""],
        "Another row": ["", "", texts[5], "FISH"],
    }
    header = ["Comment ID", "Position", "Text", "Issues"]
    report = upload(world, [header, *refused.values(), ["", "", texts[5], "COST"]])
    assert not report.taken
    for number, words in enumerate(refused, 2):
        assert any(words in why and number in rows for why, rows in report.refused.items()), words


def test_text_alone_finds_a_sentence_and_a_merged_code_is_redirected(world):
    change(world, "merge", "NOISE", into="COST")
    plain = next(iter(TRUTH))
    upload(world, [["text", "issues"], [STURGEON.upper(), "fish; NOISE"], [plain, "No issue"]])
    assert world.labels_of(STURGEON)[0] == ("FISH;COST", "coded")
    assert world.labels_of(plain) == [("", "coded")]


def test_undoing_an_import_brings_back_the_one_before(world):
    for code in ("FISH", "COST"):
        upload(world, [["text", "issues"], [STURGEON, code]])
    assert world.labels_of(STURGEON)[0] == ("COST", "coded")
    undo = {"action": "undo", "batch": world.codebook.batches.latest("pk").pk}
    world.admin.post(f"{world.url}outline/labels/", undo, "multipart")
    assert world.labels_of(STURGEON)[0] == ("FISH", "coded")


def test_a_table_without_the_columns_is_refused_and_analysts_cannot_import(world):
    assert "needs a column “issues”" in send(world, [["text", "x"], ["a", "b"]]).text
    assert "or “text”" in send(world, [["comment_id", "issues"], ["C-1", "FISH"]]).text
    assert send(world, [["text", "issues"], [STURGEON, "FISH"]], world.analyst).status_code == 403


def test_an_import_makes_as_many_queries_for_many_rows_as_for_few(world):
    def queries(numbers):
        rows = [["comment_id", "position", "issues"], *([f"C-{n}", 1, "FISH"] for n in numbers)]
        return count_queries(lambda: upload(world, rows))

    queries([3])
    assert queries([4, 5]) == queries(range(6, 40))
