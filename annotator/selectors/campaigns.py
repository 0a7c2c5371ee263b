"""Campaigns, their counts, and what each sender changed."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Min, Q, QuerySet, Sum

from analysis.differences import Piece, compare
from annotator.models import Campaign, Comment, Copy, Docket, Master, Variant
from annotator.selectors.passages import wording_texts


class Version(NamedTuple):
    variant: Variant
    comment: Comment
    pieces: list[Piece]


def campaigns_of(docket: Docket) -> QuerySet[Any]:
    """Those that have comments, the largest first."""
    copies = "masters__variants__copies"
    counted = docket.campaigns.annotate(
        comments=Sum(copies),
        unedited=Sum(copies, filter=Q(masters__variants__edited=False), default=0),
        with_additions=Sum(copies, filter=Q(masters__variants__added_length__gt=0), default=0),
    )
    return counted.filter(comments__gt=0).order_by("-comments", "pk")


def variants_of(campaign: Campaign) -> QuerySet[Variant]:
    """The most substantial addition first."""
    variants = Variant.objects.filter(master__campaign=campaign, copies__gt=0)
    return variants.select_related("master").order_by("-added_length", "-edited", "-copies", "pk")


def membership(comment: Comment) -> Variant | None:
    """The comment's variant, if it is in a campaign."""
    variant: Variant | None = comment.copy.variant if hasattr(comment, "copy") else None
    return variant if variant and variant.master_id else None


def added_text(comment: Comment, variant: Variant) -> str:
    if not variant.added:
        return ""
    text, added = comment.body.text, set(variant.added)
    body = comment.body_sentences.tolist()
    return " ".join(text[start:end] for start, end, wording, *_ in body if wording in added)


def letter_texts(docket: Docket, letters: Iterable[Sequence[int]]) -> dict[int, str]:
    rows = sorted({row for letter in letters for row in letter})
    return dict(zip(rows, wording_texts(docket, np.array(rows, np.intp)), strict=True))


def examples_of(variants: Sequence[Variant]) -> dict[int, Comment]:
    """Each variant's first comment."""
    first = dict(
        Copy.objects.filter(variant__in=variants).values_list("variant").annotate(Min("pk"))
    )
    comments = Comment.objects.in_bulk(first.values())
    return {variant: comments[comment] for variant, comment in first.items()}


def openings(docket: Docket, campaigns: Sequence[Campaign]) -> dict[int, str]:
    masters = Master.objects.filter(campaign__in=campaigns).order_by("-pk")
    starts = {master.campaign_id: master.wordings[:3] for master in masters}
    texts = letter_texts(docket, starts.values())
    return {pk: " ".join(texts[row] for row in rows) for pk, rows in starts.items()}


def master_paragraphs(docket: Docket, master: Master) -> list[str]:
    """Laid out as the copy closest to it is. Empty if every copy has been withdrawn."""
    closest = master.variants.filter(copies__gt=0).order_by("edited", "-copies", "added_length")
    for comment in examples_of(list(closest[:1])).values():
        paragraph_of = dict(comment.sentences[["wording", "paragraph"]].tolist())
        texts = letter_texts(docket, [master.wordings])
        runs = groupby(master.wordings, paragraph_of.get)
        return [" ".join(texts[row] for row in run) for _, run in runs]
    return []


def versions(docket: Docket, variants: Sequence[Variant]) -> list[Version]:
    comments = examples_of(variants)
    pairs = [(v.master.wordings if v.master else [], comments[v.pk].letter) for v in variants]
    texts = letter_texts(docket, (letter for pair in pairs for letter in pair))
    return [
        Version(variant, comments[variant.pk], compare(master, letter, set(variant.added), texts))
        for variant, (master, letter) in zip(variants, pairs, strict=True)
    ]
