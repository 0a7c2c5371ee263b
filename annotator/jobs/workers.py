"""Worker processes: one lane each, fed by Celery when there is Redis and by polling otherwise."""

import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.utils import timezone

from annotator.actions.incidents import hold_outage
from annotator.actions.jobs import deliver
from annotator.jobs.lookout import look_out
from annotator.jobs.runner import SILENCE, due_jobs, handler, recover_abandoned, run_job
from annotator.models import Job, Worker
from annotator.models.jobs import Lane
from annotator.selectors.installation import outage_since
from annotator.site.outages import outage_of

logger = logging.getLogger(__name__)

WORKERS_PER_LANE = 2
# For the language models, in each worker.
THREADS = min(max((os.cpu_count() or 1) // WORKERS_PER_LANE, 1), 16)
# Analysts wait for the web server and for rounds, so the other lanes give way.
NICENESS = {Lane.ROUNDS: 2, Lane.PROMPT: 4, Lane.BULK: 4, Lane.IMPORTS: 6, Lane.EMBEDDING: 12}
# Not on SQLite, where a worker that is starved while it holds the lock holds up every answer.
FURTHER_NICENESS = 8
POLL_SECONDS, ROUND_POLL_SECONDS = 0.25, 0.05
WATCH_SECONDS = settings.SILENCE_SECONDS / 7.5
REDELIVER_AFTER = SILENCE * 2 / 3


def work(lane: Lane) -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS[lane] + FURTHER_NICENESS * (connection.vendor != "sqlite"))
    if lane == Lane.ROUNDS:
        handler(Job.Kind.ROUND)  # Loads scikit-learn before the first analyst waits for it.
    if settings.REDIS_URL:
        _consume(lane)
    else:
        repeat(lambda: _drain(lane), ROUND_POLL_SECONDS if lane == Lane.ROUNDS else POLL_SECONDS)


def _drain(lane: Lane) -> None:
    while job := due_jobs().filter(lane=lane).first():
        # Another worker may have been quicker.
        if not run_job(job.pk):
            time.sleep(ROUND_POLL_SECONDS)


def _consume(lane: Lane) -> None:
    from annotator.site.celery import TASK, app

    def run(job_id: int) -> None:
        close_old_connections()
        # A job that could not be claimed is delivered again.
        with _outlasting_the_database():
            run_job(job_id)

    app.task(name=TASK)(run)
    app.Worker(
        hostname=f"{lane}-{os.getpid()}@{socket.gethostname()}",
        queues=[lane.value],
        pool_cls="solo",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def watch_in_background(*lanes: Lane) -> None:
    """A web server that has no workers of its own watches with no lanes."""
    watching = threading.Thread(target=repeat, args=(partial(_watch, lanes), WATCH_SECONDS))
    watching.daemon = True
    watching.start()


def _watch(lanes: Sequence[Lane]) -> None:
    """Show that the lanes are served, and pick up what a dead worker or broker dropped."""
    look_out()
    now = timezone.now()
    Worker.objects.bulk_create(
        [Worker(lane=lane, seen_at=now) for lane in lanes],
        update_conflicts=True,
        unique_fields=["lane"],
        update_fields=["seen_at"],
    )
    # Heartbeats stop in an outage too, so workers get time to show that they outlived it.
    if not outage_since(now - SILENCE):
        recover_abandoned()
    if settings.REDIS_URL:
        waiting = due_jobs().filter(lane__in=lanes)
        for job in waiting.exclude(delivered_at__gt=now - REDELIVER_AFTER):
            Job.objects.filter(pk=job.pk).update(delivered_at=now)
            deliver(job)


def repeat(step: Callable[[], None], seconds: float, stop: threading.Event | None = None) -> None:
    stop = stop or threading.Event()
    while not stop.is_set():
        with _outlasting_the_database():
            step()
        stop.wait(seconds)


@contextmanager
def _outlasting_the_database() -> Iterator[None]:
    try:
        yield
    except Error as error:
        logger.warning("The database cannot be used (%s). Trying again.", str(error).strip())
        if outage := outage_of(error):
            hold_outage(outage)
        connection.close()
        time.sleep(WATCH_SECONDS)


def exit_on_terminate() -> None:
    """Unwind on SIGTERM as on Ctrl-C, so that a running job is handed back at once."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


def exit_with_parent() -> None:
    """The supervisor holds our standard input open, so it closes even if that is killed."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(3)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
