"""Failures whose message is written for the person who caused them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class InputError(Exception):
    """The input cannot be used. Nothing was lost."""


class ConflictError(InputError):
    """The request rests on something that has since changed."""


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Says which file an error is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error
