"""A docket's derived arrays, read from the database once per version and process."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast
from uuid import UUID

import numpy as np

from annotator.models import Arrays, Docket

T = TypeVar("T")


def load_arrays(docket: Docket, name: str, build: Callable[..., T]) -> T | None:
    """`build` called with the arrays stored under `name`, if there are any."""
    versions = Arrays.objects.filter(docket=docket, name=name).values_list("pk", flat=True)
    while (version := versions.first()) is not None:
        try:
            return cast(T, _load(docket.uid, version, build))
        except Arrays.DoesNotExist:
            continue  # Replaced between the two reads.
    return None


@lru_cache(maxsize=24)
def _load(docket: UUID, version: int, build: Callable[..., object]) -> object:
    with np.load(io.BytesIO(Arrays.objects.get(pk=version).data)) as arrays:
        return build(**arrays)
