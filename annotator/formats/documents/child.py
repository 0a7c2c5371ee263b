"""The child process that runs the parsers. process.py starts it and describes the protocol."""

import json
import os
import queue
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from striprtf.striprtf import rtf_to_text

from annotator.formats.children import cap_memory
from annotator.formats.documents.document import (
    Document,
    check_length,
    failure,
    join_paragraphs,
)
from annotator.formats.documents.markup import html_text
from annotator.formats.documents.office import docx_text, odt_text
from annotator.formats.documents.paged import read_image, read_pdf
from annotator.formats.documents.process import kill_with_children
from annotator.formats.text import read_text


def _rtf_text(path: Path) -> str:
    source = path.read_text("cp1252", "replace")
    text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    # RTF writes a character beyond the basic plane as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return join_paragraphs(text.split("\n"))


def _parse(kind: str, path: Path, progress: Callable[[], None]) -> Document:
    if kind == "pdf":
        return read_pdf(path, progress)
    if kind == "image":
        return read_image(path, progress)
    if kind == "html":
        return Document(kind, html_text(read_text(path)))
    return Document(kind, {"docx": docx_text, "odt": odt_text, "rtf": _rtf_text}[kind](path))


def _listen(requests: queue.SimpleQueue[str]) -> None:
    """The input closes however the parent ends, and this thread sees it even during a hang."""
    for line in sys.stdin:
        requests.put(line)
    kill_with_children(os.getpid())


def main() -> None:
    cap_memory()
    # Whatever a library prints must not be taken for a reply.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(line: str = "") -> None:
        replies.write(line.encode() + b"\n")
        replies.flush()

    requests: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        kind, path = json.loads(requests.get())
        try:
            document = _parse(kind, Path(path), send)
            check_length(len(document.text))
        except Exception as error:
            document = failure(kind, error)
        send(json.dumps(asdict(document)))


if __name__ == "__main__":
    main()
