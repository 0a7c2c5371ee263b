"""The analyze command."""

import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from analysis.frames.parser import ParserUnavailable
from annotator.jobs.analyst import Analyst
from annotator.jobs.pretrained import frame_reader
from annotator.models import Comment, Docket
from tests.documents import pdf

pytestmark = pytest.mark.django_db

AGAINST = "I oppose this rule. It would bankrupt every small marina on the river."
TABLE = (
    f"id,text\nz,{AGAINST}\nempty,\ny,I strongly support this rule.\ncopy,{AGAINST}\n"
    "x,We request that you extend the comment period.\n"
)


@pytest.fixture
def analyze(tmp_path):
    proposal = tmp_path / "proposal.txt"
    proposal.write_text("The agency proposes a speed limit on the Alder River.")

    def run(content, *options, name="comments.csv"):
        path, out, err = tmp_path / name, StringIO(), StringIO()
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        target = tmp_path / Path(name).parts[0]
        call_command("analyze", target, "--proposal", proposal, *options, stdout=out, stderr=err)
        run.errors = err.getvalue()
        lines = out.getvalue().splitlines()
        return list(map(json.loads, lines)) if "--json" in options else lines

    return run


@pytest.fixture
def parser():
    try:
        frame_reader()
    except ParserUnavailable as error:
        pytest.skip(str(error))


def test_each_comment_gets_a_line_in_order(analyze):
    lines = analyze(TABLE, "--json")
    assert [(line["id"], line["stance"]) for line in lines] == [
        *(("z", "oppose"), ("empty", "unclear"), ("y", "support")),
        *(("copy", "oppose"), ("x", "propose")),
    ]
    [root] = lines[0]["roots"]
    assert (root["text"], root["stance"]) == ("I oppose this rule.", "oppose")
    assert 0.5 < root["confidence"] < 1
    [reason] = root["children"]
    assert reason.keys() == {"text", "link", "subtopics", "children"}
    assert lines[1]["roots"] == []


def test_a_repeated_text_is_analysed_once(analyze, monkeypatch):
    seen, analyse = [], Analyst.analyse
    monkeypatch.setattr(Analyst, "analyse", lambda me, xs: seen.extend(xs) or analyse(me, xs))
    assert len(analyze(TABLE, "--json")) == len(seen) + 1


def test_without_json_it_prints_an_outline(analyze):
    heading, claim, reason, *_ = analyze(TABLE)
    assert heading == "z: oppose"
    assert claim.startswith("  [oppose, ") and reason.startswith("    [support] It would")


def test_a_lone_letter_is_one_comment_and_nothing_is_stored(analyze, settings, tmp_path):
    settings.DATA_DIR = folder = tmp_path / "data"
    folder.mkdir()
    letter = pdf(tmp_path / "made.pdf", [AGAINST]).read_bytes()
    [line] = analyze(letter, "--json", name="letter.pdf")
    assert (line["id"], line["stance"]) == ("letter.pdf", "oppose")
    assert not Docket.objects.exists() and not (folder / "uploads").exists()


def test_a_folder_of_letters_is_read(analyze):
    assert [line["id"] for line in analyze(AGAINST, "--json", name="mail/a.txt")] == ["a.txt"]


def test_rows_without_ids_get_those_of_an_import(analyze, tmp_path):
    lines = analyze(f"text\n{AGAINST}\n{AGAINST}\n", "--json")
    call_command("import", tmp_path / "comments.csv", "--docket", "D-1", stdout=StringIO())
    imported = Comment.objects.order_by("pk").values_list("public_id", flat=True)
    assert [line["id"] for line in lines] == list(imported)


def test_one_docket_can_be_taken_from_a_table(analyze):
    table = "id,docket,text\na,D-1,No.\nb,D-2,Yes.\n"
    assert [line["id"] for line in analyze(table, "--json", "--docket", "D-2")] == ["b"]


def test_a_rejected_row_is_reported_and_stops_nothing(analyze):
    assert len(analyze("id,text\na,No.\na,Yes.\n", "--json")) == 1
    assert "row 3" in analyze.errors


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", ""), ("a.csv", "id,text\n"), ("a.pdf", "%PDF-1.4 torn")]
)
def test_bad_input_is_one_line_that_names_the_file(analyze, name, content):
    with pytest.raises(CommandError, match=rf"^{name}: [^\n]+$"):
        analyze(content, name=name)


def test_the_papers_method_gives_frames_and_requests_too(analyze, parser):
    table = "id,text\na,We urge the agency to withdraw this rule.\n"
    [line] = analyze(table, "--json", "--frames", "--method", "paper")
    [root] = line["roots"]
    assert "urge" in [frame["verb"] for frame in root["frames"]]
    assert "withdraw" in root["requests"][0]["action"]


@pytest.mark.parametrize("options", [["--frames"], ["--method", "paper"]])
def test_without_the_parser_it_says_what_to_run(analyze, settings, tmp_path, options):
    settings.MODELS_DIR = tmp_path
    (tmp_path / "en_core_web_sm").mkdir()
    with pytest.raises(CommandError, match="docketsift models"):
        analyze(TABLE, *options)
