import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from annotator.jobs.workers import exit_on_terminate, exit_with_parent, supervised_workers, work
from annotator.management.base import DocketsiftCommand
from annotator.models.jobs import Lane


class Command(DocketsiftCommand):
    help = "Run background jobs: through Celery when REDIS_URL is set, else from the database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--lane", choices=Lane.values, help="default: one process for each")
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, lane: str | None, supervised: bool, **options: Any) -> None:
        exit_on_terminate()
        if supervised:
            exit_with_parent()
        if lane:
            work(Lane(lane))
            return
        with supervised_workers():
            self.stdout.write(f"Working in these lanes: {', '.join(Lane.values)}.")
            self.stdout.flush()
            threading.Event().wait()
