"""Who has done what in a docket, and what is left."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from annotator.access import ABILITIES, Can
from annotator.models import Codebook, Docket, Judgement, Query, Reading, User
from annotator.selectors.first_answers import effective_judgements
from annotator.selectors.reading import assignments_of, unread_tasks

# A longer gap between two answers is a break, and not part of the pace.
BREAK = timedelta(minutes=5)
# A shorter one is no person's: a script sent them, or a browser that had been offline.
BURST = timedelta(seconds=0.5)
ENOUGH_FOR_PACE = 5
RECENT = timedelta(days=7)


@dataclass(frozen=True)
class Person:
    user: User
    # When they gave each answer on the labelling screen, in order.
    times: list[datetime]
    other_labels: int
    read: int
    to_read: int
    to_calibrate: int

    @property
    def recent(self) -> int:
        since = timezone.now() - RECENT
        return sum(at > since for at in self.times)

    @property
    def per_hour(self) -> int | None:
        working = [b - a for a, b in pairwise(self.times) if b - a <= BREAK]
        gaps = [gap for gap in working if gap >= BURST]
        if len(gaps) < max(ENOUGH_FOR_PACE, len(working) / 2):
            return None
        return round(len(gaps) * timedelta(hours=1) / sum(gaps, timedelta()))


class Backlog(NamedTuple):
    """Sentences that wait for a repeat answer."""

    second_opinions: int
    calibration: int


def labellers(docket: Docket, *, without: Can | None = None) -> QuerySet[User]:
    roles = [role for role, can in ABILITIES.items() if Can.LABEL in can and without not in can]
    here = Q(memberships__docket=docket) | Q(memberships__docket=None)
    return User.objects.filter(here, memberships__role__in=roles, is_active=True).distinct()


def _live(codebook: Codebook, purpose: Query.Purpose) -> QuerySet[Query]:
    return Query.objects.filter(codebook=codebook, purpose=purpose, state__in=Query.LIVE)


def calibration_seats(codebook: Codebook) -> QuerySet[Query]:
    return _live(codebook, Query.Purpose.CALIBRATION)


def backlog(codebook: Codebook) -> Backlog:
    calibration = calibration_seats(codebook).values("wording").distinct()
    return Backlog(_live(codebook, Query.Purpose.SECOND).count(), calibration.count())


def _count_by(field: str, rows: QuerySet[Any]) -> dict[int, int]:
    return dict(rows.order_by().values_list(field).annotate(Count("pk")))


def people_of(codebook: Codebook) -> list[Person]:
    """Everyone who can label, and everyone who has, even if they have since left."""
    docket, given = codebook.docket, effective_judgements(codebook)
    asked = Q(query__isnull=False, supersedes=None)
    times = defaultdict(list)
    for user, at in given.filter(asked).order_by("created_at").values_list("user", "created_at"):
        times[user].append(at)
    others = _count_by("user", given.exclude(asked).exclude(purpose=Judgement.Purpose.IMPORT))
    read = _count_by("user", Reading.objects.filter(docket=docket))
    to_read = _count_by(
        "user", assignments_of(docket).filter(comment__in=unread_tasks(docket).values("comment"))
    )
    owed = _count_by("user", calibration_seats(codebook))
    users = User.objects.filter(Q(pk__in=labellers(docket)) | Q(pk__in={*times, *others, *read}))
    return [
        Person(user, times[user.pk], *(n.get(user.pk, 0) for n in (others, read, to_read, owed)))
        for user in sorted(users, key=lambda user: user.username.casefold())
    ]
