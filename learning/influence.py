"""How much of the pool an answer would reach."""

import heapq

import numpy as np

from learning.rows import blocks
from learning.types import Floats, Indexes

COVER_FLOOR = 0.25  # sentences with a lower cosine tell nothing about each other
NEAR = 0.5
AUDIENCE = 2_000


def count_near(vectors: Floats, rows: Indexes) -> Indexes:
    """For each of `rows`, how many other sentences lie within a cosine of `NEAR`."""
    near = vectors[rows] @ vectors.T >= NEAR
    near[np.arange(len(rows)), rows] = False
    return np.asarray(np.count_nonzero(near, axis=1))


def pick_by_cover(
    vectors: Floats,
    need: Floats,
    candidates: Indexes,
    covered: Floats,
    count: int,
    random: np.random.Generator,
) -> Indexes:
    """Greedily takes the `count` candidates that add the most cover.

    A sentence covers its neighbours, each worth its `need`, beyond what the vectors `covered`
    and earlier picks do. That gain only ever falls, so stale gains are upper bounds and few
    need recomputing (Minoux 1978).
    """
    rows, worth = _sample_audience(need, candidates, random)
    audience = vectors[rows]
    nearest = np.zeros(len(rows), np.float32)
    for block in blocks(len(covered)):
        np.maximum(nearest, (covered[block] @ audience.T).max(axis=0, initial=0), out=nearest)
    cover = _cover(nearest)
    offers = _cover(vectors[candidates] @ audience.T)

    def loss(candidate: int) -> float:
        return -float(np.maximum(offers[candidate] - cover, 0) @ worth)

    queue = sorted((loss(candidate), candidate) for candidate in range(len(candidates)))
    picked: list[int] = []
    while queue and len(picked) < count:
        _, candidate = heapq.heappop(queue)
        fresh = (loss(candidate), candidate)
        if queue and fresh > queue[0]:
            heapq.heappush(queue, fresh)
        else:
            picked.append(candidate)
            np.maximum(cover, offers[candidate], out=cover)
    return candidates[picked]


def _cover(cosines: Floats) -> Floats:
    cosines -= COVER_FLOOR
    return np.square(np.maximum(cosines, 0, out=cosines), out=cosines)


def _sample_audience(
    need: Floats, candidates: Indexes, random: np.random.Generator
) -> tuple[Indexes, Floats]:
    """The candidates and a priority sample of the rest (Duffield et al. 2007), with weights."""
    others = np.setdiff1d(np.flatnonzero(need), candidates)
    worth = need[others]
    if len(others) > AUDIENCE:
        priority = worth / (1 - random.random(len(others), np.float32))
        order = np.argsort(-priority, kind="stable")
        others = others[order[:AUDIENCE]]
        worth = np.maximum(need[others], priority[order[AUDIENCE]])
    return np.concatenate([candidates, others]), np.concatenate([need[candidates], worth])
