"""Worker processes: one lane each, fed by Celery when there is Redis and by polling otherwise."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NoReturn

from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.utils import timezone

from annotator.actions.jobs import deliver
from annotator.formats import children
from annotator.jobs.runner import due_jobs, handler, recover_abandoned, run_job
from annotator.models import Job, Worker
from annotator.models.jobs import Lane

logger = logging.getLogger(__name__)

POLL_SECONDS = {
    Lane.ROUNDS: 0.05,
    Lane.PROMPT: 0.2,
    Lane.BULK: 0.25,
    Lane.IMPORTS: 0.25,
    Lane.EMBEDDING: 1.0,
}
# Analysts wait for the web server and for rounds, so the other lanes give way.
NICENESS = {Lane.ROUNDS: 2, Lane.PROMPT: 4, Lane.BULK: 8, Lane.IMPORTS: 8, Lane.EMBEDDING: 19}
WATCH_SECONDS = 2
REDELIVER_AFTER = timedelta(seconds=10)


def work(lane: Lane) -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS[lane])
    threading.Thread(
        target=_repeat, args=(lambda: _watch(lane), WATCH_SECONDS), daemon=True
    ).start()
    if lane == Lane.ROUNDS:
        handler(Job.Kind.ROUND)  # Loads scikit-learn before the first analyst waits for it.
    if settings.REDIS_URL:
        _consume(lane)
    else:
        _repeat(lambda: _drain(lane), POLL_SECONDS[lane])


def _drain(lane: Lane) -> None:
    while (job := due_jobs().filter(lane=lane).first()) and run_job(job.pk):
        pass


def _consume(lane: Lane) -> None:
    from annotator.site.celery import TASK, app

    def run(job_id: int) -> None:
        close_old_connections()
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


def _watch(lane: Lane) -> None:
    """Show that the lane is served, and pick up what a dead worker or broker dropped."""
    now = timezone.now()
    Worker.objects.update_or_create(lane=lane, defaults={"seen_at": now})
    recover_abandoned()
    if settings.REDIS_URL:
        for job in due_jobs().filter(lane=lane).exclude(delivered_at__gt=now - REDELIVER_AFTER):
            Job.objects.filter(pk=job.pk).update(delivered_at=now)
            deliver(job)


def _repeat(step: Callable[[], None], seconds: float) -> NoReturn:
    while True:
        try:
            step()
        except Error as error:
            logger.warning("The database is out of reach (%s). Trying again.", error)
            connection.close()
            time.sleep(WATCH_SECONDS)
        time.sleep(seconds)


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


@contextmanager
def supervised_workers() -> Iterator[None]:
    """Keep one worker process alive in each lane."""
    stop = threading.Event()

    def supervise(lane: Lane) -> None:
        command = [*children.command("annotator"), "worker", f"--lane={lane}", "--supervised"]
        while not stop.is_set():
            # In a group of its own, a worker gets Ctrl-C from us and not from the terminal.
            with subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0) as child:
                while child.poll() is None and not stop.wait(0.5):
                    pass
            if not stop.wait(1):
                logger.warning("The %s worker stopped. Starting another.", lane)

    threads = [threading.Thread(target=supervise, args=(lane,)) for lane in Lane]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
