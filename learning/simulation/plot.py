"""The report's learning curves, as a figure. Importing this loads matplotlib."""

from pathlib import Path

import numpy as np
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

from learning.simulation.report import Report
from learning.simulation.table import MEASURES, caption

SUFFIXES = {f".{kind}" for kind in FigureCanvasBase.get_supported_filetypes()} - {".pgf"}  # LaTeX
DASHES = ("-", "--", "-.", ":")  # so that colour is not the only way to tell the curves apart


def draw(report: Report, title: str, path: Path) -> None:
    figure = Figure(figsize=(10, 7.5), layout="constrained")
    figure.suptitle(f"{title}\n{caption(report)}", parse_math=False)
    *panels, last = figure.subplots(2, 2).flat
    for number, (method, summary) in enumerate(report["methods"].items()):
        rounds, colour, dashes = summary["rounds"], f"C{number}", DASHES[number % len(DASHES)]
        labels, disagreement = rounds["labels"], rounds["disagreement"]
        for panel, measure in zip(panels, MEASURES, strict=True):
            mean, spread = np.array(rounds[measure]), np.array(rounds["spread"][measure])
            panel.plot(labels, mean, dashes, color=colour)
            panel.fill_between(labels, mean - spread, mean + spread, color=colour, alpha=0.2, lw=0)
        last.plot(labels[: len(disagreement)], disagreement, dashes, color=colour, label=method)
    for panel, name in zip(panels, MEASURES.values(), strict=True):
        panel.set(ylabel=name, ylim=(0, None))
    last.set(ylabel="Mean disagreement on the unlabelled pool", ylim=(0.9, 7.1))
    for panel in figure.axes:
        panel.set(xlabel="Labels", xlim=(0, None))
        panel.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path, dpi=120)
