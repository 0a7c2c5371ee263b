"""The report, for a person at a terminal."""

from collections.abc import Iterator

from learning.simulation.report import Report
from learning.simulation.trials import PAPERS_REMAINDER

MEASURES = {
    "accuracy": "Accuracy",
    "top_level_accuracy": "Top-level accuracy",
    "macro_f1": "Macro F1",
}
WIDTH = 20


def as_text(report: Report) -> str:
    lines = [caption(report)]
    for method, summary in report["methods"].items():
        lines += ["", f"{method}: {summary['seconds_per_round']:.2f} s a round"]
        lines += [*_checkpoints(summary), *_papers_measure(summary["paper_measure"])]
    if report["t_tests"]:
        lines += ["", "Paired t-tests, one-tailed, that the first method's accuracy is higher:"]
        lines += map(_comparison, report["t_tests"])
    return "\n".join(lines)


def caption(report: Report) -> str:
    if report["seeds"] == 1:
        return "Scores on the test passages, from one seed"
    return f"Scores on the test passages: mean +/- standard deviation over {report['seeds']} seeds"


def _checkpoints(summary: Report) -> Iterator[str]:
    rounds = summary["rounds"]
    disagreement = dict(zip(map(str, rounds["labels"]), rounds["disagreement"], strict=False))
    yield _row("Labels", [*MEASURES.values(), "Disagreement (1-7)"])
    for labels in summary["accuracy"]:
        cells = [
            f"{summary[measure][labels]:.3f} +/- {summary['spread'][measure][labels]:.3f}"
            for measure in MEASURES
        ]
        cells.append(f"{disagreement[labels]:.2f}" if labels in disagreement else "-")
        yield _row(labels, cells)


def _row(first: str, cells: list[str]) -> str:
    return first.rjust(8) + "".join(cell.rjust(WIDTH) for cell in cells)


def _papers_measure(measure: Report) -> Iterator[str]:
    yield (
        f"  The paper's measure, on the {measure['left']:,} pool passages left after "
        f"{measure['labels']:,} labels:"
    )
    yield (
        f"    accuracy {measure['accuracy']:.3f} (held-out {measure['held_out_accuracy']:.3f}), "
        f"top-level {measure['top_level_accuracy']:.3f} "
        f"(held-out {measure['held_out_top_level_accuracy']:.3f})"
    )
    if not measure["reached"]:
        needed = measure["labels"] + measure["left"] - PAPERS_REMAINDER
        yield f"    This stops short of the paper's last 200 or so, which takes --labels {needed}."


def _comparison(test: Report) -> str:
    results = [
        f"by {pairing} t = {result['t']:.2f}, p = {result['p']:.2g}"
        if (result := test[f"by_{pairing}"])
        else f"no test by {pairing}"
        for pairing in ("round", "seed")
    ]
    return f"  {' against '.join(test['methods'])}: {test['difference']:+.3f}; {'; '.join(results)}"
