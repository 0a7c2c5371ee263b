"""Taking and printing times."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from benchmarks.site import Site


@contextmanager
def timed(times: list[float]) -> Iterator[None]:
    began = time.perf_counter()
    yield
    times.append(time.perf_counter() - began)


def report(what: str, times: list[float], note: str = "") -> None:
    median, high = np.percentile(times, [50, 95]) * 1000
    spread = f", 95th percentile {high:,.0f} ms, n = {len(times)}" if len(times) > 1 else ""
    print(f"{what:<52}{median:>11,.1f} ms{spread}{note}", flush=True)


@contextmanager
def reported(what: str) -> Iterator[None]:
    times: list[float] = []
    with timed(times):
        yield
    report(what, times)


def command(site: Site, what: str, *arguments: object) -> None:
    """Runs `docketsift`, and reports its time and its peak memory."""
    times: list[float] = []
    with timed(times):
        _, status, usage = os.wait4(site.spawn(["docketsift", *arguments]).pid, 0)
    if status:
        raise RuntimeError(site.log.read_text()[-2000:])
    report(what, times, f", {usage.ru_maxrss / 1024:,.0f} MB")
