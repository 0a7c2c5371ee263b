"""Redacted sentences: rewritten in place or, if other comments keep them, given new wordings."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np
from django.db import transaction

from analysis.redaction import digest
from analysis.sentences import fold
from annotator.actions.codebooks import labels_changed, lock
from annotator.actions.dockets import lock_docket
from annotator.models import (
    Comment,
    Docket,
    Excerpt,
    Judgement,
    Label,
    Query,
    Redaction,
    Tree,
    Wording,
)
from annotator.models.dockets import row_of
from annotator.models.text import digest_of
from annotator.models.trees import UNIT
from annotator.selectors.concordance import concordance_of
from annotator.selectors.passages import wording_texts
from annotator.selectors.redactions import cut_of, hits_of


@dataclass
class Survey:
    """What a redaction changes. Comments are named by their ids, and wordings by their rows."""

    redaction: Redaction
    comments: set[int] = field(default_factory=set)
    # For each wording: how many of its sentences change, to what, and a comment that has one.
    changed: Counter[int] = field(default_factory=Counter)
    texts: dict[int, str] = field(default_factory=dict)
    holders: dict[int, int] = field(default_factory=dict)
    sentences: set[str] = field(default_factory=set)

    def add(self, comment: Comment) -> None:
        redaction = self.redaction
        for hit in hits_of(cut_of(redaction, comment), comment):
            text = redaction.marker if redaction.whole else hit.after
            self.comments.add(comment.pk)
            self.changed[hit.wording] += 1
            self.texts[hit.wording] = min(text, self.texts.get(hit.wording, text), key=len)
            self.holders.setdefault(hit.wording, comment.pk)
            if comment.pk == redaction.comment_id:
                self.sentences.add(hit.before)


@transaction.atomic
def erase_wordings(survey: Survey) -> None:
    redaction, docket = survey.redaction, survey.redaction.docket
    codebooks = list(docket.codebooks.order_by("pk"))
    for codebook in codebooks:
        lock(codebook)
    lock_docket(docket)
    moves, concordance = dict(redaction.moves), concordance_of(docket)
    fresh = docket.wording_set.count()
    for old in sorted(survey.texts.keys() - moves.keys()):
        if survey.changed[old] == concordance.sentences[old]:
            moves[old] = old
            Wording.objects.filter(pk=docket.id_of(old)).update(text=survey.texts[old])
            continue
        if not redaction.whole:
            moves[old], fresh = fresh, fresh + 1
            docket.wording_set.create(pk=docket.id_of(moves[old]), text=survey.texts[old])
            _copy_labels(survey, old, moves[old])
        _leave_behind(survey, old)
    for old, text in _superseded(redaction, survey.comments | {redaction.comment_id}).items():
        moves[old] = old
        Wording.objects.filter(pk=docket.id_of(old)).update(text=text)
    _copy_placements(docket, {old: new for old, new in moves.items() if old != new})
    redaction.moves = list(moves.items())
    if redaction.everywhere:
        found = {digest(fold(sentence)) for sentence in survey.sentences}
        redaction.sentences = sorted({*redaction.sentences, *found})
    redaction.save(update_fields=["moves", "sentences"])
    for codebook in codebooks:
        labels_changed(codebook)


def _copy_labels(survey: Survey, old: int, new: int) -> None:
    docket = survey.redaction.docket
    was, now = docket.id_of(old), docket.id_of(new)
    for judgement in Judgement.objects.filter(wording=was):
        labels, here = list(judgement.labels.all()), judgement.comment_id in survey.comments
        if judgement.only_here and here:
            Judgement.objects.filter(pk=judgement.pk).update(wording=now)
            judgement.labels.update(wording=now)
        elif labels and not judgement.only_here:
            # A copy answers no query, so it must not count towards agreement or accuracy.
            judgement.purpose, judgement.key = Judgement.Purpose.CORRECTION, uuid4().hex
            judgement.query = judgement.batch = judgement.supersedes = None
            comment = judgement.comment_id if here else survey.holders[old]
            for copy in (judgement, *labels):
                copy.pk, copy.wording_id, copy.comment_id = None, now, comment
            judgement.save()
            for label in labels:
                label.judgement = judgement
                label.save()


def _leave_behind(survey: Survey, wording: int) -> None:
    """What was said of a shared sentence now cites a comment that still has it."""
    docket = survey.redaction.docket
    keepers = map(docket.id_of, concordance_of(docket).comments_with(wording))
    keeper = next((pk for pk in keepers if pk not in survey.comments), None)
    if keeper is None:
        return
    pk = docket.id_of(wording)
    for rows in (
        Judgement.objects.filter(wording=pk, only_here=False),
        Label.objects.filter(wording=pk, only_here=False),
        Query.objects.filter(wording=pk),
    ):
        for comment in survey.comments.intersection(rows.values_list("comment", flat=True)):
            rows.filter(comment=comment).update(comment=keeper)


def _superseded(redaction: Redaction, comments: set[int]) -> dict[int, str]:
    """New texts for the wordings that only earlier versions of these comments had."""
    docket = redaction.docket
    revisions = docket.comment_set.filter(revisions__values__has_key="text")
    versions = {
        values["text"]
        for pk, values in revisions.values_list("pk", "revisions__values").iterator()
        if pk in comments
    }
    pairs = [(fold(text), fold(redaction.scrub(text))) for text in versions]
    rows = np.flatnonzero(concordance_of(docket).sentences == 0)[: None if pairs else 0]
    texts = {}
    for row, text in zip(rows.tolist(), wording_texts(docket, rows), strict=True):
        key = fold(text)
        if any(key in before and key not in after for before, after in pairs):
            texts[row] = redaction.scrub(text) if redaction.find(text) else redaction.marker
    return texts


def _copy_placements(docket: Docket, moves: Mapping[int, int]) -> None:
    """An excerpt that is not live remembers its concern, and returns to it when it is made."""
    copies = []
    for excerpt in docket.excerpts.filter(live=True).exclude(concern=None, set_aside=""):
        if moves.keys() & set(excerpt.wordings):
            excerpt.wordings = [moves.get(row, row) for row in excerpt.wordings]
            excerpt.pk, excerpt.live, excerpt.digest = None, False, digest_of(excerpt.wordings)
            copies.append(excerpt)
    Excerpt.objects.bulk_create(copies, ignore_conflicts=True)


def copy_tree(tree: Tree, comment: Comment, moves: Mapping[int, int]) -> None:
    """Give a comment whose wordings have moved the tree that people made of it before."""
    trees, now = comment.docket.tree_set, digest_of(comment.letter)
    if trees.filter(digest=now).exists():
        return
    copy = trees.create(
        pk=comment.docket.id_of(row_of(trees.latest("pk").pk) + 1),
        digest=now,
        comment=comment,
        copies=1,
        rank=tree.rank,
        strand=tree.strand,
        draft=_moved(tree.draft, moves),
        units=_moved(tree.units, moves),
    )
    for version in tree.versions.order_by("pk"):
        in_force = version.pk == tree.version_id
        version.pk, version.tree, version.units = None, copy, _moved(version.units, moves)
        version.save()
        if in_force:
            trees.filter(pk=copy.pk).update(version=version)


def _moved(packed: bytes | memoryview, moves: Mapping[int, int]) -> bytes:
    units = np.frombuffer(packed, UNIT).copy()
    for name in ("wording", "claim"):
        units[name] = [moves.get(row, row) for row in units[name].tolist()]
    return units.tobytes()
