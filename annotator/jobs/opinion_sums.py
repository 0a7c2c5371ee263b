"""The job that sums reasons and comments by opinion."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from analysis.commenters import Commenter
from annotator.actions.arrays import save_arrays
from annotator.jobs.claims import every_unit
from annotator.jobs.run import Run
from annotator.models import Codebook
from annotator.models.dockets import ROW_BITS
from annotator.models.trees import ROOT
from annotator.selectors.coding import Coding
from annotator.selectors.concordance import concordance_of
from annotator.selectors.opinion_sums import CODEBOOKS, NAME, SIDES, By
from annotator.selectors.outline import codebook_of, outline_of
from annotator.selectors.stances import OTHER_SIDE, Stances, whole
from annotator.selectors.texts import Claims, Texts, texts_of

Ints = NDArray[np.integer]

QUOTATIONS = 2_500
FLIPPED = np.array([SIDES.index(OTHER_SIDE[side]) for side in SIDES])


class _Table:
    def __init__(self, spread: Ints) -> None:
        self.spread = spread
        self.rows: list[tuple[int, ...]] = []
        self.quotations = [np.zeros((0, 2), np.int32)]
        self.quoted = 0

    def add(
        self, by: By, key: int, sides: Ints, wordings: Ints, texts: Ints, senders: Texts
    ) -> None:
        """One item in `sides`, `wordings` and `texts` for each sentence that counts."""
        for side in np.unique(sides).tolist():
            said, where = wordings[sides == side], texts[sides == side]
            distinct, first = np.unique(said, return_index=True)
            best = first[np.lexsort((where[first], -self.spread[distinct]))[:QUOTATIONS]]
            self.quotations.append(np.column_stack([said[best], senders.first[where[best]]]))
            copies = senders.copies[np.unique(where)]
            span = (self.quoted, self.quoted + len(best))
            self.rows.append((by, key, side, len(distinct), len(copies), copies.sum(), *span))
            self.quoted += len(best)


def run_summing(run: Run) -> None:
    docket = run.job.docket
    run.report("Summing opinions")
    texts, concordance = texts_of(docket), concordance_of(docket)
    units, text = every_unit(docket)
    kept = (units["claim"] >= 0) & (text < len(texts.copies))
    units, text = units[kept], text[kept]
    roots = units["role"] == ROOT
    claims = Claims(units["wording"][roots], text[roots], units["prior"][roots])
    positions = Stances(docket).of_texts(claims, texts)

    keys = [t << ROW_BITS | wording for t, each in positions.items() for wording in each]
    stances = [SIDES.index(p.stance) for each in positions.values() for p in each.values()]
    order = np.argsort(keys)
    at = np.searchsorted(np.take(keys, order), text.astype(np.int64) << ROW_BITS | units["claim"])
    sides = np.take(stances, order).astype(np.intp)[at]
    sides = np.where(units["against"], FLIPPED[sides], sides)

    table, wording = _Table(concordance.spread), units["wording"]
    for by, kind in CODEBOOKS.items():
        for issue, under in _filed(codebook_of(docket, kind), wording, texts.first[text]):
            table.add(by, issue, sides[under], wording[under], text[under], texts)
    table.add(By.CLAIM, 0, sides[roots], claims.wording, claims.text, texts)

    overall = np.zeros(len(texts.copies), np.intp)
    for row, each in positions.items():
        overall[row] = SIDES.index(whole(each.values()).stance)
    table.add(By.ALL, 0, overall[claims.text], claims.wording, claims.text, texts)
    for commenter in Commenter:
        theirs = Texts(np.where(texts.sender == commenter, texts.text, -1))
        sent = np.isin(claims.text, theirs.text)
        where = claims.text[sent]
        table.add(By.COMMENTER, commenter, overall[where], claims.wording[sent], where, theirs)
    save_arrays(
        docket,
        NAME,
        table=np.array(table.rows, np.int64).reshape(-1, 8),
        quotations=np.vstack(table.quotations).astype(np.int32),
    )


def _filed(codebook: Codebook, wordings: Ints, comments: Ints) -> Iterator[tuple[int, Ints]]:
    """Each issue, with the places in `wordings` that are under it."""
    answers, answer = Coding(codebook).answers_at(wordings, comments)
    order = np.argsort(answer, kind="stable")
    places = np.split(order, np.searchsorted(answer[order], np.arange(1, len(answers))))
    outline = outline_of(codebook)
    parts: dict[int, list[Ints]] = {}
    for issues, found in zip(answers, places, strict=True):
        for issue in outline.with_ancestors(issues):
            parts.setdefault(issue, []).append(found)
    for issue, each in parts.items():
        yield issue, np.concatenate(each)
