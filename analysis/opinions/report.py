"""A tree as nested dictionaries. Light enough for the web process to import."""

from collections.abc import Callable, Sequence
from typing import Any

from analysis.arguments.types import Role, Unit


def nested(tree: Sequence[Unit], describe: Callable[[int], dict[str, Any]]) -> list[dict[str, Any]]:
    """The roots, without the asides. `describe` gives the fields of the unit at a position.

    Each unit also gets its "children" and, unless it is a root, its "link".
    """
    nodes: dict[int, dict[str, Any]] = {
        at: describe(at) | ({"link": unit.link.value} if unit.link else {}) | {"children": []}
        for at, unit in enumerate(tree)
        if unit.role != Role.ASIDE
    }
    for at, node in nodes.items():
        if (parent := tree[at].parent) is not None:
            nodes[parent]["children"].append(node)
    return [node for at, node in nodes.items() if tree[at].role == Role.ROOT]
