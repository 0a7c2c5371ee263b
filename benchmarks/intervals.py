"""Do the progress page's intervals, and the model's confidences, hold as often as they claim?

python -m benchmarks.intervals CORPUS_FOLDER...

Half of each pool is kept from the learner, and stands for the docket's unread sentences. The truth
is the model's accuracy on all of those; the intervals come from samples of the live size.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from annotator.formats.corpora import read_corpus
from learning.encoder import Encoder
from learning.estimates import Estimate, gain, proportion, upper_bound
from learning.hierarchy import lineage
from learning.simulation.corpus import Split, prepare
from learning.simulation.replay import replay, start_learner
from learning.strategies import Model
from learning.types import NO_ISSUE, Mask

LABELS = (50, 100, 200, 400)
SAMPLES = 300
CALIBRATIONS = 5
AUDIT = 100
BANDS = (0, 0.3, 0.5, 0.7, 0.85, 0.95, 1.01)


def right(model: Model, unread: Split, level: dict[int, int]) -> Mask:
    best = model.predict(unread.features).issues[:, 0].tolist()
    truths = ({level[issue] for issue in label or [NO_ISSUE]} for label in unread.labels)
    return np.array([level[issue] in truth for issue, truth in zip(best, truths, strict=True)])


def covers(estimate: Estimate | None, truth: float) -> bool:
    return estimate is not None and estimate.low <= truth <= estimate.high


def trials(folder: Path, encoder: Encoder, seeds: int) -> Iterator[tuple[str, float, float]]:
    """What was claimed, with how much confidence, and whether it held."""
    corpus = read_corpus(folder)
    pool = prepare(corpus.pool, encoder.encode)
    learner = start_learner("hqbcbc", pool, corpus.topics, encoder.encode)
    top = {NO_ISSUE: NO_ISSUE} | {
        t: lineage(corpus.topics, t)[0] for t in range(len(corpus.topics))
    }
    for seed in range(seeds):
        random = np.random.default_rng(seed)
        reserved = random.permutation(len(pool.labels))[::2]
        unread, earlier = pool.take(reserved), None
        for state in replay(learner, pool, LABELS[-1], seed, reserved):
            if len(state.labelled) not in LABELS:
                continue
            hits, top_hits = (right(state.model, unread, lv) for lv in ({t: t for t in top}, top))
            passed_over = state.model.predict(unread.features).issues[:, 0] == NO_ISSUE
            misses, n = ~hits[passed_over], round(len(state.labelled) / 9)
            for draw in range(SAMPLES):
                sample = random.choice(len(hits), n, replace=False)
                for name, each in (("Accuracy, detailed", hits), ("Accuracy, top level", top_hits)):
                    yield name, 0.95, covers(proportion(int(each[sample].sum()), n), each.mean())
                if earlier is not None:
                    change = gain(earlier[sample], hits[sample])
                    yield "Gain from doubling", 0.95, covers(change, hits.mean() - earlier.mean())
                if len(misses) > AUDIT:
                    found = int(random.choice(misses, AUDIT, replace=False).sum())
                    yield "Audit's upper bound", 0.95, misses.mean() <= upper_bound(found, AUDIT)
                if draw < CALIBRATIONS:
                    checked = unread.take(sample)
                    model = state.model.calibrated(checked.features, checked.labels)
                    claims = np.delete(model.predict(unread.features).confidence[:, 0], sample)
                    yield from _by_band(claims.tolist(), np.delete(hits, sample).tolist())
            earlier = hits


def _by_band(claims: list[float], hits: list[bool]) -> Iterator[tuple[str, float, float]]:
    for claim, hit in zip(claims, hits, strict=True):
        low, high = next(band for band in pairwise(BANDS) if claim < band[1])
        yield f"Confidence {low:.2f} to {min(high, 1):.2f}", claim, hit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--seeds", type=int, default=2)
    args, encoder = parser.parse_args(), Encoder()
    results = defaultdict(list)
    for folder in args.folders:
        for name, claimed, held in trials(folder, encoder, args.seeds):
            results[name].append((claimed, held))
    for name, pairs in sorted(results.items()):
        claimed, held = np.mean(pairs, axis=0)
        print(f"{name:<26} claimed {claimed:.3f}  held {held:.3f}  n = {len(pairs):,}")


if __name__ == "__main__":
    main()
