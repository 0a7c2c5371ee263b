"""Asking for a redaction, which jobs/redact.py carries out in its turn among the imports."""

from django.db import transaction

from analysis.redaction import Fingerprint, words_of
from annotator.actions.audit import record
from annotator.actions.dockets import lock_docket
from annotator.actions.jobs import enqueue
from annotator.errors import ConflictError, InputError
from annotator.models import Comment, Docket, Job, Redaction, User
from annotator.selectors.redactions import preview_of, unfinished


def draft_redaction(
    user: User,
    comment: Comment,
    reason: str,
    words: str = "",
    whole: bool = False,
    everywhere: bool = False,
) -> Redaction:
    """Checked, but not saved."""
    reason = " ".join(reason.split())
    if comment.status == Comment.Status.REDACTED:
        raise ConflictError("This comment has already been redacted whole.")
    if "[" in reason or "]" in reason:
        raise InputError("The reason goes in square brackets, so it cannot have any.")
    if whole and (words or everywhere):
        raise InputError("Redact either some words, or the whole of this one comment.")
    if not whole and not words_of(words):
        raise InputError("Give the words to redact.")
    redaction = Redaction(
        docket=comment.docket,
        comment=comment,
        user=user,
        reason=reason,
        whole=whole,
        everywhere=everywhere,
        fingerprint=[] if whole else list(Fingerprint.of(words)),
    )
    if not whole and redaction.find(reason):
        raise InputError("The reason will be public, so it cannot repeat the words.")
    if not whole and not preview_of(redaction).total:
        raise InputError("The comment does not have those words. Give whole words, in their order.")
    return redaction


@transaction.atomic
def request_redaction(redaction: Redaction) -> Redaction:
    docket = redaction.docket
    lock_docket(docket)
    for waiting in unfinished(docket).filter(comment=redaction.comment):
        if waiting.whole or (waiting.fingerprint, waiting.everywhere) == (
            redaction.fingerprint,
            redaction.everywhere,
        ):
            redaction = waiting
            break
    else:
        redaction.save()
        record(
            "redaction.whole" if redaction.whole else "redaction.words",
            redaction.user,
            docket.pk,
            comment=redaction.comment.public_id,
            reason=redaction.reason,
            everywhere=redaction.everywhere,
        )
    resume_redactions(docket)
    return redaction


def resume_redactions(docket: Docket) -> None:
    enqueue(Job.Kind.REDACT, docket.pk, docket.pk)
