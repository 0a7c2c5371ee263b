"""Trials summed up over their seeds, as plain values that JSON can hold."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import ttest_rel

from learning.simulation.scoring import Scores
from learning.simulation.trials import PAPERS_REMAINDER, Trial

FIRST_CHECKPOINT = 50

Report = dict[str, Any]


def summarise(trials: Mapping[str, Sequence[Trial]]) -> Report:
    """The first method's figures are also at the top level."""
    methods = {method: _summary(runs) for method, runs in trials.items()}
    first = next(iter(methods))
    return {
        "method": first,
        "seeds": len(trials[first]),
        **methods[first],
        "methods": methods,
        "t_tests": [_compare(*pair, trials) for pair in combinations(trials, 2)],
    }


def checkpoints(labels: int) -> list[int]:
    """50, 100, 200 and so on, then `labels` itself."""
    doublings = (FIRST_CHECKPOINT << power for power in range(labels.bit_length()))
    return [*(count for count in doublings if count < labels), labels]


def _summary(trials: Sequence[Trial]) -> Report:
    labels = trials[0].labels
    scores = np.array([trial.held_out for trial in trials])  # seeds × rounds × measures
    means = scores.mean(axis=0)
    spreads = scores.std(axis=0, ddof=min(1, len(trials) - 1))

    def at_checkpoints(values: NDArray[np.float64]) -> Report:
        return {
            measure: {str(n): _plain(curve[labels.index(n)]) for n in checkpoints(labels[-1])}
            for measure, curve in zip(Scores._fields, values.T, strict=True)
        }

    remainder = trials[0].remainder
    on_pool = Scores(*_plain(np.mean([trial.remainder.scores for trial in trials], axis=0)))
    held_out = Scores(*_plain(means[remainder.round]))
    return {
        **at_checkpoints(means),
        "spread": at_checkpoints(spreads),
        "seconds_per_round": _plain(np.mean([trial.seconds for trial in trials])),
        "paper_measure": {
            "reached": remainder.left <= PAPERS_REMAINDER,
            "labels": labels[remainder.round],
            "left": remainder.left,
            "accuracy": on_pool.accuracy,
            "top_level_accuracy": on_pool.top_level_accuracy,
            "held_out_accuracy": held_out.accuracy,
            "held_out_top_level_accuracy": held_out.top_level_accuracy,
        },
        "rounds": {
            "labels": labels,
            **dict(zip(Scores._fields, _plain(means.T), strict=True)),
            "spread": dict(zip(Scores._fields, _plain(spreads.T), strict=True)),
            "disagreement": _plain(np.mean([trial.disagreement for trial in trials], axis=0)),
        },
    }


def _compare(first: str, second: str, trials: Mapping[str, Sequence[Trial]]) -> Report:
    """Held-out accuracy, from the first labelled round on."""
    ours, theirs = (
        np.array([[scores.accuracy for scores in trial.held_out[1:]] for trial in trials[method]])
        for method in (first, second)
    )
    return {
        "methods": [first, second],
        "difference": _plain((ours - theirs).mean()),
        "by_round": _t_test(ours.mean(axis=0), theirs.mean(axis=0)),
        "by_seed": _t_test(ours.mean(axis=1), theirs.mean(axis=1)),
    }


def _t_test(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> Report | None:
    """One-tailed, as in the paper. There is none for one pair, or if no difference varies."""
    if np.ptp(ours - theirs) < 1e-9:
        return None
    result = ttest_rel(ours, theirs, alternative="greater")
    return {"t": _plain(result.statistic), "p": float(f"{result.pvalue:.3g}"), "pairs": len(ours)}


def _plain(values: ArrayLike) -> Any:
    return np.round(np.asarray(values), 4).tolist()
