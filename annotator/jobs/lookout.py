"""Noticing what no request or job runs into, and writing down what could not be at the time."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout

from annotator.actions.incidents import hold, report, write_held
from annotator.models import Incident
from annotator.selectors.installation import troubles


def look_out() -> None:
    for kind in troubles():
        hold(kind)
    write_held()


@contextmanager
def marked_as_serving() -> Iterator[None]:
    """A server locks a file while it runs. One left unlocked is that of a server that died."""
    folder = Path(settings.DATA_DIR, "serving")
    folder.mkdir(exist_ok=True)
    for left in folder.iterdir():
        with suppress(Timeout):
            with FileLock(left, timeout=0):
                report(Incident.Kind.SERVER)
            left.unlink(missing_ok=True)
    mark = folder / uuid.uuid4().hex
    try:
        with FileLock(mark):
            yield
    finally:
        mark.unlink(missing_ok=True)
