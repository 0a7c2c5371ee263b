"""Frames and requests, of some sentences and over a docket."""

from collections.abc import Collection
from typing import NamedTuple

from annotator.models import Docket, Framing
from annotator.models.dockets import row_of
from annotator.models.trees import Merged
from annotator.selectors.coding import Place
from annotator.selectors.concordance import concordance_of
from annotator.selectors.passages import IDS_PER_QUERY


class ShownFrame(NamedTuple):
    name: str
    verb: str
    negated: bool
    # Each role, and the words that fill it.
    elements: list[tuple[str, str]]


def frames_in(docket: Docket, wordings: Collection[int]) -> dict[int, list[ShownFrame]]:
    ids, found = sorted(map(docket.id_of, wordings)), {}
    for at in range(0, len(ids), IDS_PER_QUERY):
        framings = Framing.objects.filter(pk__in=ids[at : at + IDS_PER_QUERY])
        for pk, text, frames in framings.values_list("pk", "wording__text", "frames"):
            found[row_of(pk)] = [
                ShownFrame(name, text[a:b], negated, [(r, text[c:d]) for r, c, d in elements])
                for name, _, a, b, negated, elements in frames
            ]
    return found


def sentences_of(merged: Merged) -> list[Place]:
    return [Place(*place) for place in concordance_of(merged.docket).first_places(merged.wordings)]
