"""Groups unit vectors that point the same way, in near-linear time."""

from collections.abc import Iterator, Sequence
from functools import cache
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

# Up to this many rows, each is compared with every leader.
LARGEST_CELL = 8192
BLOCK = 512
WORD_DIMENSIONS = 384

Rows = NDArray[np.intp]
Vectors = NDArray[np.float32]
Weights = Sequence[int] | NDArray[np.number]


def cluster(vectors: ArrayLike, weights: Weights, threshold: float) -> Rows:
    """For each row, the index of the row that best represents its group.

    Leader clustering (Hartigan 1975), heaviest row first: every member has a cosine of at least
    `threshold` with its group's leader, so groups cannot drift by chaining. The representative is
    the member nearest to the weighted centroid. A row of zeros stays alone.
    """
    points = np.asarray(vectors, np.float32)
    mass = _masses(weights)
    leaders = np.arange(len(points))
    random = np.random.default_rng(0)
    # A cut between cells can part a group, so the leaders meet again in cells that are cut anew.
    for _ in range(1 if len(points) <= LARGEST_CELL else 3):
        totals = np.bincount(leaders, mass, len(points))
        rows = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
        moves = np.arange(len(points))
        for cell in _cells(points, rows, random):
            moves[cell] = cell[_follow(points[cell], threshold)]
        moved = np.flatnonzero(moves[leaders] != leaders)
        targets = moves[leaders[moved]]
        is_near = _cosines(points, moved, points, targets) >= threshold - 1e-5
        leaders[moved] = np.where(is_near, targets, moved)
    return most_central(points, mass, leaders)


def _masses(weights: Weights) -> Vectors:
    """A row of no weight still needs a group."""
    return np.asarray(weights, np.float32).clip(min=1e-3)


def _cells(points: Vectors, rows: Rows, random: np.random.Generator) -> Iterator[Rows]:
    """Halves the rows across a direction in which they vary much. Their order is kept."""
    if len(rows) <= LARGEST_CELL:
        yield rows
        return
    sample = points[random.choice(rows, BLOCK)]
    sample -= sample.mean(axis=0)
    direction = sample.T @ (sample @ random.standard_normal(points.shape[1], np.float32))
    order = np.argsort((points @ direction)[rows], kind="stable")
    for half in np.array_split(order, 2):
        yield from _cells(points, rows[np.sort(half)], random)


def _follow(points: Vectors, threshold: float) -> Rows:
    """Each row joins the nearest earlier leader within the threshold, or else leads."""
    followed = np.arange(len(points))
    leaders = np.empty(0, np.intp)
    for start in range(0, len(points), BLOCK):
        rows = np.arange(start, min(start + BLOCK, len(points)))
        best = np.full(len(rows), -np.inf, np.float32)
        if len(leaders):
            cosines = points[rows] @ points[leaders].T
            best = cosines.max(axis=1)
            followed[rows] = leaders[cosines.argmax(axis=1)]
        within = points[rows] @ points[rows].T
        for place, row in enumerate(rows):
            if best[place] < threshold:
                followed[row] = row
                nearer = place + 1 + np.flatnonzero(within[place, place + 1 :] > best[place + 1 :])
                best[nearer] = within[place, nearer]
                followed[rows[nearer]] = row
        leaders = np.concatenate([leaders, rows[followed[rows] == rows]])
    return followed


def most_central(points: Vectors, weights: Weights, labels: Rows) -> Rows:
    """For each row, the row with the same label that is nearest to their weighted centroid."""
    if not len(points):
        return labels
    mass = _masses(weights)
    rows = np.arange(len(points))
    groups = np.unique(labels, return_inverse=True)[1]
    centroids = csr_array((mass, (groups, rows))) @ points
    closeness = _cosines(points, rows, centroids, groups) / np.bincount(groups, mass)[groups]
    order = np.lexsort((-mass, -closeness.round(5), groups))
    best: Rows = order[np.unique(groups[order], return_index=True)[1]]
    return best[groups]


def _cosines(left: Vectors, left_rows: Rows, right: Vectors, right_rows: Rows) -> Vectors:
    """Pair by pair, a block at a time, so as not to copy the matrices."""
    cosines = np.empty(len(left_rows), np.float32)
    for start in range(0, len(cosines), BLOCK):
        block = slice(start, start + BLOCK)
        cosines[block] = np.einsum("ij,ij->i", left[left_rows[block]], right[right_rows[block]])
    return cosines


def word_vectors(stems: list[list[str]]) -> NDArray[np.float32]:
    """For want of an encoder. Each stem is spread over four signed dimensions, so that no one
    collision makes two alike."""
    vectors = np.zeros((len(stems), WORD_DIMENSIONS), np.float32)
    places = cache(_places)
    for vector, own in zip(vectors, stems, strict=True):
        for stem in set(own):
            columns, signs = places(stem)
            vector[columns] += signs
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1)[:, None]
    return vectors


def _places(stem: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    random = np.random.default_rng(crc32(stem.encode()))
    return random.integers(WORD_DIMENSIONS, size=4), random.integers(2, size=4) * 2 - 1
