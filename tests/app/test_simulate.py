"""The simulate command, and the corpora that it reads."""

import json
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from annotator.formats.corpora import read_corpus
from learning.encoder import DIMENSIONS

pytestmark = pytest.mark.django_db

ISSUES = "code,name,parent\nW1,Birds,W\nW,Wildlife,\nN,Noise,\n"
KINDS = ['"Birds, mostly",W1', "Noise at night,N", "Thank you,", "Noise scares birds,N;W1"]
HEADER = "document,split,text,issues\n"
PASSAGES = HEADER + "".join(
    f"letter{row // 5},{'pool' if row < 56 else 'test'},{KINDS[row % 4]}\n" for row in range(64)
)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "issues.csv").write_text(ISSUES)
    (tmp_path / "passages.csv").write_text(PASSAGES)
    return tmp_path


def simulate(*arguments):
    out, err = StringIO(), StringIO()
    call_command("simulate", "--seeds", "1", *map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_json_gives_accuracy_as_far_as_the_pool_reaches(folder):
    out, err = simulate(folder, "--json")
    report = json.loads(out)
    assert report["accuracy"] == {"50": 1, "56": 1}
    assert report["seconds_per_round"] > 0
    assert (report["method"], report["encoder"]) == ("hqbcbc", False)
    assert "words alone" in err


def test_repeated_methods_are_compared_in_a_table_and_a_plot(folder):
    methods = ("--method", "paper-hqbc", "--method", "paper-random")
    out, err = simulate(folder, *methods, "--labels", 15, "--plot", folder / "curves.svg")
    assert "paper-hqbc against paper-random" in out
    assert "paper-random" in (folder / "curves.svg").read_text()
    assert not err  # the paper's methods do not miss the encoder


def test_vectors_are_made_again_only_when_the_texts_change_or_the_file_is_damaged(
    folder, settings, monkeypatch
):
    class Encoder:
        def encode(self, texts):
            encoded.extend(texts)
            return np.eye(DIMENSIONS)[[len(text) for text in texts]]

    def run():
        encoded.clear()
        assert json.loads(simulate(folder, "--labels", 1, "--json")[0])["encoder"]
        return len(encoded)

    encoded = []
    settings.DATA_DIR = folder
    monkeypatch.setattr("annotator.management.commands.simulate.encoder", lambda **_: Encoder())
    everything = run()
    assert run() == 0
    for path in folder.glob("simulations/*"):
        path.write_bytes(b"damaged")
    assert run() == everything
    (folder / "passages.csv").write_text(PASSAGES + "late,test,One more,\n")
    assert run() == 9


def test_a_corpus_may_be_saved_by_a_spreadsheet(folder):
    rows = [
        "Coded passages",
        "Issues;Text;Split;Document",
        '"w1; N;";Café;Pool ;a',
        ";;;",
        "Issues;Text;Split;Document",
        ";Thanks;TEST;",
    ]
    (folder / "passages.csv").write_text("\r\n".join(rows), "utf-16")
    corpus = read_corpus(folder)
    assert [topic.parent for topic in corpus.topics] == [1, None, None]
    assert (corpus.pool, corpus.test) == ([("a", "Café", (0, 2))], [("", "Thanks", ())])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("issues.csv", None, "no issues.csv in"),
        ("issues.csv", ISSUES + "n,Nests,W\n", "issues.csv: Two issues have the code “n”"),
        ("issues.csv", ISSUES + "A,Air,SKY\n", "parent “SKY”"),
        ("issues.csv", ISSUES + "A,Air,B\nB,Bay,A\n", "circle"),
        ("passages.csv", "", "passages.csv: The file is empty"),
        ("passages.csv", "document,text,issues\na,Birds,W1\n", "column “split”"),
        ("passages.csv", HEADER + "a,pool,Birds,W9\n", "Row 2 has the code “W9”"),
        ("passages.csv", HEADER + "a,pool, ,W1\n", "Row 2 has no text"),
        ("passages.csv", HEADER + "a,train,Birds,W1\n", "Row 2 has the split “train”"),
        ("passages.csv", HEADER + "a,pool,Birds,W1,N\n", "Row 2 has more cells"),
        ("passages.csv", HEADER + "a,pool,Birds,W1\n", "No row has the split “test”"),
        ("passages.csv", HEADER + "a,test,Birds,W1\n", "No row has the split “pool”"),
    ],
)
def test_a_bad_corpus_is_refused_with_its_cause(folder, name, text, cause):
    if text is None:
        (folder / name).unlink()
    else:
        (folder / name).write_text(text)
    with pytest.raises(CommandError, match=cause):
        simulate(folder)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("absent", "no folder absent"),
        (". --labels 0", "--labels must be at least 1"),
        (". --seeds -1", "--seeds must be at least 1"),
        (". --labels many", "--labels"),
        (". --method best", "paper-hqbcbc"),
        (". --plot curves.csv", "written as .png"),
        (". --plot absent/curves.png", "no folder absent"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(folder, monkeypatch, arguments, cause):
    monkeypatch.chdir(folder)
    with pytest.raises(CommandError, match=cause):
        simulate(*arguments.split())
