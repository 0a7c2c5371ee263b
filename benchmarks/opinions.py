"""Stance on real comments, by the product's own code: python -m benchmarks.opinions DATA

The figure is the balanced accuracy of each comment's overall stance. Anything but the right side
is wrong. The learner is told the comment's stance for each claim that it asks about, and is scored
on the comments that it never asked about.
"""

import argparse
import os
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from analysis.frames.parser import ParserUnavailable
from analysis.opinions.types import CLAIM_STANCES, Stance, overall
from annotator.jobs.analyst import Analyst, Claims, letters_of
from annotator.jobs.pretrained import encoder
from benchmarks.corpora.stance import read_comments

ROUND, ANSWERS, SEEDS = 10, 50, 3

Stances = list[list[tuple[Stance, float]]]


def balanced_accuracy(stances: Stances, gold: NDArray[np.str_], scored: NDArray[np.bool_]) -> float:
    """The mean recall of the sides that are among the comments `scored`."""
    right = np.array([overall(claims).value for claims in stances]) == gold
    return float(np.mean([right[scored & (gold == side)].mean() for side in set(gold[scored])]))


def replay(claims: Claims, gold: NDArray[np.str_], seed: int) -> tuple[Stances, NDArray[np.bool_]]:
    """The stances after the answers, and which comments were not asked about."""
    learner, asked = claims.learner(), list[int]()
    model = learner.fit(claims.pool.take([]), [])
    for _ in range(ANSWERS // ROUND):
        available = ~np.isin(np.arange(len(claims.pool)), asked)
        asked += [pick.row for pick in model.rank(ROUND, available, np.zeros(0, int), seed)]
        labels = [[CLAIM_STANCES.index(Stance(each))] for each in gold[claims.owners[asked]]]
        model = learner.fit(claims.pool.take(asked), labels)
    rest = ~np.isin(np.arange(len(gold)), claims.owners[asked])
    return claims.stances(model.predict(claims.pool)), rest


def measure(
    proposal: str, texts: Sequence[str], gold: NDArray[np.str_], threads: int
) -> list[float]:
    """Prints one docket's details, and returns its three figures."""
    letters = letters_of([[text] for text in texts], encoder(download=True, threads=threads).encode)
    analyst, everyone = Analyst(proposal, threads=threads), np.ones(len(gold), bool)
    if analyst.problem:
        raise SystemExit(analyst.problem)
    start = time.process_time()
    claims = Claims(letters, analyst.analyse(letters))
    print(f"  {(time.process_time() - start) / len(texts) * 1000:.0f} ms of CPU a comment")
    unaided = claims.unaided("default")
    replays = [replay(claims, gold, seed) for seed in range(SEEDS)]
    for name, (stances, scored) in (("no labels", (unaided, everyone)), ("the rest", replays[0])):
        right = np.array([overall(each).value for each in stances]) == gold
        sides = ((side, right[scored & (gold == side)]) for side in sorted(set(gold)))
        print(f"  {name}:", ", ".join(f"{side} {r.sum()} of {len(r)}" for side, r in sides))
    try:
        baseline = Claims(letters, Analyst(proposal, "paper").analyse(letters)).unaided("paper")
        paper = balanced_accuracy(baseline, gold, everyone)
    except ParserUnavailable:
        paper = np.nan
    taught = [balanced_accuracy(stances, gold, rest) for stances, rest in replays if rest.any()]
    return [paper, balanced_accuracy(unaided, gold, everyone), float(np.mean(taught or [np.nan]))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", default=Path("../shared/data"))
    parser.add_argument("--threads", type=int, default=0)
    args = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.site.settings")
    line = f"  the paper's rules {{:.3f}}; no labels {{:.3f}}; after {ANSWERS} answers {{:.3f}}"
    figures = []
    for (docket, proposal), comments in read_comments(args.data / "stance/comments.csv").items():
        print(docket)
        texts, gold = zip(*comments, strict=True)
        figures.append(measure(proposal, texts, np.array(gold), args.threads))
        print(line.format(*figures[-1]))
    print("mean of the dockets", line.format(*np.nanmean(figures, axis=0)), sep="\n")


if __name__ == "__main__":
    main()
