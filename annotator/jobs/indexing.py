"""Derives a docket's concordance, and each wording's neighbours, from its comments."""

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from analysis.sentences import Kind
from annotator.actions.arrays import save_arrays
from annotator.models import Docket
from annotator.models.text import SENTENCE
from annotator.selectors import concordance
from learning.features import NEIGHBOUR_OFFSETS

NEIGHBOURS = "neighbours"


def index_docket(docket: Docket) -> None:
    size = docket.wording_set.count()
    layouts = [
        bytes(layout)
        for layout in docket.comment_set.order_by("pk").values_list("layout", flat=True).iterator()
    ]
    sentences = np.frombuffer(b"".join(layouts), SENTENCE)
    lengths = np.array([len(layout) // SENTENCE.itemsize for layout in layouts], np.intp)
    comments = np.repeat(np.arange(len(layouts), dtype=np.int32), lengths)
    wordings = sentences["wording"]

    order = np.argsort(wordings, kind="stable")
    by_wording, its_comment = wordings[order], comments[order]
    new_comment = (np.diff(by_wording, prepend=-1) != 0) | (np.diff(its_comment, prepend=-1) != 0)

    is_body = sentences["kind"] == Kind.BODY
    wordings, comments = wordings[is_body], comments[is_body]
    rows, first_at = np.unique(wordings, return_index=True)
    first = np.full(size, -1, np.int32)
    first[rows] = comments[first_at]
    neighbours = np.full((size, len(NEIGHBOUR_OFFSETS)), -1, np.int32)
    neighbours[rows] = _neighbours(wordings, comments, first_at)

    with transaction.atomic():
        save_arrays(docket, NEIGHBOURS, neighbours=neighbours)
        save_arrays(
            docket,
            concordance.NAME,
            comments=its_comment,
            sentences=np.bincount(by_wording, minlength=size).astype(np.int32),
            spread=np.bincount(by_wording[new_comment], minlength=size).astype(np.int32),
            first=first,
        )


def _neighbours(
    wordings: NDArray[np.int32], comments: NDArray[np.int32], at: NDArray[np.intp]
) -> NDArray[np.int32]:
    wanted = at[:, None] + np.array(NEIGHBOUR_OFFSETS)
    near = wanted.clip(0, max(len(wordings) - 1, 0))
    return np.where((near == wanted) & (comments[near] == comments[at, None]), wordings[near], -1)
