from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from annotator.actions.audit import record
from annotator.actions.jobs import enqueue
from annotator.errors import InputError
from annotator.models import Codebook, Docket, Issue, Job, User
from annotator.models.codebooks import BUILT_IN
from annotator.models.dockets import DeletedError


def lock_docket(docket: Docket) -> None:
    """Take turns with the others who change the docket's campaigns or arrays."""
    if not Docket.objects.select_for_update(no_key=True).only("pk").filter(pk=docket.pk):
        raise DeletedError


def _save(docket: Docket, fields: list[str] | None = None) -> None:
    try:
        docket.full_clean()
    except ValidationError as error:
        raise InputError(error.messages[0]) from error
    docket.save(update_fields=fields)


@transaction.atomic
def create_docket(user: User | None, public_id: str, title: str = "", proposal: str = "") -> Docket:
    docket = Docket(public_id=public_id, title=title, proposal=proposal)
    _save(docket)
    Codebook.objects.create(docket=docket)
    for kind, codes in BUILT_IN.items():
        codebook = docket.codebooks.create(kind=kind, sample_percent=0, outline_revision=1)
        Issue.objects.bulk_create(
            Issue(codebook=codebook, code=code, name=name, definition=definition, position=at)
            for at, (code, name, definition) in enumerate(codes, 1)
        )
    record("docket.create", user, docket.pk)
    return docket


@transaction.atomic
def describe_docket(user: User | None, docket: Docket, **values: str) -> None:
    """Set the title, the proposal's summary, or both."""
    if changed := [name for name, value in values.items() if getattr(docket, name) != value]:
        for name in changed:
            setattr(docket, name, values[name])
        _save(docket, changed)
        record("docket.describe", user, docket.pk, fields=changed)
        if "proposal" in changed and docket.analysis_basis:
            enqueue(Job.Kind.TEXTS, docket.pk, docket.pk)


@transaction.atomic
def delete_docket(user: User, docket: Docket, confirmation: str) -> None:
    """Hides it and frees its ID. jobs/delete.py removes what it holds."""
    if confirmation != docket.public_id:
        raise InputError(f"To delete the docket, confirm with its ID, {docket.public_id}.")
    lock_docket(docket)
    # No docket ID has a slash, and no address can.
    freed = f"deleted/{docket.pk}/{docket.public_id}"[:64]
    Docket.objects.filter(pk=docket.pk).update(public_id=freed, deleted_at=timezone.now())
    docket.memberships.all().delete()
    cancel_jobs(docket)
    enqueue(Job.Kind.DELETE, docket.pk, docket.pk)
    record("docket.delete", user, None, id=docket.public_id, title=docket.title)


def cancel_jobs(docket: Docket) -> None:
    """A running import stops at its next chunk. Other running jobs are short, and may end."""
    stoppable = Q(state=Job.State.PENDING) | Q(state=Job.State.RUNNING, kind=Job.Kind.IMPORT)
    jobs = docket.jobs.filter(stoppable).exclude(kind=Job.Kind.DELETE)
    jobs.update(state=Job.State.DONE, finished_at=timezone.now())
