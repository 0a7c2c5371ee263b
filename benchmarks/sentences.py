"""Measure the sentence splitter's accuracy and speed.

    python -m benchmarks.sentences ../shared/data [--docket docket.csv]

The golden rules are pySBD's. The decisions were split by Savelka, Walker, Grabmair and Ashley
(2017); every second one is held out, and only the others may be read when changing a rule.
"""

import argparse
import csv
import gzip
import json
import tarfile
import time
from pathlib import Path
from typing import Any

from analysis.sentences import Splitter


def read_archive(path: Path) -> list[Any]:
    """The JSON files of an archive, in order of name."""
    with tarfile.open(path) as archive:
        names = sorted(name for name in archive.getnames() if name.endswith(".json"))
        return [json.load(file) for name in names if (file := archive.extractfile(name))]


def read_decisions(folder: Path) -> list[dict[str, Any]]:
    collections = read_archive(folder / "sentences/legal.tar.xz")
    return [decisions[name] for decisions in collections for name in sorted(decisions)]


def read_column(path: Path, column: str) -> list[str]:
    csv.field_size_limit(1 << 30)
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
        return [row[column] for row in csv.DictReader(file)]


def report_golden_rules(folder: Path) -> None:
    [rules] = read_archive(folder / "sentences/golden-rules.tar.xz")
    failed = [
        number
        for number, rule in enumerate(rules, start=1)
        if [rule["text"][s.start : s.end] for s in Splitter().split(rule["text"])]
        != rule["sentences"]
    ]
    print(f"Golden rules: {len(rules) - len(failed)} of {len(rules)} pass; failing: {failed}")


def report_boundaries(name: str, decisions: list[dict[str, Any]]) -> None:
    """A boundary is right if it is exactly where an annotated sentence ends, whitespace aside."""
    right = found = annotated = 0
    for decision in decisions:
        text = decision["text"]
        truth = {
            span["start"] + len(text[span["start"] : span["end"]].rstrip())
            for span in decision["annotations"]
        }
        ends = {sentence.end for sentence in Splitter().split(text)}
        right += len(ends & truth)
        found += len(ends)
        annotated += len(truth)
    print(
        f"Legal decisions, {name} ({len(decisions)}, {annotated:,} boundaries): "
        f"precision {right / found:.3f}, recall {right / annotated:.3f}, "
        f"F1 {2 * right / (found + annotated):.3f}"
    )


def report_speed(name: str, texts: list[str]) -> None:
    splitter = Splitter()
    started = time.process_time()
    count = sum(len(splitter.split(text)) for text in texts)
    seconds = time.process_time() - started
    print(f"{name}: {count:,} sentences in {seconds:.1f} s of CPU, {count / seconds:,.0f} a second")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the sentence splitter.")
    parser.add_argument("data", type=Path, help="the folder that holds sentences/ and dockets/")
    parser.add_argument("--docket", type=Path, help="also time this CSV's Comment column")
    args = parser.parse_args()
    report_golden_rules(args.data)
    decisions = read_decisions(args.data)
    report_boundaries("development half", decisions[::2])
    report_boundaries("held-out half", decisions[1::2])
    for path in sorted(args.data.glob("dockets/texts/*.csv.gz")):
        report_speed(path.name, read_column(path, "text"))
    if args.docket:
        report_speed(args.docket.name, read_column(args.docket, "Comment"))


if __name__ == "__main__":
    main()
