import socket
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from waitress.server import create_server

from annotator import limits
from annotator.actions.people import grant_role
from annotator.errors import InputError
from annotator.jobs.lookout import marked_as_serving
from annotator.jobs.supervisor import supervised_workers
from annotator.jobs.workers import exit_on_terminate, watch_in_background
from annotator.management.base import DEFAULT_PORT, DocketsiftCommand, sign_in_link
from annotator.management.demo.stages import FRESH, STAGES, load_demo
from annotator.models import Role, User
from annotator.selectors.people import site_admins

THREADS = 8


class Command(DocketsiftCommand):
    help = "Run the web application and, without Redis, its workers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--demo",
            nargs="?",
            const=FRESH,
            choices=STAGES,
            help="add a model-written demo docket; with “responding”, also one at a later stage",
        )
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=DEFAULT_PORT)

    def handle(self, *args: Any, demo: str | None, host: str, port: int, **options: Any) -> None:
        exit_on_terminate()
        listener = _listen(host, port)
        if demo:
            load_demo(demo, self._say)

        name = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(
            host, f"[{host}]" if ":" in host else host
        )
        settings.ALLOWED_HOSTS += [name] if name == host else [name, socket.gethostname()]
        origin = f"http://{name}:{listener.getsockname()[1]}"
        server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=THREADS,
            # The proxy in front holds the certificate, so no header of its need be trusted.
            url_scheme="https" if settings.HTTPS else "http",
            max_request_body_size=limits.UPLOAD_BYTES + 2**20,
            asyncore_use_poll=True,
            ident="docketsift",
        )
        if settings.REDIS_URL:
            watch_in_background()
        with marked_as_serving(), nullcontext() if settings.REDIS_URL else supervised_workers():
            self._say(f"docketsift is at {settings.PUBLIC_URL or origin}{reverse('dockets')}")
            if admin := _admin_without_password():
                self._say(f"Sign in as {admin} with this one-time link:")
                self._say(f"\n    {sign_in_link(admin, origin)}\n")
            server.run()

    def _say(self, line: str) -> None:
        self.stdout.write(f"{line}\n")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}") from error


def _admin_without_password() -> User | None:
    """Whom to let in by link, as long as no admin could sign in otherwise."""
    admins = site_admins()
    if not admins:
        # An existing account that happens to be called "admin" must not be promoted.
        taken = {name.lower() for name in User.objects.values_list("username", flat=True)}
        name = next(n for i in range(len(taken) + 1) if (n := f"admin{i or ''}") not in taken)
        return grant_role(None, name, Role.ADMIN, None)[0]
    return None if any(admin.can_sign_in() for admin in admins) else admins[0]
