"""Arranging for sentences to be coded more than once, and settling the disagreements."""

from collections.abc import Sequence

import numpy as np
from django.db import transaction

from annotator.actions.audit import record
from annotator.actions.codebooks import lock
from annotator.actions.labels import append, earlier_request
from annotator.actions.queries import seat, wording_rows
from annotator.errors import ConflictError, InputError
from annotator.models import Codebook, Judgement, Label, Query, User
from annotator.selectors.blind import hidden_from
from annotator.selectors.concordance import concordance_of
from annotator.selectors.team import calibration_seats, labellers

CALIBRATION_SIZE = 500


@transaction.atomic
def set_double_share(user: User, codebook: Codebook, percent: int) -> None:
    lock(codebook)
    codebook.double_percent = percent
    codebook.save(update_fields=["double_percent"])
    record("team.configure", user, codebook.docket_id, double_percent=percent)


@transaction.atomic
def start_calibration(user: User, codebook: Codebook, size: int) -> int:
    """Put the same random sentences at the front of everyone's queue. Returns how many."""
    lock(codebook)
    docket, seats = codebook.docket, Query.objects.filter(codebook=codebook)
    if not codebook.outline_revision:
        raise InputError("This docket has no issues yet. Add its outline first.")
    if calibration_seats(codebook).exists():
        raise ConflictError("A calibration set is under way. Close it before starting another.")
    people = list(labellers(docket))
    if len(people) < 2:
        raise InputError("A calibration set needs at least two people who can label.")
    # Whoever has held a sentence may have seen a suggestion for it.
    spoken_for = wording_rows(
        Label.objects.filter(codebook=codebook),
        seats.exclude(state=Query.State.OPEN),
        seats.filter(reason=Query.Reason.DRAWN),
    )
    concordance = concordance_of(docket)
    free = np.setdiff1d(concordance.body, spoken_for)
    drawn = np.random.default_rng().permutation(free)[:size].tolist()
    if not drawn:
        raise InputError("No sentence is left that nobody has labelled or been asked.")
    seats.filter(wording__in=[docket.id_of(row) for row in drawn]).delete()
    fields = {"purpose": Query.Purpose.CALIBRATION, "reason": Query.Reason.DRAWN, "rank": -3}
    Query.objects.bulk_create(
        (seat(codebook, concordance, row, user=who, **fields) for row in drawn for who in people),
        batch_size=CALIBRATION_SIZE,
    )
    record("calibration.start", user, docket.pk, size=len(drawn), people=len(people))
    return len(drawn)


@transaction.atomic
def close_calibration(user: User, codebook: Codebook) -> None:
    """Stop waiting for those who have not finished. The answers so far still count."""
    lock(codebook)
    if closed := calibration_seats(codebook).update(state=Query.State.EXPIRED):
        record("calibration.close", user, codebook.docket_id, unanswered=closed)


@transaction.atomic
def adjudicate(
    user: User, codebook: Codebook, wording: int, codes: Sequence[str], seen: int, key: str = ""
) -> Judgement:
    """`seen` is the codebook's latest judgement when the person was shown the answers."""
    lock(codebook)
    wording_id = codebook.docket.id_of(wording)
    if earlier := earlier_request(user, key, wording_id):
        return earlier
    given = Judgement.objects.filter(codebook=codebook, wording=wording_id)
    first = given.filter(query__isnull=False).order_by("pk").first()
    if first is None or wording in hidden_from(user, codebook):
        raise InputError("That sentence has no answers for you to adjudicate.")
    if given.filter(pk__gt=seen).exists():
        raise ConflictError("Someone answered or recoded this sentence since the page was loaded.")
    return append(
        Judgement(
            codebook=codebook,
            wording_id=wording_id,
            comment_id=first.comment_id,
            user=user,
            purpose=Judgement.Purpose.ADJUDICATION,
            suggestion_visible=True,
            key=key,
        ),
        codes,
    )
