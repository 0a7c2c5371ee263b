"""The demo's data files, matched to a docket's comments and wordings."""

import csv
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import annotator
from annotator.models import Comment, Docket

FOLDER = Path(annotator.__file__).parent / "demo"


@dataclass(frozen=True)
class Answer:
    """What the model made of one sentence."""

    comment: Comment
    issues: list[str]
    # Another fair reading, where there is one; otherwise the same issues.
    second_opinion: list[str]
    concerns: list[str]
    stance: str


class Script:
    def __init__(self, docket: Docket) -> None:
        self.docket = docket
        comments = docket.comment_set.select_related("body").order_by("pk")
        self.comments = {comment.public_id[-4:]: comment for comment in comments}
        self.reading, self.concerns = _table("reading.toml"), _table("responses.toml")
        self.answers: dict[int, Answer] = {}
        with (FOLDER / "labels.csv").open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                self._add(row)

    def _add(self, row: dict[str, str]) -> None:
        """A sentence is found by its opening words, since its number depends on the splitter."""
        comment = self.comments[row["comment"]]
        at, body = comment.body.text.find(row["opening"]), comment.body_sentences
        issues, second = _codes(row["issues"]), _codes(row["second_opinion"] or row["issues"])
        answer = Answer(comment, issues, second, _codes(row["concerns"]), row["stance"])
        for wording in body["wording"][(body["start"] <= at) & (at < body["end"])].tolist():
            self.answers.setdefault(wording, answer)


def _codes(cell: str) -> list[str]:
    return [] if cell in ("", "none") else cell.split(";")


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / name).read_text(encoding="utf-8"))
