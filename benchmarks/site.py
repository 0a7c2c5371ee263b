"""A real installation in a scratch folder, as processes. Benchmarks and system tests use it."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import httpx
import psycopg2

T = TypeVar("T")


def wait_for(check: Callable[[], T | None], seconds: float = 90, pause: float = 0.05) -> T:
    deadline = time.monotonic() + seconds
    while not (found := check()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still false after {seconds} s: {check}")
        time.sleep(pause)
    return found


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Site(ExitStack):
    """SQLite and built-in workers or, given both URLs, a scratch PostgreSQL database and Celery."""

    def __init__(
        self,
        folder: Path,
        postgres: str = "",
        redis: str = "",
        encoder: str = "",
        like: "Site | None" = None,
    ) -> None:
        """It starts with a copy of the database of `like`, which saves migrating a new one."""
        super().__init__()
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "log"
        self.programs = Path(sys.executable).parent
        # Goes before each command, to run it in a namespace for instance.
        self.launcher: list[str] = []
        ours = ("DOCKETSIFT_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {"DOCKETSIFT_DATA": str(folder / "data"), "DOCKETSIFT_ENCODER": encoder}
        if postgres:
            database = self.enter_context(
                _scratch_database(postgres, like.env["DATABASE_URL"] if like else "")
            )
            self.env |= {"DATABASE_URL": database, "REDIS_URL": redis}
        elif like:
            (folder / "data").mkdir(mode=0o700)
            for file in (like.folder / "data").glob("docketsift.sqlite3*"):
                shutil.copy(file, folder / "data")

    def attempt(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [*self.launcher, str(self.programs / "docketsift"), *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, cwd=self.folder, input="", capture_output=True, encoding="utf-8"
        )

    def run(self, *arguments: object) -> str:
        done = self.attempt(*arguments)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout

    def spawn(self, command: Sequence[object]) -> subprocess.Popen[bytes]:
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                [*self.launcher, str(self.programs / str(command[0])), *map(str, command[1:])],
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.callback(process.wait)
        self.callback(process.send_signal, signal.SIGTERM)
        return process

    def serve(self, *options: str) -> subprocess.Popen[bytes]:
        server = self.spawn(["docketsift", "serve", "--port", self.port, *options])
        wait_for(self.is_up)
        return server

    def start(self, *options: str) -> subprocess.Popen[bytes]:
        """The web server, and workers for it."""
        if "REDIS_URL" in self.env:
            self.spawn(["docketsift", "worker"])
        return self.serve(*options)

    def is_up(self) -> bool:
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200
        return False

    def sign_in_link(self) -> str:
        return str(wait_for(lambda: re.findall(r"http\S+/sign-in/\S+", self.log.read_text()))[-1])

    def client(self, name: str, role: str = "analyst") -> httpx.Client:
        token = self.run("user", "add", name, "--role", role, "--token").split()[-1]
        headers = {"Authorization": f"Token {token}"}
        client = httpx.Client(base_url=self.url, headers=headers, trust_env=False, timeout=60)
        return self.enter_context(client)


@contextmanager
def _scratch_database(server: str, like: str) -> Iterator[str]:
    name = f"docketsift_{uuid.uuid4().hex}"

    def execute(statement: str) -> None:
        # On a connection of its own, since a test may have restarted the server.
        with closing(psycopg2.connect(server)) as connection:
            connection.autocommit = True
            connection.cursor().execute(statement)

    execute(f"CREATE DATABASE {name} TEMPLATE {urlsplit(like).path[1:] or 'template1'}")
    try:
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
    finally:
        execute(f"DROP DATABASE {name} WITH (FORCE)")
