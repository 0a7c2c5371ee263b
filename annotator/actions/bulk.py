"""Inserts of many rows, without the cost of a model instance for each."""

from collections.abc import Sequence
from typing import Any

from django.db import connection, models

# SQLite takes at most 32,766.
VALUES_PER_STATEMENT = 30_000


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[object]]
) -> None:
    """Values must be of types that both database drivers take as they are."""
    quote = connection.ops.quote_name
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) VALUES"
    marks, step = f"({', '.join(['%s'] * len(columns))})", VALUES_PER_STATEMENT // len(columns)
    # Many rows a statement, because SQLite's search index is flushed after each statement.
    with connection.cursor() as cursor:
        for start in range(0, len(rows), step):
            batch = rows[start : start + step]
            values: list[Any] = [value for row in batch for value in row]
            cursor.execute(f"{insert} {', '.join([marks] * len(batch))}", values)
