import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from django.conf import settings
from tqdm import tqdm

from analysis.arguments.types import Letter, Role, Unit
from analysis.frames.parser import ParserUnavailable
from analysis.frames.types import Reading
from analysis.opinions.reader import unit_text
from analysis.opinions.report import nested
from analysis.opinions.types import Stance, overall
from annotator.actions.attachments import Part, merge_enclosures
from annotator.errors import InputError, naming
from annotator.formats.archives import folder_files, packed
from annotator.formats.documents import DocumentReader
from annotator.formats.entries import Options, Rejected, Submission
from annotator.formats.sources import Source
from annotator.jobs.analyst import METHODS, Analysed, Analyst, Claims, letters_of
from annotator.jobs.pretrained import encoder, frame_reader
from annotator.jobs.subtopics import subtopics_of
from annotator.management.base import DocketsiftCommand
from annotator.management.loading import text_of
from learning.encoder import Encoder, EncoderUnavailable
from learning.rows import blocks

BATCH = 64

Report = dict[str, Any]


class Command(DocketsiftCommand):
    help = "Print each comment's stance and argument tree. Nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE", help="anything that import takes")
        parser.add_argument("--proposal", type=Path, required=True, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print a JSON line a comment")
        parser.add_argument("--method", choices=METHODS, default="default")
        parser.add_argument("--frames", action="store_true", help="add frames and requests")
        parser.add_argument("--docket", default="", metavar="ID", help="take only its rows")

    def handle(self, *args: Any, **options: Any) -> None:
        for path in (options["path"], options["proposal"]):
            path.stat()
        with naming(options["proposal"]):
            proposal = text_of(options["proposal"])
        with naming(options["path"]), _scratch_store():
            comments = self._read(options["path"], options["docket"])
        texts = list(dict.fromkeys(comments.values()))
        try:
            reports = self._analyse(texts, proposal, options["method"], options["frames"])
        except ParserUnavailable as error:
            raise InputError(f"Frames need `docketsift models` to be run first. {error}") from error
        by_text = dict(zip(texts, reports, strict=True))
        for public_id, text in comments.items():
            report = by_text[text]
            if options["json"]:
                self.stdout.write(json.dumps({"id": public_id, **report}, ensure_ascii=False))
            else:
                lines = [f"{public_id}: {report['stance']}", *_outline(report["roots"], 1)]
                self.stdout.write("\n".join(lines))

    def _read(self, path: Path, docket_id: str) -> dict[str, tuple[str, ...]]:
        """Each comment's own text, then its attachments'. Rows that share an ID are joined."""
        own: dict[str, str] = {}
        attached: dict[str, list[Part]] = {}
        withdrawn, problems = set(), []
        name = f"{path.resolve().name}.zip" if path.is_dir() else path.name
        with (
            packed(folder_files(path)) if path.is_dir() else nullcontext(path) as whole,
            Source(whole, name, docket_id, Options()) as source,
            DocumentReader() as reader,
        ):
            source.survey()
            for entry in source.entries():
                if isinstance(entry, Rejected):
                    place = f"{entry.file or name} row {entry.row}" if entry.row else entry.file
                    problems.append(f"{place}: {entry.reason}")
                elif isinstance(entry, Submission):
                    key = entry.public_id
                    own[key] = entry.text or own.get(key, "")
                    merge_enclosures(attached.setdefault(key, []), entry.enclosures, reader)
                    if entry.withdrawn:
                        withdrawn.add(key)
            lone = not source.tables and not source.archive
        comments = {}
        for key, parts in attached.items():
            problems += [
                each.detail if lone else f"{key}: {each.detail}" for each, _ in parts if each.detail
            ]
            texts = (own[key], *(text for _, text in parts))
            comments[key] = () if key in withdrawn else tuple(filter(None, texts))
        if not comments or (lone and problems and not any(comments.values())):
            raise InputError(problems[0] if problems else "It holds no comments.")
        for problem in problems:
            self.stderr.write(problem)
        return comments

    def _analyse(
        self, texts: Sequence[tuple[str, ...]], proposal: str, method: str, frames: bool
    ) -> Iterator[Report]:
        read = frame_reader().read if frames else None
        model = self._encoder()
        analyst = Analyst(proposal, method)
        if model and analyst.problem:
            self.stderr.write(f"Stances will be less accurate. {analyst.problem}")
        letters: list[Letter] = []
        analysed: list[Analysed] = []
        with tqdm(total=len(texts), disable=None, leave=False, unit=" comments") as bar:
            for block in blocks(len(texts), BATCH):
                batch = letters_of(texts[block], model.encode if model else None)
                letters += batch
                analysed += analyst.analyse(batch)
                bar.update(len(batch))
        stances = Claims(letters, analysed).unaided(method)
        trees = [each.tree for each in analysed]
        return map(partial(_report, read), letters, trees, stances, _subtopics(letters))

    def _encoder(self) -> Encoder | None:
        try:
            return encoder(download=True)
        except EncoderUnavailable as error:
            self.stderr.write(f"The analysis will be less accurate. {error}")
            return None


@contextmanager
def _scratch_store() -> Iterator[None]:
    """Letters are read from the upload store, so a temporary one takes its place."""
    kept = settings.DATA_DIR
    with TemporaryDirectory() as folder:
        settings.DATA_DIR = Path(folder)
        try:
            yield
        finally:
            settings.DATA_DIR = kept


def _subtopics(letters: Sequence[Letter]) -> list[list[list[str]]]:
    vectors = [letter.vectors for letter in letters if letter.vectors is not None]
    sentences = [sentence for letter in letters for sentence in letter.sentences]
    codes = iter(subtopics_of(sentences, np.vstack(vectors) if vectors else None))
    return [[next(codes) for _ in letter.sentences] for letter in letters]


def _report(
    read: Callable[[list[str]], list[Reading]] | None,
    letter: Letter,
    tree: list[Unit],
    stances: list[tuple[Stance, float]],
    subtopics: list[list[str]],
) -> Report:
    roots = (at for at, unit in enumerate(tree) if unit.role is Role.ROOT)
    claims = dict(zip(roots, stances, strict=True))
    texts = {at: unit_text(letter, u) for at, u in enumerate(tree) if u.role is not Role.ASIDE}
    readings = dict(zip(texts, read(list(texts.values())), strict=True)) if read else {}

    def describe(at: int) -> Report:
        fields: Report = {"text": texts[at]}
        if at in claims:
            fields |= {"stance": claims[at][0].value, "confidence": round(claims[at][1], 3)}
        fields["subtopics"] = subtopics[tree[at].sentence]
        return fields | (_frames(texts[at], readings[at]) if read else {})

    return {"stance": overall(stances).value, "roots": nested(tree, describe)}


def _frames(text: str, reading: Reading) -> Report:
    frames = [
        {
            "name": frame.name,
            "verb": text[frame.start : frame.end],
            "negated": frame.negated,
            "elements": [{"role": e.role, "text": text[e.start : e.end]} for e in frame.elements],
        }
        for frame in reading.frames
    ]
    return {"frames": frames, "requests": [request._asdict() for request in reading.requests]}


def _outline(units: list[Report], depth: int) -> Iterator[str]:
    indent = "  " * depth
    for unit in units:
        label = unit.get("link") or f"{unit['stance']}, {unit['confidence']:.0%}"
        codes = f" ({', '.join(unit['subtopics'])})" if unit["subtopics"] else ""
        yield f"{indent}[{label}] {' '.join(unit['text'].split())}{codes}"
        for frame in unit.get("frames", ()):
            roles = "; ".join(
                f"{e['role']}: {' '.join(e['text'].split())}" for e in frame["elements"]
            )
            yield f"{indent}  * {'not ' * frame['negated']}{frame['name']} ({roles})"
        for request in unit.get("requests", ()):
            yield f"{indent}  * Request: {'not ' * request['negated']}{request['action']}"
        yield from _outline(unit["children"], depth + 1)
