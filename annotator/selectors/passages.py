"""Sentences in their comments, cut here so that no client counts characters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import add
from typing import NamedTuple

import numpy as np
from django.db.models import Q
from numpy.typing import NDArray

from analysis.sentences import Kind
from annotator.models import Codebook, Comment, Docket, User, Wording
from annotator.models.dockets import LAST_ROW
from annotator.selectors.coding import Coding, Place, Result
from annotator.selectors.outline import Outline

CONTEXT_SENTENCES = 3
SHORT_PARAGRAPH = 160
IDS_PER_QUERY = 10_000


@dataclass(frozen=True)
class Passage:
    """A sentence with its neighbours in the paragraph. Positions count from 1."""

    wording: int
    comment: Comment
    position: int
    before: str
    text: str
    after: str


class Line(NamedTuple):
    position: int
    paragraph: int
    wording: int
    text: str
    is_body: bool
    result: Result
    start: int


def every_wording(docket: Docket) -> Iterator[str]:
    """In row order."""
    return (
        Wording.objects.filter(pk__range=(docket.id_of(0), docket.id_of(LAST_ROW)))
        .order_by("pk")
        .values_list("text", flat=True)
        .iterator(10_000)
    )


def wording_texts(docket: Docket, rows: NDArray[np.integer]) -> list[str]:
    ids = (rows.astype(np.int64) + docket.id_of(0)).tolist()
    texts: dict[int, str] = {}
    for start in range(0, len(ids), IDS_PER_QUERY):
        wanted = ids[start : start + IDS_PER_QUERY]
        low, high = min(wanted), max(wanted)
        # A range is much the cheaper query, unless most of it is unwanted.
        dense = high - low < 4 * len(wanted)
        found = Wording.objects.filter(Q(pk__range=(low, high)) if dense else Q(pk__in=wanted))
        texts.update(found.values_list("pk", "text"))
    return [texts[pk] for pk in ids]


def passages(docket: Docket, places: Sequence[Place]) -> list[Passage]:
    comments = Comment.objects.select_related("body").defer("body__original")
    by_id = comments.in_bulk({docket.id_of(place.comment) for place in places})
    return [_passage(docket, by_id[docket.id_of(comment)], wording) for wording, comment in places]


def _passage(docket: Docket, comment: Comment, wording: int) -> Passage:
    sentences, text = comment.sentences, comment.body.text
    found = np.flatnonzero(sentences["wording"] == wording)
    if not len(found):
        # An import has just replaced the comment's text.
        return Passage(
            wording, comment, 0, "", Wording.objects.get(pk=docket.id_of(wording)).text, ""
        )
    at = int(found[0])
    start, end, _, paragraph, _ = sentences[at].item()
    same = np.flatnonzero(sentences["paragraph"] == paragraph)
    # A lone "Yes" means nothing without the question above it.
    reach = int(sentences["end"][same[-1]] - sentences["start"][same[0]] < SHORT_PARAGRAPH)
    first = max(same[0] - reach, at - CONTEXT_SENTENCES, 0)
    last = min(same[-1] + reach, at + CONTEXT_SENTENCES, len(sentences) - 1)
    shown = sentences[first : last + 1].tolist()
    words = [" ".join(text[a:b].split()) for a, b, *_ in shown]
    gaps = [" " if a[3] == b[3] else "\n\n" for a, b in pairwise(shown)]
    split = at - first
    before = "".join(map(add, words[:split], gaps))
    after = "".join(map(add, gaps[split:], words[split + 1 :]))
    before = f"… {before}" if first > same[0] else before
    after = f"{after} …" if last < same[-1] else after
    return Passage(wording, comment, at + 1, before, text[start:end], after)


def lines(comment: Comment, coding: Coding) -> list[Line]:
    text, row = comment.body.text, comment.row
    return [
        Line(
            at,
            paragraph,
            wording,
            text[start:end],
            kind == Kind.BODY,
            coding.result(wording, row),
            start,
        )
        for at, (start, end, wording, paragraph, kind) in enumerate(comment.sentences.tolist(), 1)
    ]


def coding_of(codebook: Codebook, comment: Comment, viewer: User) -> Coding:
    wordings = set(comment.sentences["wording"].tolist())
    # Past the database's limit on parameters, read every label instead.
    return Coding(codebook, wordings if len(wordings) < IDS_PER_QUERY else None, viewer)


def sentence_states(shown: list[Line], coding: Coding, outline: Outline) -> list[dict[str, object]]:
    """As the API and the reading view give them."""
    return [
        {
            "position": line.position,
            "paragraph": line.paragraph,
            "wording": line.wording,
            "text": line.text,
            "issues": outline.codes(line.result.issues),
            "confidence": line.result.confidence,
            "judgement": line.result.judgement,
            "source": line.result.source,
            "hidden": line.wording in coding.hidden,
        }
        for line in shown
    ]
