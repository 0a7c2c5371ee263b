"""Inserts of many rows, without the cost of a model instance for each."""

from collections.abc import Sequence

from django.db import connection, models
from psycopg2.extras import execute_values


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[object]]
) -> None:
    """Values must be of types that both database drivers take as they are."""
    quote = connection.ops.quote_name
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) VALUES"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            execute_values(cursor.cursor, f"{insert} %s", rows, page_size=2000)
        else:
            cursor.cursor.executemany(f"{insert} ({', '.join(['%s'] * len(columns))})", rows)
