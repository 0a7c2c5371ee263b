"""Measuring the model, auditing what it passed over, and acting on what it found."""

from collections.abc import Sequence

import numpy as np
from django.db import transaction

from annotator.actions.audit import record
from annotator.actions.codebooks import lock, request_round
from annotator.actions.jobs import enqueue
from annotator.actions.labels import correct
from annotator.actions.outline import merge_outline
from annotator.actions.queries import seat, wording_rows
from annotator.errors import ConflictError, InputError
from annotator.formats.outlines import OutlineRow, free_code
from annotator.models import Codebook, Comment, Group, Issue, Job, MissAudit, Query, User
from annotator.selectors.accuracy import assessment_of
from annotator.selectors.audits import passed_over
from annotator.selectors.coding import Coding
from annotator.selectors.concordance import concordance_of
from annotator.selectors.outline import issue_codes, used_codes
from annotator.selectors.sample import sampled_wordings


@transaction.atomic
def configure_learner(user: User | None, codebook: Codebook, **values: object) -> None:
    lock(codebook)
    Codebook.objects.filter(pk=codebook.pk).update(**values)
    record("learner.configure", user, codebook.docket_id, **values)
    request_round(codebook)


def refresh_assessment(codebook: Codebook) -> bool:
    """Measuring takes several trainings, so it is done when someone looks. True if under way."""
    assessment = assessment_of(codebook)
    if codebook.round_number == (assessment.round_number if assessment else 0):
        return False
    if not assessment and not sampled_wordings(codebook):
        return False
    jobs = Job.objects.filter(kind=Job.Kind.ASSESS, subject=codebook.pk)
    if jobs.filter(finished_at=None).exists():
        return True
    latest = codebook.rounds.latest("number")
    if jobs.filter(state=Job.State.FAILED, due_at__gt=latest.created_at).exists():
        return False
    enqueue(Job.Kind.ASSESS, codebook.docket_id, codebook.pk)
    return True


@transaction.atomic
def draw_audit(user: User, codebook: Codebook, size: int) -> MissAudit:
    """The sample goes to the front of the queue, with no suggestions."""
    lock(codebook)
    coding, seats = Coding(codebook), Query.objects.filter(codebook=codebook)
    spoken_for = wording_rows(
        seats.filter(state=Query.State.LEASED),
        seats.filter(state=Query.State.OPEN, reason=Query.Reason.DRAWN),
    )
    population = np.setdiff1d(passed_over(coding), spoken_for)
    if not len(population):
        raise InputError(
            "No unread sentence is predicted “no issue”, so there is nothing to audit."
        )
    drawn = np.random.default_rng().permutation(population)[:size].tolist()
    ids = [codebook.docket.id_of(row) for row in drawn]
    seats.filter(state=Query.State.OPEN, wording__in=ids).delete()
    audit = {"purpose": Query.Purpose.AUDIT, "reason": Query.Reason.DRAWN, "rank": -2}
    Query.objects.bulk_create(seat(codebook, coding.concordance, row, **audit) for row in drawn)
    record("audit.draw", user, codebook.docket_id, size=len(drawn), population=len(population))
    return codebook.audits.create(user=user, wordings=drawn, population=len(population))


def search_for_issues(codebook: Codebook) -> None:
    enqueue(Job.Kind.DISCOVER, codebook.docket_id, codebook.pk)


@transaction.atomic
def adopt_group(
    user: User, group: Group, name: str, parent: str = "", examples: Sequence[int] = ()
) -> Issue:
    """Make an issue of a group. Only the `examples` that the person ticked are coded with it."""
    codebook, docket = group.codebook, group.codebook.docket
    lock(codebook)
    if not Group.objects.filter(pk=group.pk, issue=None).exists():
        raise ConflictError("That group has already been made an issue, or has been replaced.")
    codes = issue_codes(codebook)
    code = free_code(parent, used_codes(codebook))
    definition = f"Comments about {', '.join(group.phrases)}."
    merge_outline(user, codebook, [OutlineRow(code, name, parent, definition)])
    group.issue = codebook.issues.get(code=code)
    group.save()
    first, coding = concordance_of(docket).first, Coding(codebook, examples)
    for wording in (row for row in group.wordings if row in examples and first[row] >= 0):
        comment = Comment.objects.get(pk=docket.id_of(first[wording]))
        now = coding.result(wording, comment.row)
        kept = [codes[pk] for pk in now.issues] if now.judgement else []
        correct(user, codebook, comment, wording, [*kept, code], seen=now.judgement)
    return group.issue
