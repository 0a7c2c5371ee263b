"""What every docketsift command shares."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse
from filelock import FileLock
from tqdm import tqdm

from annotator.actions.people import issue_credential
from annotator.errors import InputError
from annotator.jobs.run import Watcher
from annotator.models import Credential, Docket, Job, User

DEFAULT_PORT = 8000


class DocketsiftCommand(BaseCommand):
    """Migrates the database first, and turns bad input into one line and a non-zero exit."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def create_parser(self, *args: Any, **kwargs: Any) -> CommandParser:
        # So that the parser raises, where it would print its whole usage.
        self._called_from_command_line = False
        return super().create_parser(*args, **kwargs)

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except CommandError as error:
            self.stderr.write(f"{error} (see --help)")
            raise SystemExit(2) from None

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            migrate()
            return super().execute(*args, **options)
        except BrokenPipeError:
            raise SystemExit(1) from None
        except (InputError, OperationalError) as error:
            raise CommandError(" ".join(str(error).split())) from error
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise CommandError(cause) from error
        except KeyboardInterrupt:
            raise SystemExit(130) from None


def migrate() -> None:
    with FileLock(Path(settings.DATA_DIR, "migrate.lock")):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


def interrupt_on_terminate() -> None:
    """So that SIGTERM, like Ctrl-C, clears away what is unfinished and exits non-zero."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def find_docket(public_id: str) -> Docket:
    if docket := Docket.objects.filter(public_id__iexact=public_id).first():
        return docket
    known = ", ".join(Docket.objects.values_list("public_id", flat=True)[:10]) or "none"
    raise InputError(f"There is no docket {public_id}. The dockets here are: {known}.")


def sign_in_link(user: User, origin: str = f"http://127.0.0.1:{DEFAULT_PORT}") -> str:
    path = reverse("sign-in-link", args=[issue_credential(None, user, Credential.Kind.LINK)])
    return f"{settings.PUBLIC_URL or origin}{path}"


@contextmanager
def progress_bar() -> Iterator[Watcher]:
    """Draws on standard error, if that is a terminal."""
    with tqdm(disable=None, leave=False, unit=" rows") as bar:

        def show(job: Job) -> None:
            bar.total = job.total or None
            bar.update(job.done - bar.n)
            bar.set_description(job.step or "Ranking sentences")

        yield show


@contextmanager
def byte_counter() -> Iterator[Callable[[int], object]]:
    with tqdm(disable=None, leave=False, unit="B", unit_scale=True) as bar:
        yield bar.update
