"""Ways to take part of an array's rows, which keep time and memory bounded."""

import numpy as np

from learning.types import Indexes


def spread(total: int, limit: int) -> Indexes:
    """At most `limit` evenly spaced indexes below `total`."""
    return np.linspace(0, total - 1, min(total, limit)).astype(np.intp)


def blocks(total: int, size: int = 2_048) -> list[slice]:
    """Consecutive slices that cover `total` rows; one empty slice if there are none."""
    return [slice(start, start + size) for start in range(0, max(total, 1), size)]
