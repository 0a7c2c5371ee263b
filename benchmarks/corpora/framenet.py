"""FrameNet 1.7's frames and annotated verbs, in open-sesame's split of the full texts."""

import json
import lzma
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element as Node

from defusedxml.ElementTree import fromstring

from analysis.frames.parser import Parse, Word
from analysis.frames.types import Element

_NS = "{http://framenet.icsi.berkeley.edu}"
_KINSHIPS = ("Inheritance", "Using", "Perspective_on", "Causative_of")


class Annotation(NamedTuple):
    text: str
    unit: str  # "give up"
    start: int  # of the target's first word
    frame: str
    elements: tuple[Element, ...]


class FrameNet(NamedTuple):
    roles: dict[str, dict[str, bool]]  # for each frame, whether each role is core
    units: dict[str, list[str]]  # the frames that each verb can evoke
    words: dict[str, list[str]]  # each frame's lexical units, of any part of speech
    parents: dict[str, list[str]]  # of a frame, and of a role written "Frame.Role"
    exemplars: list[Annotation]
    definitions: list[Annotation]  # their examples, with no unit and of any part of speech
    train: list[Annotation]
    dev: list[Annotation]
    test: list[Annotation]


def read_framenet(data: Path) -> FrameNet:
    """No sentence of a dev or test document is left among the exemplars or the training texts."""
    with tarfile.open(data / "frames/framenet-1.7.tar.xz") as archive:
        files = {
            member.name.partition("/")[2]: file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }
    roles, words, units = {}, {}, defaultdict(list)
    illustrations: list[Annotation] = []
    for path in sorted(path for path in files if re.fullmatch(r"frame/.*\.xml", path)):
        frame = fromstring(files[path])
        name = frame.attrib["name"]
        roles[name] = {
            role.attrib["name"]: role.attrib["coreType"].startswith("Core")
            for role in frame.findall(f"{_NS}FE")
        }
        names = [unit.attrib["name"] for unit in frame.findall(f"{_NS}lexUnit")]
        words[name] = sorted({_unit(unit) for unit in names})
        for unit in sorted({_unit(unit) for unit in names if unit.endswith(".v")}):
            units[unit].append(name)
        illustrations.extend(_illustrations(frame))

    splits: dict[str, list[Annotation]] = defaultdict(list)
    held_out = set()
    for split, documents in json.loads(files["split_open_sesame.json"]).items():
        for path in (f"fulltext/{name}" for name in documents if f"fulltext/{name}" in files):
            for sentence in fromstring(files[path]).findall(f"{_NS}sentence"):
                text = sentence.findtext(f"{_NS}text", "")
                splits[split].extend(_annotations(text, sentence))
                if split != "train":
                    held_out.add(_letters(text))
    exemplars, definitions, train = (
        [each for each in annotations if _letters(each.text) not in held_out]
        for annotations in (_exemplars(data), illustrations, splits["train"])
    )
    parents = _parents(fromstring(files["frRelation.xml"]))
    return FrameNet(
        roles,
        dict(units),
        words,
        parents,
        exemplars,
        definitions,
        train,
        splits["dev"],
        splits["test"],
    )


def target_of(annotation: Annotation, sentence: Parse) -> Word | None:
    return next((word for word in sentence.words if word.end > annotation.start), None)


def _unit(name: str) -> str:
    """From "take_(time).v" or "give up.v"."""
    bare = re.sub(r"[(\[].*[)\]]", "", name.rpartition(".")[0])
    return " ".join(bare.replace("_", " ").lower().split())


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def _annotations(text: str, sentence: Node) -> Iterator[Annotation]:
    for found in sentence.findall(f"{_NS}annotationSet"):
        unit = found.get("luName", "")
        target, elements = _labels(found, "Target"), _labels(found, "FE")
        if unit.endswith(".v") and target and found.get("status") != "UNANN":
            start = min(label.start for label in target)
            yield Annotation(text, _unit(unit), start, found.attrib["frameName"], elements)


def _labels(annotation: Node, layer: str) -> tuple[Element, ...]:
    """Roles that are understood but unsaid have no offsets, and are left out."""
    return tuple(
        Element(label.attrib["name"], int(label.attrib["start"]), int(label.attrib["end"]) + 1)
        for label in annotation.findall(f"{_NS}layer[@name='{layer}'][@rank='1']/{_NS}label")
        if "start" in label.attrib
    )


def _exemplars(data: Path) -> Iterator[Annotation]:
    with lzma.open(data / "frames/verb-exemplars.jsonl.xz", "rt", encoding="utf-8") as file:
        for row in map(json.loads, file):
            if row["target"]:
                elements = tuple(Element(role, start, end) for start, end, role in row["roles"])
                start = min(row["target"])[0]
                yield Annotation(row["text"], _unit(row["unit"]), start, row["frame"], elements)


def _illustrations(frame: Node) -> Iterator[Annotation]:
    """The examples in the definitions of a frame and its roles, whose markup is not quite XML."""
    roles = {
        role.get(key): role.attrib["name"]
        for key in ("abbrev", "name")
        for role in frame.findall(f"{_NS}FE")
    }
    for example in re.findall(r"<ex>(.*?)</ex>", "".join(frame.itertext()), re.DOTALL):
        text, target, role, start, elements = "", None, None, 0, []
        for piece in re.split(r"(<[^>]*>)", example):
            if not piece.startswith("<"):
                text += piece
            elif piece == "<t>" and target is None:
                target = len(text)
            elif opening := re.match(r'<fex name="(.*?)"', piece):
                role, start = roles.get(opening[1]), len(text)
            elif piece == "</fex>" and role:
                elements.append(Element(role, start, len(text)))
        if target is not None:
            yield Annotation(text, "", target, frame.attrib["name"], tuple(elements))


def _parents(relations: Node) -> dict[str, list[str]]:
    parents = defaultdict(list)
    for kind in relations:
        if kind.get("name") in _KINSHIPS:
            for relation in kind:
                child, parent = relation.attrib["subFrameName"], relation.attrib["superFrameName"]
                parents[child].append(parent)
                for role in relation:
                    name = f"{child}.{role.attrib['subFEName']}"
                    parents[name].append(f"{parent}.{role.attrib['superFEName']}")
    return dict(parents)
