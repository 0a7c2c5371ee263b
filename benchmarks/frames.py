"""Measure the frame and role classifiers on FrameNet 1.7's verbs, and the reader's speed.

    python -m benchmarks.frames ../shared/data [--split test]

Targets are given. An element is right if its role and both its ends are exactly the annotated
ones. Only the dev split may be read when changing the method.
"""

import argparse
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from analysis.frames.labeller import Labeller
from analysis.frames.parser import Parse, load_parser, parse
from analysis.frames.reader import FrameReader
from analysis.sentences import Kind, Splitter
from benchmarks.corpora.framenet import Annotation, read_framenet, target_of
from benchmarks.sentences import read_column

TIMED_SENTENCES = 3000


def report_frames(
    labeller: Labeller, annotations: Sequence[Annotation], parses: Mapping[str, Parse]
) -> list[str | None]:
    """Returns the frames chosen for the annotated lexical units."""
    lexicon = labeller.features.lexicon
    chosen = []
    right: Counter[str] = Counter()
    ambiguous = 0
    for each in annotations:
        sentence = parses[each.text]
        verb = target_of(each, sentence)
        given, found = (
            labeller.frame(sentence, verb, unit)[0] if verb and unit in lexicon.units else None
            for unit in (each.unit, (verb and lexicon.unit_of(verb, sentence)) or "")
        )
        chosen.append(given)
        is_ambiguous = len(lexicon.units.get(each.unit, ())) > 1
        ambiguous += is_ambiguous
        right["given"] += given == each.frame
        right["ambiguous"] += given == each.frame and is_ambiguous
        right["found"] += found == each.frame
    print(
        f"Frame accuracy on {len(annotations):,} verbs: {right['given'] / len(annotations):.3f} "
        f"({right['ambiguous'] / ambiguous:.3f} on the {ambiguous:,} ambiguous ones); "
        f"{right['found'] / len(annotations):.3f} if the lexical unit is not given"
    )
    return chosen


def report_roles(
    name: str,
    labeller: Labeller,
    annotations: Sequence[Annotation],
    parses: Mapping[str, Parse],
    frames: Sequence[str | None],
) -> None:
    """A role of the wrong frame is wrong. SemEval 2007 counts a non-core role as a half."""
    lexicon = labeller.features.lexicon
    truth, found = set(), set()
    for number, (each, frame) in enumerate(zip(annotations, frames, strict=True)):
        sentence = parses[each.text]
        truth |= {(number, each.frame, element) for element in each.elements}
        if frame in lexicon.roles and (verb := target_of(each, sentence)):
            elements = labeller.elements(sentence, verb, each.unit, frame)
            found |= {(number, frame, element) for element in elements}
    for weighting, minor in (("every role as 1", 1.0), ("non-core roles as 0.5", 0.5)):
        right, given, annotated = (
            sum(1 if lexicon.roles.get(frame, {}).get(e.role) else minor for _, frame, e in group)
            for group in (truth & found, found, truth)
        )
        print(
            f"Roles, {name} frames, {weighting}: precision {right / given:.3f}, "
            f"recall {right / annotated:.3f}, F1 {2 * right / (given + annotated):.3f}"
        )


def report_speed(reader: FrameReader, comments: Sequence[str]) -> None:
    splitter = Splitter()
    distinct = dict.fromkeys(
        text[sentence.start : sentence.end]
        for text in comments
        for sentence in splitter.split(text)
        if sentence.kind is Kind.BODY
    )
    sentences = list(distinct)[:TIMED_SENTENCES]
    started = time.process_time()
    reader.read(sentences)
    rate = len(sentences) / (time.process_time() - started)
    print(f"{len(sentences):,} comment sentences, parse included: {rate:,.0f} a second of CPU")


def main() -> None:
    arguments = argparse.ArgumentParser(description="Measure the frame and role classifiers.")
    arguments.add_argument("data", type=Path, help="the folder that holds frames/ and dockets/")
    arguments.add_argument("--split", choices=("dev", "test"), default="dev")
    args = arguments.parse_args()
    annotations = getattr(read_framenet(args.data), args.split)
    parser, labeller = load_parser(), Labeller.load()
    parses = {each.text: each for each in parse(parser, {each.text: 0 for each in annotations})}
    chosen = report_frames(labeller, annotations, parses)
    report_roles("gold", labeller, annotations, parses, [each.frame for each in annotations])
    report_roles("predicted", labeller, annotations, parses, chosen)
    comments = read_column(args.data / "dockets/bulk/coast-guard-2022.csv", "Comment")
    report_speed(FrameReader(parser), comments)


if __name__ == "__main__":
    main()
