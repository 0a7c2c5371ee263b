from django.core.exceptions import ValidationError
from django.db import transaction

from annotator.actions.audit import record
from annotator.actions.jobs import enqueue
from annotator.errors import InputError
from annotator.models import Codebook, Docket, Issue, Job, User
from annotator.models.codebooks import BUILT_IN


def lock_docket(docket: Docket) -> None:
    """Take turns with the others who change the docket's campaigns or arrays."""
    Docket.objects.select_for_update(no_key=True).only("pk").get(pk=docket.pk)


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
