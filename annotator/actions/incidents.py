"""Recording what broke. What cannot be written at the time is held until it can."""

import threading
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import Error, transaction
from django.utils import timezone

from annotator.models import Incident
from annotator.site.outages import Outage

# Like incidents with less than this between them are one.
GAP = timedelta(minutes=1)
KEPT = timedelta(days=90)

_held: dict[tuple[Incident.Kind, str], tuple[datetime, datetime]] = {}
_lock = threading.Lock()


def hold(kind: Incident.Kind, subject: str = "") -> None:
    """Remember it, without touching the database."""
    now = timezone.now()
    with _lock:
        _held[kind, subject] = (_held.get((kind, subject), (now,))[0], now)


def hold_outage(outage: Outage) -> None:
    hold(Incident.Kind[outage.name])


def report(kind: Incident.Kind, subject: str = "") -> None:
    hold(kind, subject)
    with suppress(Error):
        write_held()


def write_held() -> None:
    with _lock:
        held = dict(_held)
    for key, times in held.items():
        _write(*key, *times)
        with _lock:
            if _held.get(key) == times:
                del _held[key]


@transaction.atomic
def _write(kind: Incident.Kind, subject: str, began: datetime, last: datetime) -> None:
    """Every process sees an outage, so each joins its account to the others'."""
    same = Incident.objects.filter(kind=kind, subject=subject, last_at__gte=began - GAP)
    rows = list(same.select_for_update().order_by("pk"))
    incident = rows[0] if rows else Incident(kind=kind, subject=subject)
    incident.began_at = min([began, *(row.began_at for row in rows)])
    incident.last_at = max([last, *(row.last_at for row in rows)])
    incident.save()
    Incident.objects.filter(pk__in=[row.pk for row in rows[1:]]).delete()
    Incident.objects.filter(last_at__lt=last - KEPT).delete()
