"""Judgements, and the labels derived from them."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from django.db import transaction
from django.db.models import QuerySet

from annotator.access import Can, abilities
from annotator.actions.audit import record
from annotator.actions.codebooks import labels_changed, lock
from annotator.errors import ConflictError, InputError
from annotator.models import Batch, Codebook, Comment, Judgement, Label, Query, User
from annotator.models.prepared import prepared
from annotator.selectors.blind import hidden_from
from annotator.selectors.coding import Coding
from annotator.selectors.outline import Redirects, Register, redirected, redirects
from annotator.selectors.standing import is_void, standing

Purpose = Judgement.Purpose

WORDINGS_PER_QUERY = 500
NO_ISSUE: Sequence[int | None] = [None]


def _labels(judgements: Iterable[Judgement], moved: Redirects) -> list[Label]:
    return [
        Label(
            codebook_id=j.codebook_id,
            wording_id=j.wording_id,
            comment_id=j.comment_id,
            only_here=j.only_here,
            judgement=j,
            issue_id=issue,
        )
        for j in standing(judgements, moved)
        if not is_void(j, moved)
        for issue in (redirected(j.issues, moved) if j.issues else NO_ISSUE)
    ]


@prepared
def _judgements(codebook: int, wording: int) -> QuerySet[Judgement]:
    return Judgement.objects.filter(codebook=codebook, wording=wording)


@prepared
def _by_key(user: int, key: str) -> QuerySet[Judgement]:
    return Judgement.objects.filter(user=user, key=key)


def rebuild_labels(codebook: Codebook, wording_ids: Collection[int]) -> None:
    """Derive these wordings' labels again from their judgements. Needs the codebook's lock."""
    _rebuild(codebook, wording_ids, redirects(codebook))


def _rebuild(codebook: Codebook, wording_ids: Collection[int], moved: Redirects) -> None:
    ids = sorted(wording_ids)
    for start in range(0, len(ids), WORDINGS_PER_QUERY):
        scope = {"codebook": codebook, "wording__in": ids[start : start + WORDINGS_PER_QUERY]}
        by_wording = defaultdict(list)
        for judgement in Judgement.objects.filter(**scope):
            by_wording[judgement.wording_id].append(judgement)
        Label.objects.filter(**scope).delete()
        Label.objects.bulk_create(
            label for each in by_wording.values() for label in _labels(each, moved)
        )
        labelled = Label.objects.filter(**scope, only_here=False).values("wording")
        needless = Query.objects.filter(codebook=codebook, wording__in=labelled)
        needless.filter(state=Query.State.OPEN).exclude(purpose__in=Query.REPEATS).delete()


def earlier_request(user: User, key: str, wording_id: int) -> Judgement | None:
    """The judgement that this request already made, if it is a retry."""
    earlier = next(iter(_by_key(user.pk, key)), None) if key else None
    if earlier and earlier.wording_id != wording_id:
        raise ConflictError("That request key was already used for another sentence.")
    return earlier


def append(judgement: Judgement, codes: Sequence[str] | None) -> Judgement:
    """Store a judgement of these issues, or with None a retraction. Needs the codebook's lock."""
    codebook, query = judgement.codebook, judgement.query
    register = Register(codebook)
    judgement.issues = None if codes is None else register.ids(codes)
    if codebook.kind == Codebook.Kind.STANCE and len(judgement.issues or ()) > 1:
        raise InputError("A claim has one stance.")
    judgement.key = judgement.key or uuid.uuid4().hex
    judgement.outline_revision = codebook.outline_revision
    judgement.save()
    # The common case, in one write: a first answer, from the only seat that its wording has.
    only_seat = query and query.state == Query.State.LEASED and query.purpose not in Query.REPEATS
    if only_seat and len(_judgements(codebook.pk, judgement.wording_id)) == 1:
        Label.objects.bulk_create(_labels([judgement], register.redirects))
    else:
        _rebuild(codebook, [judgement.wording_id], register.redirects)
    action = "label.undo" if codes is None else f"label.{judgement.purpose}"
    record(action, judgement.user, codebook.docket_id, judgement=judgement.pk, issues=codes)
    labels_changed(codebook, urgent=query is None)
    return judgement


def append_batch(batch: Batch, judgements: Sequence[Judgement], action: str = "") -> None:
    """Store a saved batch's judgements, whose `issues` are set. Needs the codebook's lock."""
    codebook = batch.codebook
    for judgement in judgements:
        judgement.batch, judgement.codebook, judgement.purpose = batch, codebook, batch.purpose
        judgement.user_id = judgement.user_id or batch.user_id
        judgement.key, judgement.outline_revision = uuid.uuid4().hex, codebook.outline_revision
    Judgement.objects.bulk_create(judgements, batch_size=WORDINGS_PER_QUERY)
    register = Register(codebook)
    _rebuild(codebook, {judgement.wording_id for judgement in judgements}, register.redirects)
    record(
        action or f"label.{batch.purpose}",
        batch.user,
        codebook.docket_id,
        batch=batch.pk,
        what=batch.description,
        sentences=len(judgements),
        issues=sorted({register.codes[pk] for j in judgements for pk in j.issues or ()}),
    )
    labels_changed(codebook, urgent=True)


@transaction.atomic
def undo_batch(user: User, batch: Batch) -> None:
    """A batch supersedes nothing, so the labels from before it stand again."""
    lock(batch.codebook)
    if Batch.objects.filter(pk=batch.pk, undone=False).update(undone=True):
        target = ("wording_id", "comment_id", "only_here")
        retractions = [
            Judgement(supersedes_id=row.pop("id"), user=user, suggestion_visible=True, **row)
            for row in map(dict, batch.judgements.values("id", *target))
        ]
        batch.user = user
        append_batch(batch, retractions, "label.undo")


def adjudicated(codebook: Codebook) -> set[int]:
    """The judgements in force that only a supervisor can change."""
    labels = Label.objects.filter(codebook=codebook, judgement__purpose=Purpose.ADJUDICATION)
    return set(labels.values_list("judgement_id", flat=True))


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
    if wording in hidden_from(user, codebook):
        raise ConflictError("This sentence is waiting to be coded blind, on the labelling screen.")
    coding = Coding(codebook, [wording])
    current = coding.result(wording, comment.row)
    if current.judgement != seen:
        raise ConflictError("This sentence was recoded since the page was loaded. Reload to see.")
    settled = any(label.judgement in adjudicated(codebook) for label in coding.general.values())
    if settled and Can.SUPERVISE not in abilities(user, codebook.docket_id):
        raise ConflictError(
            "A supervisor has adjudicated this sentence, and only one can change it."
        )
    return append(
        Judgement(
            codebook=codebook,
            wording_id=wording_id,
            comment=comment,
            only_here=only_here,
            user=user,
            purpose=Purpose.ADJUDICATION if settled else Purpose.CORRECTION,
            suggestion_visible=True,
            # An exception for one comment leaves the label of the other copies standing.
            supersedes_id=seen if current.only_here or not only_here else None,
            key=key,
        ),
        codes,
    )
