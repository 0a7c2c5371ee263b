"""Charts, as addresses for an <img>. Each page puts the same figures in a table beside it."""

import base64
import io
import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from annotator.selectors.accuracy import Point
from annotator.selectors.agreement import Period

BLUE, GREY, GRID = "#005ea2", "#565c65", "#dfe1e2"

# Matplotlib is not thread-safe.
_drawing = threading.Lock()


def _chart(plot: Callable[[Any], None]) -> str:
    """Shares from 0 to 100%, in the site's style."""
    # Late, so that the web server starts without it.
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    with _drawing:
        figure = Figure(figsize=(7, 3.3))
        axes = figure.add_axes((0.08, 0.15, 0.9, 0.82))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        plot(axes)
        axes.set(ylim=(-0.02, 1.03))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y", color=GRID)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, colors=GREY)
        axes.legend(loc="lower right", frameon=False, ncols=2)
        image = io.BytesIO()
        figure.savefig(image, format="svg")
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"


def _both_levels(axes: Any, at: list[int], detailed: list[Any], top_level: list[Any]) -> None:
    # As floats, a missing bound leaves a gap in the band.
    low, high = np.array([(each.low, each.high) for each in detailed], float).T
    axes.fill_between(at, low, high, color=BLUE, alpha=0.12, linewidth=0)
    axes.plot(at, [each.value for each in top_level], "s--", color=GREY, label="Top level")
    axes.plot(at, [each.value for each in detailed], "o-", color=BLUE, label="Detailed")


@lru_cache(maxsize=32)
def learning_curve(curve: tuple[Point, ...]) -> str:
    def plot(axes: Any) -> None:
        labels = [point.labels for point in curve]
        _both_levels(axes, labels, [p.detailed for p in curve], [p.top_level for p in curve])
        axes.set(xlabel="Labels trained on")

    return _chart(plot)


@lru_cache(maxsize=32)
def agreement_over_time(periods: tuple[Period, ...]) -> str:
    def plot(axes: Any) -> None:
        days, scores = [p.start.toordinal() for p in periods], [p.scores for p in periods]
        _both_levels(axes, days, [s.overlap for s in scores], [s.top_level_overlap for s in scores])
        named = [period.start for period in periods[:: len(periods) // 8 + 1]]
        axes.set_xticks([d.toordinal() for d in named], [f"{d:%b} {d.day}" for d in named])

    return _chart(plot)
