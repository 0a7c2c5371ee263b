from django.core.exceptions import ValidationError
from django.db import transaction

from annotator.actions.audit import record
from annotator.errors import InputError
from annotator.models import Codebook, Docket, User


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
