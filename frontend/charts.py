"""Charts, as addresses for an <img>. Each page puts the same figures in a table beside it."""

import base64
import io
import threading
from functools import lru_cache

from annotator.selectors.accuracy import Point

BLUE, GREY, GRID = "#005ea2", "#565c65", "#dfe1e2"

# Matplotlib is not thread-safe.
_drawing = threading.Lock()


@lru_cache(maxsize=32)
def learning_curve(curve: tuple[Point, ...]) -> str:
    # Late, so that the web server starts without it.
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    labels = [point.labels for point in curve]
    with _drawing:
        figure = Figure(figsize=(7, 3.3))
        axes = figure.add_axes((0.08, 0.15, 0.9, 0.82))
        low, high = [p.detailed.low for p in curve], [p.detailed.high for p in curve]
        axes.fill_between(labels, low, high, color=BLUE, alpha=0.12, linewidth=0)
        axes.plot(labels, [p.top_level.value for p in curve], "s--", color=GREY, label="Top level")
        axes.plot(labels, [p.detailed.value for p in curve], "o-", color=BLUE, label="Detailed")
        axes.set(ylim=(-0.02, 1.03), xlabel="Labels trained on")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(axis="y", color=GRID)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, colors=GREY)
        axes.legend(loc="lower right", frameon=False, ncols=2)
        image = io.BytesIO()
        figure.savefig(image, format="svg")
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
