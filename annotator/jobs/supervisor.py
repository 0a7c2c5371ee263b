"""Starts worker processes as their lanes get work, and starts them again if they die."""

import logging
import os
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from annotator.formats import children
from annotator.jobs.runner import SILENCE, due_jobs
from annotator.jobs.tidy import tidy
from annotator.jobs.workers import THREADS, WORKERS_PER_LANE, repeat, watch_in_background
from annotator.models import Job
from annotator.models.jobs import Lane

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
# A lane gets another worker when a job has waited this long behind a running one, and loses it
# again after this long with nothing to do.
PATIENCE, IDLE_SECONDS = timedelta(seconds=3), 60
TIDY_SECONDS = 600
# Left alone, each process would start a thread for every core, and they would all spin.
MATH_THREADS = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), str(THREADS))


class _Crew:
    """One lane's processes on this machine."""

    def __init__(self, lane: Lane) -> None:
        self.lane, self.workers = lane, list[subprocess.Popen[bytes]]()
        self.changed = self.worked = -float(IDLE_SECONDS)

    def adjust(self, due: list[Job], running: list[Job]) -> None:
        now = time.monotonic()
        for worker in [worker for worker in self.workers if worker.poll() is not None]:
            logger.warning("A worker in the %s lane stopped.", self.lane)
            self._dismiss(worker)
            self.changed = now
        if due or running:
            self.worked = now
        if not self.workers:
            # Analysts wait for rounds, so that worker has its libraries loaded beforehand.
            if (due or self.lane == Lane.ROUNDS) and now - self.changed > 1:
                self._hire()
        elif len(self.workers) < WORKERS_PER_LANE:
            if now - self.changed > PATIENCE.seconds and self._held_up(due, running):
                self._hire()
        elif now - self.worked > IDLE_SECONDS:
            self._dismiss(self.workers[-1])

    def _held_up(self, due: list[Job], running: list[Job]) -> bool:
        """A docket's jobs wait for one another, since cores are few; its strands do not."""
        busy = {job.docket_id for job in running}
        late = [job for job in due if job.due_at < timezone.now() - PATIENCE]
        shared = self.lane == Lane.EMBEDDING
        if not busy:
            # With nothing running for so long, the worker must be hanging.
            return any(job.due_at < timezone.now() - SILENCE for job in due)
        return any(shared or job.docket_id not in busy for job in late)

    def _hire(self) -> None:
        command = [*children.command("annotator"), "worker", f"--lane={self.lane}", "--supervised"]
        # In a group of its own, a worker gets Ctrl-C from us and not from the terminal.
        self.workers.append(
            subprocess.Popen(
                command, stdin=subprocess.PIPE, process_group=0, env={**MATH_THREADS, **os.environ}
            )
        )
        self.changed = time.monotonic()

    def _dismiss(self, worker: subprocess.Popen[bytes]) -> None:
        self.workers.remove(worker)
        worker.communicate()


@contextmanager
def supervised_workers() -> Iterator[None]:
    crews, stop = [_Crew(lane) for lane in Lane], threading.Event()

    def look() -> None:
        due, running = list(due_jobs()), list(Job.objects.filter(state=Job.State.RUNNING))
        for crew in crews:
            crew.adjust(
                *([job for job in jobs if job.lane == crew.lane] for jobs in (due, running))
            )

    def supervise() -> None:
        repeat(look, LOOK_SECONDS, stop)
        connection.close()

    def keep_tidy() -> None:
        # Not at once, when the first page is awaited.
        stop.wait(IDLE_SECONDS)
        repeat(tidy, TIDY_SECONDS, stop)

    watch_in_background(*Lane)
    threading.Thread(target=keep_tidy, daemon=True).start()
    thread = threading.Thread(target=supervise)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
        workers = [worker for crew in crews for worker in crew.workers]
        # All at once, since each may take a moment to hand its job back.
        for worker in workers:
            assert worker.stdin
            worker.stdin.close()
        for worker in workers:
            worker.wait()
