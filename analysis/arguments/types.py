"""What a tree is made of. Light enough for the web process to import."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Role(StrEnum):
    ROOT = "root"
    SUBROOT = "subroot"
    LEAF = "leaf"
    ASIDE = "aside"  # no part of the argument: a heading, a citation, thanks


class Link(StrEnum):
    SUPPORT = "support"
    OPPOSE = "oppose"
    RESTATE = "restate"


@dataclass(frozen=True)
class Letter:
    """The sentences of a comment, without its greeting and signature."""

    sentences: Sequence[str]
    paragraphs: Sequence[int]
    vectors: NDArray[np.floating] | None  # a unit row for each sentence, if there is an encoder
    # What people's corrections add to each sentence's log odds of being a main claim.
    nudges: NDArray[np.floating] | None = None


class Unit(NamedTuple):
    """A sentence, or one of its `clauses`. A tree is a list of units in the order of the text."""

    sentence: int
    clause: int
    role: Role
    parent: int | None  # a position in the tree; None for a root or an aside
    link: Link | None
    score: float  # from 0 to 1: how much it reads as a main claim
