"""The parent's end of the child process, in which a crash or a hang costs one file.

Requests and replies are lines of JSON. An empty line from the child says that it is still working.
"""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO

from annotator.formats import children
from annotator.formats.documents.document import Document, Problem, UnreadableError


def kill_with_children(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


class ParserProcess:
    def __init__(self, stall_seconds: float) -> None:
        self._stall_seconds = stall_seconds
        self._child: subprocess.Popen[bytes] | None = None
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def parse(self, kind: str, path: Path) -> Document:
        try:
            fields = json.loads(self._ask(json.dumps([kind, str(path.absolute())])))
        except BaseException:
            # A late reply would otherwise be taken for the next file's.
            self.stop()
            raise
        problem = fields.pop("problem")
        return Document(**fields, problem=Problem(problem) if problem else None)

    def stop(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        if child.returncode is None:
            kill_with_children(child.pid)
        child.wait()
        assert child.stdin
        with contextlib.suppress(OSError):
            child.stdin.close()

    def _ask(self, request: str) -> bytes:
        if self._child is None or self._child.poll() is not None:
            self.stop()
            self._child = self._start()
        assert self._child.stdin
        self._child.stdin.write(request.encode() + b"\n")
        self._child.stdin.flush()
        try:
            while (reply := self._replies.get(timeout=self._stall_seconds)) == b"\n":
                pass
        except queue.Empty:
            detail = f"Reading the file made no progress for {self._stall_seconds:g} seconds."
            raise UnreadableError(Problem.BROKEN, detail) from None
        if not reply.endswith(b"\n"):
            raise UnreadableError(Problem.BROKEN, "The reader crashed on this file.")
        return reply

    def _start(self) -> subprocess.Popen[bytes]:
        # Not multiprocessing, which re-imports the main module and refuses daemonic parents.
        child = subprocess.Popen(
            children.command("annotator.formats.documents.child"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=children.environment(),
            start_new_session=True,
        )
        self._replies = queue.SimpleQueue()
        threading.Thread(target=_relay, args=(child.stdout, self._replies), daemon=True).start()
        return child


def _relay(output: IO[bytes], replies: queue.SimpleQueue[bytes]) -> None:
    with output:
        for line in output:
            replies.put(line)
    replies.put(b"")
