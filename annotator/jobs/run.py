from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from annotator.models import Job

Watcher = Callable[[Job], None]


class TakenOverError(Exception):
    """This worker was given up for dead, and another has its job."""


@dataclass
class Run:
    """One attempt at a job."""

    job: Job
    watcher: Watcher | None = None

    @property
    def claim(self) -> QuerySet[Job]:
        job = self.job
        return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)

    def report(self, step: str, done: int = 0, total: int = 0) -> None:
        """Show progress. Inside a transaction, it also proves that the job is still ours."""
        if not self.claim.update(step=step, done=done, total=total, heartbeat_at=timezone.now()):
            raise TakenOverError
        self.job.step, self.job.done, self.job.total = step, done, total
        if self.watcher:
            self.watcher(self.job)
