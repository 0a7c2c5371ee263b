"""Judgements, and the labels derived from them."""

import uuid
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import QuerySet

from annotator.actions.audit import record
from annotator.actions.codebooks import labels_changed, lock
from annotator.errors import ConflictError, InputError
from annotator.models import Codebook, Comment, Judgement, Label, Query, User
from annotator.models.prepared import prepared
from annotator.selectors.coding import Coding
from annotator.selectors.outline import issue_ids


def standing(judgements: Iterable[Judgement]) -> list[Judgement]:
    """Of one wording's judgements, those in force: one for all copies, and one per override.

    A correction outranks an answer to a query, even a later one; otherwise the latest wins."""
    ordered = sorted(judgements, key=lambda j: (j.purpose == Judgement.Purpose.CORRECTION, j.pk))
    superseded = {judgement.supersedes_id for judgement in ordered}
    by_target = {
        judgement.comment_id if judgement.only_here else None: judgement
        for judgement in ordered
        if judgement.pk not in superseded and judgement.issues is not None
    }
    return list(by_target.values())


@prepared
def _judgements(codebook: int, wording: int) -> QuerySet[Judgement]:
    return Judgement.objects.filter(codebook=codebook, wording=wording)


@prepared
def _by_key(user: int, key: str) -> QuerySet[Judgement]:
    return Judgement.objects.filter(user=user, key=key)


def _update_labels(codebook: Codebook, wording_id: int) -> None:
    target = {"codebook": codebook, "wording_id": wording_id}
    judgements = _judgements(codebook.pk, wording_id)
    if len(judgements) > 1:
        Label.objects.filter(**target).delete()
    Label.objects.bulk_create(
        Label(**target, comment_id=j.comment_id, only_here=j.only_here, judgement=j, issue_id=issue)
        for j in standing(judgements)
        for issue in j.issues or [None]
    )


def earlier_request(user: User, key: str, wording_id: int) -> Judgement | None:
    """The judgement that this request already made, if it is a retry."""
    earlier = next(iter(_by_key(user.pk, key)), None) if key else None
    if earlier and earlier.wording_id != wording_id:
        raise ConflictError("That request key was already used for another sentence.")
    return earlier


def append(judgement: Judgement, codes: Sequence[str] | None) -> Judgement:
    """Store a judgement of these issues, or with None a retraction. Needs the codebook's lock."""
    codebook = judgement.codebook
    judgement.issues = None if codes is None else issue_ids(codebook, list(codes))
    judgement.key = judgement.key or uuid.uuid4().hex
    judgement.outline_revision = codebook.outline_revision
    judgement.save()
    _update_labels(codebook, judgement.wording_id)
    # A leased query is the one seat that its wording has.
    leased = judgement.query and judgement.query.state == Query.State.LEASED
    if not judgement.only_here and not leased:
        seats = Query.objects.filter(codebook=codebook, wording=judgement.wording_id)
        seats.filter(state=Query.State.OPEN).delete()
    action = "label.undo" if codes is None else f"label.{judgement.purpose}"
    record(action, judgement.user, codebook.docket_id, judgement=judgement.pk, issues=codes)
    labels_changed(codebook, urgent=judgement.purpose == Judgement.Purpose.CORRECTION)
    return judgement


@transaction.atomic
def correct(
    user: User,
    codebook: Codebook,
    comment: Comment,
    wording: int,
    codes: Sequence[str],
    *,
    seen: int | None,
    only_here: bool = False,
    key: str = "",
) -> Judgement:
    """Recode a sentence. `seen` is the judgement that the person was shown for it, if any."""
    lock(codebook)
    if wording not in comment.sentences["wording"]:
        raise InputError("That sentence is not in this comment.")
    wording_id = codebook.docket.id_of(wording)
    if earlier := earlier_request(user, key, wording_id):
        return earlier
    current = Coding(codebook, [wording]).result(wording, comment.row)
    if current.judgement != seen:
        raise ConflictError("This sentence was recoded since the page was loaded. Reload to see.")
    return append(
        Judgement(
            codebook=codebook,
            wording_id=wording_id,
            comment=comment,
            only_here=only_here,
            user=user,
            purpose=Judgement.Purpose.CORRECTION,
            suggestion_visible=True,
            # An exception for one comment leaves the label of the other copies standing.
            supersedes_id=seen if current.only_here or not only_here else None,
            key=key,
        ),
        codes,
    )
