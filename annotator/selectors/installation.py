"""How the whole installation is doing, and what has broken in it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.models import Incident, Job
from annotator.models.jobs import Lane
from annotator.selectors.status import served_lanes
from annotator.site.outages import FULL_BYTES, free_bytes

SHOWN = 50
LOW_BYTES = 2**30

Kind = Incident.Kind
STORIES = {
    Kind.WORKER: "A worker died or stopped responding. Its job was put back to be resumed: {}.",
    Kind.SERVER: "The web server did not stop cleanly, and was started again. "
    "Every answer that it had acknowledged was kept.",
    Kind.DATABASE: "The database was out of reach, and is back. "
    "Browsers kept their answers to send again, and jobs waited.",
    Kind.REDIS: "Redis was out of reach, and is back. Jobs waited in the database.",
    Kind.DISK: "The disk was full. Browsers kept their answers to send again, and jobs waited.",
    Kind.FEATURES: "A feature file of {} was damaged. It was discarded, to be made again.",
}
UNDER_WAY = {
    Kind.REDIS: "Redis is out of reach. Answers are saved, and jobs wait until it is back.",
    Kind.DISK: "The disk is full. Work that needs room resumes when some is freed.",
}


@dataclass(frozen=True)
class LaneState:
    name: str
    served: bool
    running: int
    waiting: int


@dataclass(frozen=True)
class Event:
    kind: str
    began_at: datetime
    last_at: datetime
    message: str

    @property
    def lasted(self) -> bool:
        return self.last_at - self.began_at >= timedelta(minutes=1)


@dataclass(frozen=True)
class Installation:
    database: str
    redis: bool | None
    free_bytes: int
    lanes: list[LaneState]
    running: list[Job]
    waiting: list[Job]
    failed: list[Job]
    incidents: list[Event]

    @property
    def disk_low(self) -> bool:
        return self.free_bytes < LOW_BYTES


def redis_reachable() -> bool | None:
    """None where the installation has no Redis."""
    if not settings.REDIS_URL:
        return None
    from redis import Redis, RedisError

    try:
        with Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=2
        ) as client:
            return bool(client.ping())
    except RedisError:
        return False


def troubles() -> list[Incident.Kind]:
    """What is wrong at this moment, apart from the database."""
    found = {Kind.REDIS: redis_reachable() is False, Kind.DISK: free_bytes() < FULL_BYTES}
    return [kind for kind, wrong in found.items() if wrong]


def outage_since(moment: datetime) -> bool:
    return Incident.objects.filter(kind__in=[Kind.DATABASE, Kind.DISK], last_at__gt=moment).exists()


def failed_jobs() -> QuerySet[Job]:
    """Those whose work has not been asked for again since."""
    later = Job.objects.filter(
        lock=OuterRef("lock"),
        kind=OuterRef("kind"),
        subject=OuterRef("subject"),
        pk__gt=OuterRef("pk"),
    )
    return Job.objects.filter(~Exists(later), state=Job.State.FAILED)


def installation() -> Installation:
    running, waiting = Q(state=Job.State.RUNNING), Q(state=Job.State.PENDING)
    active = Job.objects.filter(running | waiting).values_list("lane")
    counts = {
        lane: both
        for lane, *both in active.annotate(
            running=Count("pk", filter=running), waiting=Count("pk", filter=waiting)
        )
    }
    served = served_lanes()
    return Installation(
        database=connection.display_name,
        redis=redis_reachable(),
        free_bytes=free_bytes(),
        lanes=[LaneState(lane, lane in served, *counts.get(lane, (0, 0))) for lane in Lane.values],
        running=_first(Job.objects.filter(running).order_by("pk")),
        waiting=_first(Job.objects.filter(waiting).order_by("due_at")),
        failed=_first(failed_jobs().order_by("-finished_at")),
        incidents=_events(),
    )


def _first(jobs: QuerySet[Job]) -> list[Job]:
    return list(jobs.select_related("docket").defer("docket__proposal")[:SHOWN])


def _events() -> list[Event]:
    events, unsettled = [], set(troubles())
    for row in Incident.objects.order_by("-last_at")[:SHOWN]:
        kind = Kind(row.kind)
        story = UNDER_WAY[kind] if kind in unsettled else STORIES[kind].format(row.subject)
        unsettled.discard(kind)
        events.append(Event(kind, row.began_at, row.last_at, story))
    # A full disk may have left no room to record itself.
    now = timezone.now()
    return [Event(kind, now, now, UNDER_WAY[kind]) for kind in sorted(unsettled)] + events
