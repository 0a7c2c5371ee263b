"""The argumentative microtexts (Peldszus and Stede 2015). For measuring only, never training."""

import tarfile
from pathlib import Path
from typing import NamedTuple

from defusedxml import ElementTree


class Microtext(NamedTuple):
    segments: list[str]
    central_claim: int


def read_files(path: Path, encoding: str = "utf-8") -> dict[str, str]:
    """The text of an archive's files, in order of name."""
    with tarfile.open(path) as archive:
        files = {
            member.name: file.read().decode(encoding)
            for member in archive
            if (file := archive.extractfile(member))
        }
    return dict(sorted(files.items()))


def read_microtexts(data: Path) -> list[Microtext]:
    files = read_files(data / "arguments/microtexts.tar.xz")
    return [_microtext(text) for name, text in files.items() if name.endswith(".xml")]


def _microtext(xml: str) -> Microtext:
    """The central claim is the one unit that neither supports nor attacks another."""
    graph = ElementTree.fromstring(xml)
    edges = [edge.attrib for edge in graph.iter("edge")]
    units = {edge["src"]: edge["trg"] for edge in edges if edge["type"] == "seg"}
    sources = {edge["src"] for edge in edges}
    segments = list(graph.iter("edu"))
    claim = next(at for at, edu in enumerate(segments) if units[edu.attrib["id"]] not in sources)
    return Microtext([edu.text or "" for edu in segments], claim)
