"""Agreement between two people's trees (Kwon et al. 2006, section 3, tables 3 and 4)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from analysis.arguments.editing import sides
from analysis.arguments.types import Link, Role, Unit

LEVELS = (Role.ROOT, Role.SUBROOT, Role.LEAF)


class Annotated(NamedTuple):
    tree: Sequence[Unit]
    stances: Mapping[int, str]  # by the position of the root


class Row(NamedTuple):
    role: Role
    first: int
    second: int
    matches: int
    f_measure: float | None
    f_measure_with_type: float | None  # the same stance for roots, the same link for the others


class _Point(NamedTuple):
    """A unit together with those that restate it."""

    at: int
    places: set[tuple[int, int]]
    kind: str | None


def tree_agreement(pairs: Iterable[tuple[Annotated, Annotated]]) -> list[Row]:
    """A row for each level. Subroots and leaves count only under roots that both people chose."""
    counts: dict[Role, Counter[str]] = {role: Counter() for role in LEVELS}
    for pair in pairs:
        first, second = map(_points, pair)
        roots = _match(first[Role.ROOT, None], second[Role.ROOT, None], counts[Role.ROOT])
        for one, other in roots:
            for role in LEVELS[1:]:
                _match(first[role, one.at], second[role, other.at], counts[role])
    return [_row(role, count) for role, count in counts.items()]


def _row(role: Role, count: Counter[str]) -> Row:
    total = count["first"] + count["second"]
    plain, typed = (2 * count[key] / total if total else None for key in ("matches", "typed"))
    return Row(role, count["first"], count["second"], count["matches"], plain, typed)


def _points(annotated: Annotated) -> defaultdict[tuple[Role, int | None], list[_Point]]:
    """By role, and by root for those that have one above them."""
    tree = annotated.tree
    places: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)
    for at, unit in enumerate(tree):
        while tree[at].link is Link.RESTATE and (parent := tree[at].parent) is not None:
            at = parent
        places[at].add((unit.sentence, unit.clause))
    roots = sides(tree)
    points: defaultdict[tuple[Role, int | None], list[_Point]] = defaultdict(list)
    for at, group in places.items():
        if tree[at].role is Role.ROOT:
            points[Role.ROOT, None].append(_Point(at, group, annotated.stances.get(at)))
        else:
            points[tree[at].role, roots[at][0]].append(_Point(at, group, tree[at].link))
    return points


def _match(
    first: list[_Point], second: list[_Point], count: Counter[str]
) -> list[tuple[_Point, _Point]]:
    """Pairs points that share a unit, each at most once, and adds them to the count."""
    holders = {place: point for point in second for place in point.places}
    pairs: dict[int, tuple[_Point, _Point]] = {}
    for point in sorted(first, key=lambda point: len(point.places)):  # fewest choices first
        shared = (holders[place] for place in sorted(point.places) if place in holders)
        if other := next((other for other in shared if other.at not in pairs), None):
            pairs[other.at] = point, other
    typed = sum(one.kind == other.kind for one, other in pairs.values())
    count.update(first=len(first), second=len(second), matches=len(pairs), typed=typed)
    return list(pairs.values())
