"""A supervisor's sign-off on gaps in the coverage."""

from collections.abc import Collection

from django.db import transaction

from annotator.actions.audit import record
from annotator.actions.dockets import lock_docket
from annotator.errors import ConflictError, InputError
from annotator.models import Docket, User, Waiver
from annotator.selectors.coverage import gaps_of


@transaction.atomic
def sign_off(
    user: User,
    docket: Docket,
    kind: str,
    reason: str,
    subjects: Collection[int] = (),
    every: int | None = None,
) -> int:
    """These gaps or, given how many the supervisor saw, `every` one of the kind."""
    lock_docket(docket)
    if not reason.strip():
        raise InputError("Give a reason. It goes into the record.")
    waiting = set(gaps_of(docket, kind).values_list("pk", flat=True))
    if every is not None and every != len(waiting):
        raise ConflictError(f"There are now {len(waiting):,} of these. Look at them again.")
    chosen = waiting if every is not None else waiting & set(subjects)
    if not chosen:
        raise InputError("Choose what to sign off.")
    waivers = (
        Waiver(docket=docket, kind=kind, subject=pk, user=user, reason=reason) for pk in chosen
    )
    Waiver.objects.bulk_create(waivers, batch_size=1_000)
    record("coverage.waive", user, docket.pk, kind=kind, count=len(chosen), reason=reason)
    return len(chosen)


@transaction.atomic
def withdraw_sign_off(user: User, docket: Docket, kind: str, subjects: Collection[int]) -> None:
    if count := docket.waivers.filter(kind=kind, subject__in=subjects).delete()[0]:
        record("coverage.unwaive", user, docket.pk, kind=kind, count=count)
