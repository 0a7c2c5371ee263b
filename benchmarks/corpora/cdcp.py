"""The Cornell eRulemaking corpus (Park and Cardie 2018): proposition types and support links."""

import json
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpora.microtexts import read_files


class Comment(NamedTuple):
    propositions: list[str]
    types: list[str]
    links: set[tuple[int, int]]  # (reason or evidence, what it supports), transitively closed


def read_cdcp(data: Path, *, test: bool) -> list[Comment]:
    """The published training split is this copy's train and dev folders together."""
    files = read_files(data / "arguments/cdcp.tar.xz")
    return [
        _comment(text, files[name.removesuffix(".txt") + ".ann.json"])
        for name, text in files.items()
        if name.endswith(".txt") and ("/test/" in name) == test
    ]


def _comment(text: str, annotation: str) -> Comment:
    marks = json.loads(annotation)
    links = {
        (source, target)
        for (first, last), target in (marks["reasons"] or []) + (marks["evidences"] or [])
        for source in range(first, last + 1)
    }
    propositions = [text[start:end].strip() for start, end in marks["prop_offsets"]]
    return Comment(propositions, marks["prop_labels"], closure(links))


def closure(links: set[tuple[int, int]]) -> set[tuple[int, int]]:
    while more := {(a, d) for a, b in links for c, d in links if b == c and a != d} - links:
        links = links | more
    return links
