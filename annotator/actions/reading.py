"""Reading a comment: coding its passages, notes, flags, and who is to read it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TypedDict

from django.db import transaction
from django.utils import timezone

from annotator.access import Can, abilities
from annotator.actions.audit import record
from annotator.actions.codebooks import lock
from annotator.actions.labels import adjudicated, append_batch
from annotator.errors import ConflictError, InputError
from annotator.models import (
    Assignment,
    Batch,
    Codebook,
    Comment,
    Docket,
    Flag,
    Issue,
    Judgement,
    User,
)
from annotator.selectors.outline import Register
from annotator.selectors.passages import coding_of
from annotator.selectors.reading import assigned_comments, free_tasks, version_of

# A comment that someone took from the queue and left goes back after this long.
CLAIM = timedelta(hours=2)


class SentenceCoding(TypedDict):
    wording: int
    issues: list[str]
    seen: int | None
    only_here: bool


@transaction.atomic
def code_passage(
    user: User,
    codebook: Codebook,
    comment: Comment,
    codings: Sequence[SentenceCoding],
    key: str = "",
) -> Batch:
    """All of them or, if any was recoded since the person saw it, none."""
    lock(codebook)
    if earlier := codebook.batches.filter(user=user, key=key).exclude(key="").first():
        return earlier
    coding, settled = coding_of(codebook, comment, user), adjudicated(codebook)
    present = set(comment.sentences["wording"].tolist())
    register = Register(codebook)
    ids = {codes: register.ids(codes) for codes in {tuple(c["issues"]) for c in codings}}
    judgements = {}
    for given in codings:
        wording = given["wording"]
        now, general = coding.result(wording, comment.row), coding.general.get(wording)
        if wording not in present or now.judgement != given["seen"]:
            raise ConflictError(
                "This passage has changed since the page was loaded. Reload to see."
            )
        if wording in coding.hidden:
            raise ConflictError(
                "A sentence here is waiting to be coded blind, on the labelling screen."
            )
        if general and general.judgement in settled:
            raise ConflictError(
                "A sentence here was adjudicated. A supervisor can correct it under its issue."
            )
        judgements[wording] = Judgement(
            wording_id=codebook.docket.id_of(wording),
            comment=comment,
            only_here=given["only_here"] or now.only_here,
            issues=ids[tuple(given["issues"])],
            suggestion_visible=True,
        )
    reading = Judgement.Purpose.READING
    batch = codebook.batches.create(
        user=user, purpose=reading, description=comment.public_id, key=key
    )
    append_batch(batch, list(judgements.values()))
    return batch


@transaction.atomic
def mark_read(user: User, comment: Comment, version: int) -> None:
    if version != version_of(Comment.objects.select_for_update(no_key=True).get(pk=comment.pk)):
        raise ConflictError("An import has changed this comment's text. Read it as it is now.")
    if comment.readings.get_or_create(user=user, docket_id=comment.docket_id)[1]:
        record("comment.read", user, comment.docket_id, comment=comment.public_id)


@transaction.atomic
def mark_unread(user: User, comment: Comment) -> None:
    if comment.readings.filter(user=user).delete()[0]:
        record("comment.unread", user, comment.docket_id, comment=comment.public_id)


@transaction.atomic
def add_note(user: User, comment: Comment, text: str, wording: int | None) -> None:
    comment.notes.get_or_create(docket_id=comment.docket_id, user=user, text=text, wording=wording)
    record("comment.note", user, comment.docket_id, comment=comment.public_id)


@transaction.atomic
def set_flag(user: User, comment: Comment, kind: str, reason: str) -> None:
    values = {"docket_id": comment.docket_id, "user": user, "reason": reason}
    comment.flags.update_or_create(kind=kind, defaults=values)
    record(
        "comment.flag", user, comment.docket_id, comment=comment.public_id, flag=kind, reason=reason
    )


@transaction.atomic
def clear_flag(user: User, flag: Flag) -> None:
    flag.delete()
    record("comment.unflag", user, flag.docket_id, comment=flag.comment.public_id, flag=flag.kind)


@transaction.atomic
def assign(
    user: User,
    docket: Docket,
    to: User | None,
    comments: Sequence[Comment] = (),
    issues: Sequence[Issue] = (),
) -> None:
    """With nobody `to`, they are free for anyone again."""
    if to and Can.READ not in abilities(to, docket.pk):
        raise InputError(f"{to} is not in this docket.")
    docket.assignments.filter(comment__in=comments).delete()
    docket.assignments.filter(issue__in=issues).delete()
    if to:
        given = [Assignment(docket=docket, user=to, comment=comment) for comment in comments]
        given += [Assignment(docket=docket, user=to, issue=issue) for issue in issues]
        Assignment.objects.bulk_create(given, ignore_conflicts=True)
    names = [comment.public_id for comment in comments] + [issue.code for issue in issues]
    record("assign", user, docket.pk, person=to.username if to else "", what=names)


@transaction.atomic
def take_next(user: User, codebook: Codebook) -> Comment | None:
    """What was assigned to the person or, failing that, the first comment that nobody holds."""
    lock(codebook)
    docket = codebook.docket
    if comment := assigned_comments(docket, user).first():
        return comment
    if task := free_tasks(docket).first():
        claim = {"user": user, "until": timezone.now() + CLAIM}
        docket.assignments.update_or_create(comment=task.comment, defaults=claim)
        return task.comment
    return None
