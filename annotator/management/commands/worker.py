import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from annotator.errors import InputError
from annotator.jobs.supervisor import supervised_workers
from annotator.jobs.workers import exit_on_terminate, exit_with_parent, watch_in_background, work
from annotator.management.base import DocketsiftCommand
from annotator.models.jobs import Lane
from annotator.selectors.status import served_lanes


class Command(DocketsiftCommand):
    help = "Run background jobs: through Celery when REDIS_URL is set, else from the database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--lane", choices=Lane.values, help="default: all, each in processes of its own"
        )
        parser.add_argument("--check", action="store_true", help="fail unless every lane is served")
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, lane: str | None, supervised: bool, **options: Any) -> None:
        if options["check"]:
            if idle := set(Lane.values) - set(served_lanes()):
                raise InputError(f"No worker serves: {', '.join(sorted(idle))}.")
            return
        exit_on_terminate()
        if supervised:
            exit_with_parent()
        elif lane:
            watch_in_background(Lane(lane))
        if lane:
            work(Lane(lane))
            return
        with supervised_workers():
            self.stdout.write(f"Working in these lanes: {', '.join(Lane.values)}.")
            self.stdout.flush()
            threading.Event().wait()
