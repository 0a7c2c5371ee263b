"""Starts worker processes as their lanes get work, and starts them again if they die."""

import logging
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import connection
from django.db.models import Min
from django.utils import timezone

from annotator.formats import children
from annotator.jobs.runner import due_jobs
from annotator.jobs.workers import WORKERS_PER_LANE, repeat, watch_in_background
from annotator.models import Job
from annotator.models.jobs import Lane

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
# A lane gets another worker when a job has waited this long behind a running one, and loses it
# again after this long with nothing to do.
PATIENCE_SECONDS, IDLE_SECONDS = 3, 60


class _Crew:
    """One lane's processes on this machine."""

    def __init__(self, lane: Lane) -> None:
        self.lane, self.workers = lane, list[subprocess.Popen[bytes]]()
        self.changed = self.worked = -float(IDLE_SECONDS)

    def adjust(self, waiting_since: datetime | None, running: bool) -> None:
        now = time.monotonic()
        for worker in [worker for worker in self.workers if worker.poll() is not None]:
            logger.warning("A worker in the %s lane stopped.", self.lane)
            self._dismiss(worker)
            self.changed = now
        if waiting_since or running:
            self.worked = now
        waited = (timezone.now() - waiting_since).total_seconds() if waiting_since else 0
        if not self.workers:
            # Analysts wait for rounds, so that worker has its libraries loaded beforehand.
            if (waiting_since or self.lane == Lane.ROUNDS) and now - self.changed > 1:
                self._hire()
        elif running and min(waited, now - self.changed) > PATIENCE_SECONDS:
            if len(self.workers) < WORKERS_PER_LANE:
                self._hire()
        elif len(self.workers) > 1 and now - self.worked > IDLE_SECONDS:
            self._dismiss(self.workers[-1])

    def _hire(self) -> None:
        command = [*children.command("annotator"), "worker", f"--lane={self.lane}", "--supervised"]
        # In a group of its own, a worker gets Ctrl-C from us and not from the terminal.
        self.workers.append(subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0))
        self.changed = time.monotonic()

    def _dismiss(self, worker: subprocess.Popen[bytes]) -> None:
        self.workers.remove(worker)
        worker.communicate()


@contextmanager
def supervised_workers() -> Iterator[None]:
    crews, stop = [_Crew(lane) for lane in Lane], threading.Event()

    def look() -> None:
        waiting = dict(due_jobs().order_by().values_list("lane").annotate(Min("due_at")))
        running = set(Job.objects.filter(state=Job.State.RUNNING).values_list("lane", flat=True))
        for crew in crews:
            crew.adjust(waiting.get(crew.lane), crew.lane in running)

    def supervise() -> None:
        repeat(look, LOOK_SECONDS, stop)
        connection.close()

    watch_in_background(*Lane)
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
