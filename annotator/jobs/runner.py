"""Claim a job, keep its heartbeat, finish it. Every kind of worker comes through here."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import Error, IntegrityError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from annotator.actions.incidents import hold_outage, report, write_held
from annotator.actions.jobs import deliver
from annotator.errors import InputError
from annotator.jobs.run import Run, TakenOverError, Watcher
from annotator.models import Incident, Job
from annotator.site.outages import Outage, outage_of

logger = logging.getLogger(__name__)

# By name, so that only the process that runs a job loads scikit-learn for it.
HANDLERS = {
    Job.Kind.IMPORT: "annotator.jobs.ingest.run_import",
    Job.Kind.REDACT: "annotator.jobs.redact.run_redaction",
    Job.Kind.DELETE: "annotator.jobs.delete.run_deletion",
    Job.Kind.EMBED: "annotator.jobs.embed.run_embedding",
    Job.Kind.ROUND: "annotator.jobs.rounds.run_round",
    Job.Kind.PREDICT: "annotator.jobs.predict.run_prediction",
    Job.Kind.ASSESS: "annotator.jobs.assess.run_assessment",
    Job.Kind.DISCOVER: "annotator.jobs.discover.run_discovery",
    Job.Kind.SKETCH: "annotator.jobs.discover.run_sketching",
    Job.Kind.READING: "annotator.jobs.reading.run_reading_plan",
    Job.Kind.TEXTS: "annotator.jobs.texts.run_texts",
    Job.Kind.ANALYSE: "annotator.jobs.analyse.run_analysis",
    Job.Kind.TREE: "annotator.jobs.analyse.run_tree",
    Job.Kind.TEACH: "annotator.jobs.claim_lessons.run_teaching",
    Job.Kind.GATHER: "annotator.jobs.claims.run_gathering",
    Job.Kind.OPINIONS: "annotator.jobs.opinion_sums.run_summing",
    Job.Kind.FRAMES: "annotator.jobs.frames.run_merging",
    Job.Kind.SUGGEST: "annotator.jobs.suggest.run_suggesting",
}
SILENCE = timedelta(seconds=settings.SILENCE_SECONDS)
HEARTBEAT_SECONDS = settings.SILENCE_SECONDS / 7.5
MAX_ATTEMPTS = 5

State = Job.State


def handler(kind: str) -> Callable[[Run], None]:
    found: Callable[[Run], None] = import_string(HANDLERS[Job.Kind(kind)])
    return found


def due_jobs() -> QuerySet[Job]:
    busy = Job.objects.filter(state=State.RUNNING).values("lock")
    waiting = Job.objects.filter(state=State.PENDING, due_at__lte=timezone.now())
    return waiting.exclude(lock__in=busy).order_by("due_at", "pk")


def run_job(job_id: int, watcher: Watcher | None = None, *, patient: bool = True) -> bool:
    """False if the job is done, taken, or must wait for another with its lock.

    An outage puts the job back. A patient caller waits until it can; any other gets the error.
    """
    job = _claim(job_id)
    if job is None:
        return False
    run = Run(job, watcher)
    try:
        _attempt(run)
    except Exception as error:
        if not (outage := outage_of(error)):
            raise
        logger.warning("Job %s (%s) must wait. %s", job.pk, job.kind, outage.value)
        _wait_out(run, outage, patient)
        if not patient:
            raise
    except BaseException:
        with suppress(Error):
            _hand_back(run, "The worker was stopped.")
        raise
    if following := due_jobs().filter(lock=job.lock).first():
        deliver(following)
    return True


def _attempt(run: Run) -> None:
    job = run.job
    try:
        with _heartbeat(run):
            handler(job.kind)(run)
        _finish(run.claim, State.DONE)
    except TakenOverError:
        logger.warning("Job %s was taken over by another worker.", job.pk)
    except Exception as error:
        if outage_of(error):
            raise
        if isinstance(error, InputError):
            _finish(run.claim, State.FAILED, str(error))
            return
        logger.exception("Job %s (%s) failed.", job.pk, job.kind)
        if isinstance(error, Error):
            connection.close_if_unusable_or_obsolete()
        _retry(run, f"{type(error).__name__}: {error}"[:1000], delay=2**job.attempts)


def _wait_out(run: Run, outage: Outage, patient: bool) -> None:
    while True:
        hold_outage(outage)
        try:
            _hand_back(run, outage.value, SILENCE.total_seconds())
            write_held()
            return
        except Error as error:
            if not (patient and outage_of(error)):
                raise
            connection.close()
            time.sleep(HEARTBEAT_SECONDS)


def run_here(job: Job, watcher: Watcher | None = None) -> Job:
    """See a job through with no worker running, or beside workers that may take it first."""
    while not job.finished:
        recover_abandoned()
        earliest = Job.objects.filter(lock=job.lock, state=State.PENDING, pk__lte=job.pk)
        following = earliest.order_by("pk").first()
        ran = following and run_job(following.pk, watcher, patient=False)
        job.refresh_from_db()
        if not ran:
            if watcher:
                watcher(job)
            time.sleep(0.1)
    return job


def recover_abandoned() -> None:
    cutoff = timezone.now() - SILENCE
    silent = Job.objects.filter(state=State.RUNNING, heartbeat_at__lt=cutoff)
    for pk in silent.values_list("pk", flat=True):
        with transaction.atomic():
            # A row that is locked belongs to a worker in a long transaction, not to a dead one.
            job = silent.select_for_update(skip_locked=True).filter(pk=pk).first()
            resumed = job and _retry(Run(job), "The worker stopped responding.")
        if job and resumed:
            report(Incident.Kind.WORKER, job.title)


def _claim(job_id: int) -> Job | None:
    try:
        with transaction.atomic():
            claimed = Job.objects.filter(pk=job_id, state=State.PENDING).update(
                state=State.RUNNING,
                attempts=F("attempts") + 1,
                heartbeat_at=timezone.now(),
                worker=f"{socket.gethostname()}:{os.getpid()}",
            )
            return Job.objects.get(pk=job_id) if claimed else None
    except IntegrityError:
        return None


def _finish(claim: QuerySet[Job], state: Job.State, error: str = "") -> None:
    claim.update(state=state, error=error, finished_at=timezone.now())


def _retry(run: Run, error: str, delay: float = 0) -> bool:
    """Whether the work will be tried again."""
    if run.job.attempts < MAX_ATTEMPTS:
        return _requeue(run, error, delay, run.job.attempts)
    _finish(run.claim, State.FAILED, error)
    return False


def _hand_back(run: Run, reason: str, delay: float = 0) -> None:
    """The job was not at fault, so the attempt does not count."""
    _requeue(run, reason, delay, run.job.attempts - 1)


def _requeue(run: Run, error: str, delay: float, attempts: int) -> bool:
    due_at = timezone.now() + timedelta(seconds=delay)
    try:
        with transaction.atomic():
            return bool(
                run.claim.update(
                    state=State.PENDING,
                    error=error,
                    due_at=due_at,
                    delivered_at=None,
                    attempts=attempts,
                )
            )
    except IntegrityError:
        # The same work is already waiting, and that job is the retry.
        _finish(run.claim, State.FAILED, error)
        return True


@contextmanager
def _heartbeat(run: Run) -> Iterator[None]:
    stop = threading.Event()

    def beat() -> None:
        while not stop.wait(HEARTBEAT_SECONDS):
            with suppress(Error):
                run.claim.update(heartbeat_at=timezone.now())
            connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
