"""How far a docket has come, and whether anything is stuck."""

from dataclasses import dataclass
from datetime import timedelta
from operator import attrgetter

from django.db.models import BigIntegerField, Count, F, Max, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from annotator.models import Codebook, Comment, Docket, Job, Label, Round, Worker
from annotator.models.dockets import LAST_ROW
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
    predicting: bool
    failures: list[Job]
    worker_missing: bool

    @property
    def busy(self) -> bool:
        return bool(self.importing or self.embedding)


def with_counts(dockets: QuerySet[Docket]) -> QuerySet[Docket]:
    last = Comment.objects.filter(docket=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    return dockets.annotate(
        comments=Coalesce(
            Subquery(last) - F("pk") * (LAST_ROW + 1) + 1, 0, output_field=BigIntegerField()
        )
    )


def statuses_of(docket: Docket) -> dict[str, int]:
    """Only the rare ones are counted row by row."""
    rare = [status for status in Comment.Status if status != Comment.Status.IMPORTED]
    counts = dict(
        docket.comment_set.filter(status__in=rare).values_list("status").annotate(Count("pk"))
    )
    usual = docket.comment_count() - sum(counts.values())
    return {Comment.Status.IMPORTED.value: usual, **counts} if usual else counts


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
    by_status = statuses_of(docket)
    active = docket.jobs.filter(state__in=[Job.State.PENDING, Job.State.RUNNING]).order_by("pk")
    jobs = list(active.filter(kind__in=[Job.Kind.IMPORT, Job.Kind.EMBED, Job.Kind.PREDICT]))
    finished = docket.jobs.filter(finished_at__isnull=False).exclude(kind=Job.Kind.IMPORT)
    latest = finished.values("kind").annotate(latest=Max("pk")).values("latest")
    # Of an embedding's strands, the one that began last knows how far it has come.
    embedding = max(
        (j for j in jobs if j.kind == Job.Kind.EMBED), key=attrgetter("done"), default=None
    )
    running = (job for job in jobs if job.state == Job.State.RUNNING and job.subject == codebook.pk)
    return Status(
        comments=sum(by_status.values()),
        by_status=by_status,
        sentences=len(concordance.comments),
        distinct=len(askable(codebook, concordance)),
        waiting_attachments=waiting_attachments(docket).count(),
        issues=codebook.issues.count(),
        labelled=labelled_count(codebook),
        latest_round=codebook.rounds.order_by("number").last(),
        importing=next((job for job in jobs if job.kind == Job.Kind.IMPORT), None),
        predicting=any(job.kind == Job.Kind.PREDICT for job in running),
        embedding=None if docket.encoder_problem else embedding,
        failures=list(docket.jobs.filter(pk__in=latest, state=Job.State.FAILED)),
        worker_missing=worker_missing(docket),
    )
