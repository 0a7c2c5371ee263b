"""Asking for background work."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from annotator.actions.audit import record
from annotator.actions.incidents import hold
from annotator.errors import ConflictError
from annotator.models import Docket, Incident, Job, User
from annotator.models.dockets import DeletedError
from annotator.models.jobs import Lane

logger = logging.getLogger(__name__)

# A docket's long work is dealt out among this many chains of jobs, so that workers can share it.
STRANDS = 8
# These change a docket's text, and so take turns.
WRITERS = (Job.Kind.IMPORT, Job.Kind.REDACT, Job.Kind.DELETE)


def enqueue(
    kind: Job.Kind, docket_id: int, subject: int, delay: float = 0, **fields: int | str
) -> Job:
    """Requests for work that is already waiting become one job, due at the earliest of them."""
    due_at = timezone.now() + timedelta(seconds=delay)
    with transaction.atomic():
        # The lock keeps a worker from starting the job before the caller's changes are committed.
        job, created = Job.objects.select_for_update().get_or_create(
            kind=kind,
            subject=subject,
            state=Job.State.PENDING,
            defaults={
                "docket_id": docket_id,
                "lane": Job.LANES.get(kind, Lane.BULK),
                "lock": f"import:{docket_id}" if kind in WRITERS else f"{kind}:{subject}",
                "due_at": due_at,
                **fields,
            },
        )
        if created and kind != Job.Kind.DELETE and not Docket.objects.filter(pk=docket_id).exists():
            raise DeletedError
        sooner = due_at < job.due_at
        if sooner:
            Job.objects.filter(pk=job.pk).update(due_at=due_at)
        if (created or sooner) and not delay:
            transaction.on_commit(lambda: deliver(job))
    return job


def enqueue_strands(kind: Job.Kind, docket: Docket) -> None:
    for strand in range(STRANDS):
        enqueue(kind, docket.pk, docket.id_of(strand))


def text_changed(docket: Docket) -> None:
    """Ask for all that is made from the docket's text."""
    for kind in (Job.Kind.EMBED, Job.Kind.READING, Job.Kind.SKETCH, Job.Kind.TEXTS):
        enqueue(kind, docket.pk, docket.pk)
    if docket.concerns.exists():
        # A late comment reopens what it touches, whether or not anyone is looking.
        enqueue(Job.Kind.SUGGEST, docket.pk, docket.pk)


@transaction.atomic
def retry_job(user: User, job: Job) -> None:
    """One more attempt, in the same row, since an import is tied to its job."""
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    try:
        revived = failed.update(
            state=Job.State.PENDING,
            error="",
            due_at=timezone.now(),
            delivered_at=None,
            finished_at=None,
        )
    except IntegrityError as error:
        raise ConflictError("The same work is already waiting.") from error
    if revived:
        record("job.retry", user, job.docket_id, kind=job.kind)
        transaction.on_commit(lambda: deliver(job))


def deliver(job: Job) -> None:
    """Tell Celery's workers. Built-in workers find the row by themselves."""
    if not settings.REDIS_URL:
        return
    from kombu.exceptions import OperationalError

    from annotator.site.celery import TASK, app

    try:
        app.send_task(TASK, [job.pk], queue=job.lane)
    except OperationalError as error:
        logger.warning("Redis is out of reach (%s). The job stays in the database.", error)
        hold(Incident.Kind.REDIS)
