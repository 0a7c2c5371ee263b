"""Measure the shipped argument models on the test sets, and time the trees.

    python -m benchmarks.arguments ../shared/data [--speed]

Tune with `scripts.train.arguments --validate`, never with this.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from analysis.arguments.models import POLICY, TYPES, nearby_pairs, shipped
from analysis.arguments.passage import Passage
from analysis.arguments.trees import TreeBuilder
from analysis.arguments.types import Letter, Role
from benchmarks.corpora.cdcp import read_cdcp
from benchmarks.corpora.microtexts import read_microtexts
from learning.encoder import Encoder

LONGEST_LETTER = 20_000


def letter_of(sentences: list[str], encoder: Encoder | None) -> Letter:
    return Letter(sentences, [0] * len(sentences), encoder.encode(sentences) if encoder else None)


def report_cdcp(data: Path, encoder: Encoder | None) -> None:
    models = shipped(vectors=encoder is not None)
    truth, guessed = [], []
    right = found = annotated = 0
    for texts, types, links in read_cdcp(data, test=True):
        passage = Passage(texts, letter_of(texts, encoder).vectors)
        heads = models.heads(passage)
        truth += [TYPES.index(kind) for kind in types]
        guessed += heads[:, : len(TYPES)].argmax(axis=1).tolist()
        source, target = nearby_pairs(len(texts))
        linked = models.support(passage, heads, source, target) > models.link_threshold
        right += len(links & set(zip(source[linked], target[linked], strict=True)))
        found += int(linked.sum())
        annotated += len(links)
    scores = f1_score(truth, guessed, average=None)
    each = ", ".join(
        f"{kind} {scores[at]:.3f} of {truth.count(at)}" for at, kind in enumerate(TYPES)
    )
    print(f"  CDCP types: macro F1 {scores.mean():.3f}, policy {scores[POLICY]:.3f} ({each})")
    print(
        f"  CDCP links: F1 {2 * right / (found + annotated):.3f} "
        f"(precision {right / found:.3f}, recall {right / annotated:.3f}, {annotated} links)"
    )


def report_microtexts(data: Path, encoder: Encoder | None) -> None:
    """A text has one central claim, so the tree's strongest root stands for it."""
    builder = TreeBuilder("", None)
    texts = read_microtexts(data)
    right = 0
    for segments, claim in texts:
        tree = builder.build(letter_of(segments, encoder))
        roots = [unit for unit in tree if unit.role is Role.ROOT]
        right += max(roots, key=lambda unit: unit.score).sentence == claim
    first = sum(text.central_claim == 0 for text in texts)
    print(
        f"  Microtexts central claim: {right / len(texts):.3f} of {len(texts)} texts "
        f"(the first segment: {first / len(texts):.3f})"
    )


def report_speed(data: Path, encoder: Encoder | None) -> None:
    comments = [letter_of(c.propositions, encoder) for c in read_cdcp(data, test=False)]
    sentences = [sentence for comment in comments for sentence in comment.sentences]
    rows = np.arange(LONGEST_LETTER) % len(sentences)
    vectors = [comment.vectors for comment in comments if comment.vectors is not None]
    long_letter = Letter(
        [sentences[row] for row in rows],
        [at // 5 for at in range(LONGEST_LETTER)],
        np.vstack(vectors)[rows] if vectors else None,
    )
    builder = TreeBuilder("", None)
    for name, letters in (("Short comments", comments), ("One long letter", [long_letter])):
        started = time.process_time()
        for letter in letters:
            builder.build(letter)
        count = sum(len(letter.sentences) for letter in letters)
        rate = count / (time.process_time() - started)
        print(f"  {name}: {count:,} sentences, {rate:,.0f} a second of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the argument trees.")
    parser.add_argument("data", type=Path, help="the folder that holds arguments/")
    parser.add_argument("--speed", action="store_true", help="time the trees instead")
    args = parser.parse_args()
    for encoder in (Encoder(threads=1), None):
        print("With vectors" if encoder else "Without vectors")
        for report in [report_speed] if args.speed else [report_cdcp, report_microtexts]:
            report(args.data, encoder)


if __name__ == "__main__":
    main()
