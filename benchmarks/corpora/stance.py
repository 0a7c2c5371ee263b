"""The stance sets of the data folder: arguments to train on, and real comments to test on."""

import csv
import io
import json
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Argument(NamedTuple):
    topic: str
    text: str
    supports: bool


class Comment(NamedTuple):
    text: str
    stance: str


def read_arguments(data: Path) -> list[Argument]:
    """Those of every set that may be trained on, once each."""
    found = [*_tabled(data), *_perspectrum(data)]
    return list({(each.topic.lower(), each.text.lower()): each for each in found}.values())


def read_comments(path: Path) -> dict[tuple[str, str], list[Comment]]:
    """By docket and proposal."""
    dockets: dict[tuple[str, str], list[Comment]] = {}
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            comment = Comment(row["text"], row["stance"])
            dockets.setdefault((row["docket"], row["proposal"]), []).append(comment)
    return dockets


def _tabled(data: Path) -> Iterator[Argument]:
    for row in _rows(data, "argkp", "arguments_", ","):
        yield Argument(row["topic"], row["argument"], row["stance"] == "1")
    for row in _rows(data, "claim-stance", "claims", ","):
        yield Argument(row["topic"], row["claim"], row["stance"] == "PRO")
    for row in _rows(data, "valueeval", "arguments-", "\t"):
        yield Argument(row["Conclusion"], row["Premise"], row["Stance"] != "against")


def _perspectrum(data: Path) -> Iterator[Argument]:
    [pool] = _members(data, "perspectrum", "perspective_pool")
    [claims] = _members(data, "perspectrum", "perspectrum_with_answers")
    texts = {entry["pId"]: entry["text"] for entry in json.loads(pool)}
    for claim in json.loads(claims):
        for cluster in claim["perspectives"]:
            # The rest of a cluster paraphrases its first.
            supports = cluster["stance_label_3"] == "SUPPORT"
            yield Argument(claim["text"], texts[cluster["pids"][0]], supports)


def _rows(data: Path, name: str, prefix: str, delimiter: str) -> Iterator[dict[str, str]]:
    for text in _members(data, name, prefix):
        yield from csv.DictReader(io.StringIO(text), delimiter=delimiter)


def _members(data: Path, name: str, prefix: str) -> list[str]:
    with tarfile.open(data / "stance" / f"{name}.tar.xz") as archive:
        wanted = (member for member in archive if Path(member.name).name.startswith(prefix))
        return [file.read().decode() for m in wanted if (file := archive.extractfile(m))]
