"""How far a docket has come, and whether anything is stuck."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Max, QuerySet
from django.utils import timezone

from annotator.models import Codebook, Docket, Job, Label, Round, Worker
from annotator.selectors.attachments import waiting_attachments
from annotator.selectors.concordance import concordance_of
from annotator.selectors.texts import askable

SILENCE = timedelta(seconds=20)


@dataclass(frozen=True)
class Status:
    comments: int
    by_status: dict[str, int]
    sentences: int
    distinct: int
    waiting_attachments: int
    issues: int
    labelled: int
    latest_round: Round | None
    importing: Job | None
    embedding: Job | None
    failures: list[Job]
    worker_missing: bool

    @property
    def busy(self) -> bool:
        return bool(self.importing or self.embedding)


def with_counts(dockets: QuerySet[Docket]) -> QuerySet[Docket]:
    return dockets.annotate(comments=Count("comment"))


def labelled_count(codebook: Codebook) -> int:
    return Label.objects.filter(codebook=codebook).values("wording").distinct().count()


def served_lanes() -> list[str]:
    alive = Worker.objects.filter(seen_at__gt=timezone.now() - SILENCE)
    return list(alive.values_list("lane", flat=True))


def worker_missing(docket: Docket) -> bool:
    """Whether work has waited for some time in a lane that no worker serves."""
    since = timezone.now() - SILENCE
    waiting = docket.jobs.filter(state=Job.State.PENDING, due_at__lt=since) | docket.jobs.filter(
        state=Job.State.RUNNING, heartbeat_at__lt=since
    )
    return waiting.exclude(lane__in=served_lanes()).exists()


def status_of(codebook: Codebook) -> Status:
    docket = codebook.docket
    concordance = concordance_of(docket)
    by_status = dict(docket.comment_set.values_list("status").annotate(Count("pk")))
    active = docket.jobs.filter(state__in=[Job.State.PENDING, Job.State.RUNNING]).order_by("pk")
    finished = docket.jobs.filter(finished_at__isnull=False).exclude(kind=Job.Kind.IMPORT)
    latest = finished.values("kind").annotate(latest=Max("pk")).values("latest")
    embedding = active.filter(kind=Job.Kind.EMBED).first()
    return Status(
        comments=sum(by_status.values()),
        by_status=by_status,
        sentences=len(concordance.comments),
        distinct=len(askable(codebook, concordance)),
        waiting_attachments=waiting_attachments(docket).count(),
        issues=codebook.issues.count(),
        labelled=labelled_count(codebook),
        latest_round=codebook.rounds.order_by("number").last(),
        importing=active.filter(kind=Job.Kind.IMPORT).first(),
        embedding=None if docket.encoder_problem else embedding,
        failures=list(docket.jobs.filter(pk__in=latest, state=Job.State.FAILED)),
        worker_missing=worker_missing(docket),
    )
