"""Changes to many rows, in steps so short that nobody who is labelling notices them."""

import time
from collections.abc import Iterator
from typing import Any

from django.db import connection
from django.db.models import QuerySet

STEP_SECONDS = 0.02
MOST_ROWS = 4096
# A slow disk takes longer than a step to commit even one row, so small steps get more time.
FEW_ROWS, FEW_ROWS_SECONDS = 128, 0.2


def steps(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """Some of the rows at a time. The caller changes them, so that `rows` no longer has them."""
    size = 1
    while ids := list(rows.order_by().values_list("pk", flat=True)[:size]):
        began = time.monotonic()
        yield rows.model._base_manager.filter(pk__in=ids)
        took = time.monotonic() - began
        allowed = FEW_ROWS_SECONDS if size <= FEW_ROWS else STEP_SECONDS
        size = min(size * 2, MOST_ROWS) if took < allowed else max(size * 2 // 3, 1)
        if connection.vendor == "sqlite":
            # Its writers do not queue, but try again later, so the lock must often be free.
            time.sleep(took)


def erase(rows: QuerySet[Any]) -> None:
    """One statement, for rows that nothing refers to. `delete` would load every one first."""
    rows._raw_delete(rows.db)
