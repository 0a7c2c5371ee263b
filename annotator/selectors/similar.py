"""Sentences like a given one, by the bits that their sketches share."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from annotator.models import Docket
from annotator.selectors.arrays import load_arrays
from annotator.selectors.coding import Coding, Source, Standing
from annotator.selectors.concordance import concordance_of

NAME = "sketches"
FOUND = 100
EXEMPLARS = 200
PREDICTED_EXEMPLARS = 10


def similar_wordings(
    docket: Docket, like: Sequence[int], without: Sequence[int] | NDArray[np.intp] = ()
) -> list[int] | None:
    """The nearest to the middle of `like`, nearest first. None until the sketches are made."""
    arrays: dict[str, NDArray[np.uint8]] | None = load_arrays(docket, NAME, dict)
    concordance = concordance_of(docket)
    if arrays is None or len(arrays["bits"]) != len(concordance):
        return None
    like = [row for row in like if concordance.first[row] >= 0]
    if not like:
        return []
    votes = np.unpackbits(arrays["bits"][like], axis=1).mean(axis=0)
    middle, decided = (np.packbits(bits).view(np.uint64) for bits in (votes > 0.5, votes != 0.5))
    differing = np.bitwise_count((arrays["bits"].view(np.uint64) ^ middle) & decided)
    distance = np.einsum("ij->i", differing, dtype=np.int16)
    wanted = concordance.first >= 0
    wanted[[*like, *without]] = False
    rows = np.flatnonzero(wanted)
    return [int(row) for row in rows[np.argsort(distance[rows], kind="stable")[:FOUND]]]


def similar_to_issue(coding: Coding, branch: set[int]) -> list[int] | None:
    """Like the issue's sentences, but not filed under it and not coded by anyone."""
    coded = [s.wording for s in coding.wordings(Source.CODED, branch) if isinstance(s, Standing)]
    predicted = np.asarray(coding.wordings(Source.PREDICTED, branch), np.intp)
    like = coded[:EXEMPLARS] + predicted[: max(PREDICTED_EXEMPLARS - len(coded), 0)].tolist()
    return similar_wordings(
        coding.docket, like, np.append(predicted, list(coding.general)).astype(np.intp)
    )
