"""Measure campaign finding on a docket whose campaigns are known.

    python -m benchmarks.campaigns docket.csv truth.csv [--peer]

The truth file has the columns id, campaign (empty for none) and added. The peer is datasketch's
MinHash LSH (pip install datasketch). Times are processor seconds.
"""

import argparse
import csv
import time
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from importlib import import_module
from math import comb
from pathlib import Path

from analysis.campaigns import Letter, find_campaigns
from analysis.sentences import Kind, Splitter, fold

PEER_HASHES, PEER_WORDS, PEER_THRESHOLD = 128, 5, 0.6


def read_letters(texts: Iterable[str]) -> tuple[list[Letter], list[str]]:
    """Each text as the numbers of its body's wordings, and those wordings."""
    splitter = Splitter()
    numbers: dict[str, int] = {}
    letters = []
    for text in texts:
        keys = [s.key for s in splitter.split(text) if s.kind is Kind.BODY]
        letters.append(tuple(numbers.setdefault(key, len(numbers)) for key in keys))
    return letters, list(numbers)


def peer_groups(texts: Sequence[str]) -> list[int | None]:
    """A text joins the group of the earliest text that the index finds like it."""
    datasketch = import_module("datasketch")
    index = datasketch.MinHashLSH(threshold=PEER_THRESHOLD, num_perm=PEER_HASHES)
    shingles = (
        [" ".join(words[n : n + PEER_WORDS]).encode() for n in range(len(words) - PEER_WORDS + 1)]
        for words in (text.lower().split() for text in texts)
    )
    groups: list[int] = []
    for number, sketch in enumerate(datasketch.MinHash.generator(shingles, num_perm=PEER_HASHES)):
        similar = index.query(sketch)
        groups.append(groups[min(similar)] if similar else number)
        index.insert(number, sketch)
    sizes = Counter(groups)
    return [group if sizes[group] > 1 else None for group in groups]


def pairs(groups: Iterable[Hashable]) -> int:
    return sum(comb(size, 2) for group, size in Counter(groups).items() if group is not None)


def report(name: str, seconds: float, found: list[int | None], truth: list[str | None]) -> None:
    right = pairs(pair for pair in zip(found, truth, strict=True) if None not in pair)
    print(
        f"{name}: {seconds:.1f} s; pair precision {right / max(1, pairs(found)):.4f},"
        f" recall {right / max(1, pairs(truth)):.4f};"
        f" {len(set(found) - {None})} groups for {len(set(truth) - {None})} campaigns"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docket", type=Path)
    parser.add_argument("truth", type=Path)
    parser.add_argument("--peer", action="store_true", help="time datasketch too")
    args = parser.parse_args()
    csv.field_size_limit(1 << 30)
    with args.truth.open(encoding="utf-8", newline="") as file:
        truth = {row["id"]: row for row in csv.DictReader(file)}
    with args.docket.open(encoding="utf-8", newline="") as file:
        texts = {row["Document ID"]: row["Comment"] for row in csv.DictReader(file)}
    campaigns = [truth[comment]["campaign"] or None for comment in texts]
    letters, wordings = read_letters(texts.values())
    counts = Counter(letters)

    start = time.process_time()
    found = find_campaigns(list(counts), list(counts.values()), wordings)
    seconds = time.process_time() - start
    by_letter = dict(zip(counts, found.assignments, strict=True))
    assignments = [by_letter[letter] for letter in letters]
    report("docketsift", seconds, [a.campaign if a else None for a in assignments], campaigns)
    exact = [
        a is not None and " ".join(wordings[n] for n in a.added) == fold(truth[comment]["added"])
        for comment, a in zip(texts, assignments, strict=True)
        if truth[comment]["added"] or (a and a.added)
    ]
    print(f"added text exact for {sum(exact)} of {len(exact)} copies that have or were given any")

    if args.peer:
        start = time.process_time()
        groups = peer_groups(list(texts.values()))
        report("datasketch", time.process_time() - start, groups, campaigns)


if __name__ == "__main__":
    main()
