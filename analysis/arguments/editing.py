"""Apply a person's change to a tree, and tell which side each unit is on."""

from collections.abc import Iterable, Sequence

from analysis.arguments.types import Link, Role, Unit

_ABOVE = {Role.SUBROOT: Role.ROOT, Role.LEAF: Role.SUBROOT}


def sides(tree: Sequence[Unit]) -> list[tuple[int | None, bool]]:
    """For each unit, its root's position (None for an aside) and whether it tells against it."""
    found: list[tuple[int | None, bool]] = []
    for at in range(len(tree)):
        against = False
        while (parent := tree[at].parent) is not None:
            against ^= tree[at].link is Link.OPPOSE
            at = parent
        found.append((at if tree[at].role is Role.ROOT else None, against))
    return found


def through(lower: Link | None, upper: Link | None) -> Link:
    """How a unit bears on its grandparent."""
    if (lower is Link.OPPOSE) != (upper is Link.OPPOSE):
        return Link.OPPOSE
    return Link.RESTATE if lower is upper is Link.RESTATE else Link.SUPPORT


def edited(
    tree: Sequence[Unit], at: int, role: Role, parent: int | None, link: Link | None
) -> list[Unit]:
    """The tree with one unit changed and its children rehung. A ValueError is for an analyst.

    With no parent, the unit keeps its place if it can, or else takes the nearest. A parent on
    the wrong level stands for the nearest unit of the right level in the same branch.
    """
    if not 0 <= at < len(tree) or not (parent is None or 0 <= parent < len(tree)):
        raise ValueError("That sentence is not part of this comment.")
    old = tree[at]
    units = list(tree)
    if role in _ABOVE:
        parent = _parent(tree, at, role, parent)
        units[at] = old._replace(role=role, parent=parent, link=link or old.link or Link.SUPPORT)
    else:
        units[at] = old._replace(role=role, parent=None, link=None)
    children = [child for child, unit in enumerate(tree) if unit.parent == at]
    if children and role is not old.role:
        rehang = _rehang_subroots if old.role is Role.ROOT else _rehang_leaves
        rehang(units, at, old, children)
    return units


def _parent(tree: Sequence[Unit], at: int, role: Role, asked: int | None) -> int:
    if asked == at:
        raise ValueError("A sentence cannot hang from itself. Choose another.")
    if asked is not None and tree[asked].role is Role.ASIDE:
        raise ValueError("Nothing can hang from an aside. Choose a part of the argument.")
    roots = [root for root, _ in sides(tree)]
    candidates = [i for i, unit in enumerate(tree) if unit.role is _ABOVE[role] and i != at]
    start = at if asked is None else asked
    if asked is not None and at in (
        roots[asked],
        tree[asked].parent if role is Role.LEAF else None,
    ):
        raise ValueError("That sentence hangs from this one. Move it first.")
    for ancestor in (start, tree[start].parent, roots[start]):
        if ancestor is not None and ancestor in candidates:
            return ancestor
    # A root that becomes a leaf joins another root's branch, since its own goes with it.
    branch = [i for i in candidates if roots[i] == roots[start] != at]
    choices = branch if branch or asked is not None else [i for i in candidates if roots[i] != at]
    if not choices:
        above = "main claim" if role is Role.SUBROOT else "reason"
        raise ValueError(f"There is no {above} for this to hang from. Mark one first.")
    return _nearest(choices, at)


def _nearest(positions: Iterable[int], at: int) -> int:
    return min(positions, key=lambda position: (abs(position - at), position))


def _rehang_subroots(units: list[Unit], at: int, old: Unit, children: list[int]) -> None:
    """The reasons of a former root follow it to its new root, or else take the nearest."""
    roots = [i for i, unit in enumerate(units) if unit.role is Role.ROOT]
    if not roots:
        raise ValueError("Its reasons would have no main claim. Mark another main claim first.")
    joined, against = sides(units)[at]
    upper = Link.OPPOSE if against else units[at].link
    for child in children:
        parent = _nearest(roots, child) if joined is None else joined
        units[child] = units[child]._replace(parent=parent, link=through(units[child].link, upper))


def _rehang_leaves(units: list[Unit], at: int, old: Unit, children: list[int]) -> None:
    new = units[at]
    if new.role is Role.ROOT:
        for child in children:
            units[child] = units[child]._replace(role=Role.SUBROOT)
        return
    parent, upper = new.parent, new.link
    if new.role is Role.ASIDE:  # the best of its leaves takes its place
        parent = max(children, key=lambda i: (units[i].link is not Link.OPPOSE, units[i].score))
        children.remove(parent)
        upper = units[parent].link
        units[parent] = units[parent]._replace(
            role=Role.SUBROOT, parent=old.parent, link=through(upper, old.link)
        )
    for child in children:
        units[child] = units[child]._replace(parent=parent, link=through(units[child].link, upper))
