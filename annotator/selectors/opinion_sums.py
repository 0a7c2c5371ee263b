"""Reasons and comments summed by opinion (Kwon et al. 2006, figure 3)."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.commenters import Commenter
from analysis.opinions.types import Stance
from annotator.models import Codebook, Docket, User
from annotator.selectors.arrays import load_arrays
from annotator.selectors.blind import hidden_from
from annotator.selectors.coding import Place
from annotator.selectors.concordance import concordance_of
from annotator.selectors.outline import codebook_of, outline_of

NAME = "opinions"
SIDES = (Stance.SUPPORT, Stance.OPPOSE, Stance.PROPOSE, Stance.MIXED, Stance.UNCLEAR)


class By(IntEnum):
    """What a row of sums is about. Its key is an issue's id, a `Commenter`, or 0."""

    ALL = 0
    ISSUE = 1
    SUBTOPIC = 2
    COMMENTER = 3
    CLAIM = 4


BY_NAME = {by.name.lower(): by for by in By}
CODEBOOKS = {By.ISSUE: Codebook.Kind.ISSUES, By.SUBTOPIC: Codebook.Kind.SUBTOPICS}


class Cell(NamedTuple):
    stance: Stance
    # Distinct sentences, the distinct texts that have them, and all the copies of those texts.
    reasons: int = 0
    texts: int = 0
    submissions: int = 0
    # Where its quotations are.
    start: int = 0
    end: int = 0


class SumRow(NamedTuple):
    key: int
    code: str
    name: str
    depth: int
    cells: list[Cell]

    @property
    def texts(self) -> int:
        return sum(cell.texts for cell in self.cells)

    @property
    def submissions(self) -> int:
        return sum(cell.submissions for cell in self.cells)


@dataclass(frozen=True, eq=False)
class Sums:
    # By, key, side, and then the numbers of a `Cell`.
    table: NDArray[np.int64] = field(default_factory=lambda: np.zeros((0, 8), np.int64))
    # A wording and a comment each, the most copied first within a cell.
    quotations: NDArray[np.int32] = field(default_factory=lambda: np.zeros((0, 2), np.int32))

    @cached_property
    def _cells(self) -> dict[tuple[int, int, Stance], Cell]:
        rows = self.table.tolist()
        return {(by, key, SIDES[side]): Cell(SIDES[side], *rest) for by, key, side, *rest in rows}

    def cell(self, by: By, key: int, stance: Stance) -> Cell:
        return self._cells.get((by, key, stance), Cell(stance))


def sums_of(docket: Docket) -> Sums:
    return load_arrays(docket, NAME, Sums) or Sums()


def sum_rows(docket: Docket, by: By) -> list[SumRow]:
    if by in CODEBOOKS:
        outline = outline_of(codebook_of(docket, CODEBOOKS[by]))
        names = [(n.issue.pk, n.issue.code, n.issue.name, n.depth) for n in outline]
    elif by == By.COMMENTER:
        names = [(kind.value, kind.name.lower(), kind.label, 0) for kind in Commenter]
    else:
        names = [(0, "", "All comments" if by == By.ALL else "All claims", 0)]
    # Only a whole comment can be mixed.
    sides = [side for side in SIDES if side != Stance.MIXED or by in (By.ALL, By.COMMENTER)]
    sums = sums_of(docket)
    return [
        SumRow(key, code, name, depth, [sums.cell(by, key, side) for side in sides])
        for key, code, name, depth in names
    ]


def quotations(docket: Docket, viewer: User, by: By, key: int, stance: Stance) -> list[Place]:
    sums = sums_of(docket)
    cell = sums.cell(by, key, stance)
    hidden = hidden_from(viewer, codebook_of(docket, CODEBOOKS[by])) if by in CODEBOOKS else set()
    quoted = sums.quotations[cell.start : cell.end]
    # Text can be withdrawn before the sums are made again.
    present = concordance_of(docket).count_in(quoted[:, 0], quoted[:, 1]) > 0
    return [Place(*place) for place in quoted[present].tolist() if place[0] not in hidden]
