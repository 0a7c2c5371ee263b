"""Excerpts as they are quoted: verbatim, cited, and with the claim that each serves."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from annotator.models import Arrays, Attachment, Codebook, Comment, Docket, Excerpt
from annotator.models.text import digest_of
from annotator.models.trees import ROOT, UNIT
from annotator.selectors import concordance
from annotator.selectors.campaigns import letter_texts
from annotator.selectors.stances import OTHER_SIDE, Position, Stances


@dataclass(frozen=True)
class Quote:
    excerpt: Excerpt
    comment: Comment
    # Of its first sentence, from 1.
    position: int
    text: str
    attachment: Attachment | None
    page: int | None


class Served(NamedTuple):
    """The main claim that an excerpt makes or backs, and the side that this puts it on."""

    claim: str
    is_claim: bool
    position: Position


def excerpt_basis(codebook: Codebook) -> str:
    """Changes with anything that excerpts are derived from."""
    arrays = Arrays.objects.filter(docket=codebook.docket_id, name=concordance.NAME)
    text = arrays.values_list("pk", flat=True).first()
    return f"{codebook.revision}:{codebook.outline_revision}:{text}"


def live_excerpts(docket: Docket) -> QuerySet[Excerpt]:
    """The most sent first."""
    return docket.excerpts.filter(live=True).order_by("-texts", "-submissions", "pk")


def unplaced(docket: Docket) -> QuerySet[Excerpt]:
    return live_excerpts(docket).filter(concern=None, set_aside="")


def tally(excerpts: Iterable[Sequence[bytes | memoryview]]) -> tuple[int, int]:
    """The distinct texts and the submissions of some `packed_texts` and `packed_comments`."""
    columns = list(zip(*excerpts, strict=True)) or [(), ()]
    texts, comments = (np.unique(np.frombuffer(b"".join(each), "<i4")) for each in columns)
    return len(texts), len(comments)


def quotes(
    docket: Docket, excerpts: Sequence[Excerpt], barred: Collection[int] = ()
) -> list[Quote]:
    """Each from its first comment whose row is not `barred`, or else left out."""
    rows = [next((int(row) for row in e.comments if row not in barred), None) for e in excerpts]
    ids = {docket.id_of(row) for row in rows if row is not None}
    comments = Comment.objects.select_related("body").defer("body__original").in_bulk(ids)
    attachments = defaultdict(list)
    for attachment in Attachment.objects.filter(comment__in=ids):
        attachments[attachment.comment_id].append(attachment)
    found = []
    for excerpt, row in zip(excerpts, rows, strict=True):
        comment = None if row is None else comments[docket.id_of(row)]
        # An import may have changed the comment since the excerpts were last made.
        if comment and (span := _span(comment, excerpt.wordings)):
            start, end = span
            within = next((a for a in attachments[comment.pk] if a.start <= start < a.end), None)
            position = int(np.searchsorted(comment.sentences["start"], start)) + 1
            page = within.page_at(start) if within else None
            found.append(
                Quote(excerpt, comment, position, comment.body.text[start:end], within, page)
            )
    return found


def _span(comment: Comment, wordings: list[int]) -> tuple[int, int] | None:
    body = comment.body_sentences
    for at in np.flatnonzero(body["wording"] == wordings[0]).tolist():
        run = body[at : at + len(wordings)]
        if run["wording"].tolist() == wordings:
            return int(run["start"][0]), int(run["end"][-1])
    return None


def claims_served(docket: Docket, quoted: Sequence[Quote]) -> dict[int, Served]:
    """By excerpt id, for those whose comment has been analysed."""
    digests = [digest_of(quote.comment.letter) for quote in quoted]
    trees = dict(docket.tree_set.filter(digest__in=set(digests)).values_list("digest", "units"))
    chosen = {}
    for quote, digest in zip(quoted, digests, strict=True):
        units = np.frombuffer(trees.get(digest, b""), UNIT)
        own = units[np.isin(units["wording"], quote.excerpt.wordings) & (units["claim"] >= 0)]
        if len(own):
            # Its highest unit speaks for it, and a concession only if it is nothing else.
            unit = own[np.lexsort((own["role"], own["against"]))[0]]
            [root, *_] = units[(units["wording"] == unit["claim"]) & (units["role"] == ROOT)]
            chosen[quote.excerpt.pk] = (quote.comment.row, unit, root)
    claims = {int(root["wording"]) for *_, root in chosen.values()}
    stances, texts = Stances(docket, claims), letter_texts(docket, [list(claims)])
    served = {}
    for pk, (row, unit, root) in chosen.items():
        position = stances.of_claim(int(root["wording"]), row, root["prior"].tolist())
        if unit["against"]:
            position = position._replace(stance=OTHER_SIDE[position.stance])
        served[pk] = Served(texts[root["wording"]], unit["role"] == ROOT, position)
    return served
