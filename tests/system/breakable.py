"""A database, a broker and a disk of a test's own, which it may break."""

import os
import resource
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from benchmarks.site import free_port, wait_for


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    def __init__(self):
        if not shutil.which("redis-server"):
            pytest.skip("needs redis-server on the PATH")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(lambda: listening(self.port))

    def kill(self):
        self.process.kill()
        self.process.wait()


class Postgres:
    def __init__(self):
        self.programs = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
        if not self.programs:
            pytest.skip("needs PostgreSQL's programs in /usr/lib/postgresql")
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.folder = tempfile.mkdtemp(prefix="docketsift-postgres-")
        # It refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-Upostgres", "-Atrust", "-EUTF8", "--locale=C.UTF-8", "--no-sync")

    def _run(self, program, *arguments):
        command = [self.programs / program, "--pgdata", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd="/", stdout=subprocess.DEVNULL, check=True)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "--log", f"{self.folder}/log", "--options", options, "--wait", "start")

    def crash(self):
        self._run("pg_ctl", "--mode", "immediate", "stop")

    def remove(self):
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self.folder)


def family(pid):
    """The process and its descendants."""
    children = []
    for thread in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            children += thread.read_text().split()
    return [pid, *(member for child in children for member in family(int(child)))]


class Disk:
    """A small tmpfs for the data folder, in a namespace that only the site's processes enter.

    Where the kernel allows no such thing, a limit on the size of their files stands in for it.
    """

    def __init__(self, site):
        data = Path(site.env["DOCKETSIFT_DATA"])
        data.mkdir()
        script = 'mount -t tmpfs -o size=256m tmpfs "$0" && echo mounted && exec cat'
        holder = subprocess.Popen(
            ["unshare", "--map-root-user", "--mount", "sh", "-c", script, data],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        site.enter_context(holder)
        self.mounted = bool(holder.stdout.readline())
        self.filler = Path(f"/proc/{holder.pid}/root{data}", "filler")
        if self.mounted:
            site.launcher = ["nsenter", f"-t{holder.pid}", "-U", "-m", "--preserve-credentials"]

    @contextmanager
    def full(self, *processes):
        if self.mounted:
            with suppress(OSError), self.filler.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(2**20))
            yield
            self.filler.unlink()
        else:
            self._limit(processes, 0)
            yield
            self._limit(processes, resource.RLIM_INFINITY)

    def _limit(self, processes, size):
        for pid in (member for process in processes for member in family(process.pid)):
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
