"""The random sample, and what can honestly be said from it."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.types import Indexes, Mask

LEVEL = 0.95
_Z = NormalDist().inv_cdf((1 + LEVEL) / 2)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    n: int


def lottery(rows: Indexes) -> NDArray[np.float64]:
    """A fixed, uniform number in [0, 1) for each row (SplitMix64), whatever other rows exist."""
    bits = (rows.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    return np.asarray(((bits ^ bits >> np.uint64(31)) >> np.uint64(11)) / 2**53)


def set_aside(rows: Indexes, share: float) -> Indexes:
    """The rows kept for the sample, in the random order in which to ask them.

    They are drawn before the learner picks, as what it leaves behind is easier than the rest."""
    tickets = lottery(rows)
    drawn = tickets < share
    return rows[drawn][np.argsort(tickets[drawn])]


def proportion(hits: int, n: int) -> Estimate | None:
    """With Wilson's score interval. None when there is nothing to count."""
    if not n:
        return None
    centre = (hits + _Z**2 / 2) / (n + _Z**2)
    radius = _Z * sqrt(hits * (n - hits) / n + _Z**2 / 4) / (n + _Z**2)
    return Estimate(hits / n, centre - radius if hits else 0, centre + radius if hits < n else 1, n)


def gain(before: Mask, after: Mask) -> Estimate | None:
    """The change in accuracy on the same sentences, with Agresti and Min's paired interval."""
    if not (n := len(before)):
        return None
    won, lost = int((after & ~before).sum()), int((before & ~after).sum())
    padded = n + 2
    radius = _Z * sqrt(won + lost + 1 - (won - lost) ** 2 / padded) / padded
    centre = (won - lost) / padded
    return Estimate((won - lost) / n, max(centre - radius, -1), min(centre + radius, 1), n)


def upper_bound(hits: int, n: int) -> float:
    """Clopper and Pearson's exact one-sided bound, which never claims more than it should."""
    # Late, so that the web process starts without SciPy.
    from scipy.special import betaincinv

    return 1.0 if hits == n else float(betaincinv(hits + 1, n - hits, LEVEL))
