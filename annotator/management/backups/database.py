"""What SQLite and PostgreSQL do differently in a backup: snapshots, sequences and schemas."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

APP = "annotator"
# With the default of 2 MB, SQLite would write each page of an index many times over.
LOADING_CACHE_KB = 128_000


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees the same moment, and no writer waits."""
    connection.ensure_connection()
    # SQLite is otherwise set to take the write lock when a transaction begins.
    mode = getattr(connection, "transaction_mode", None)
    connection.transaction_mode = None  # type: ignore[attr-defined]
    try:
        with transaction.atomic():
            if not _on_sqlite():
                _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        connection.transaction_mode = mode  # type: ignore[attr-defined]


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction for schema and rows alike, so that even a kill changes nothing."""
    if _on_sqlite():
        _run(f"PRAGMA cache_size = -{LOADING_CACHE_KB}")
    # SQLite's tables can be altered only with its checks off. `migrate_to` checks the keys.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield
    _run("ANALYZE" if not _on_sqlite() else "PRAGMA wal_checkpoint(TRUNCATE)")


def applied_migration() -> str:
    return max(
        name for app, name in MigrationRecorder(connection).applied_migrations() if app == APP
    )


def known_migrations() -> list[str]:
    return sorted(name for app, name in MigrationLoader(None).graph.nodes if app == APP)


def tables_at(migration: str) -> dict[str, type[Model]]:
    state = MigrationLoader(None).project_state((APP, migration))
    models = state.apps.get_app_config(APP).get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models}


def start_again_at(migration: str) -> None:
    """Empty tables as that migration left them."""
    tables = [name for name in connection.introspection.table_names() if name.startswith(f"{APP}_")]
    if migration == applied_migration():
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        return
    # Not every migration can be reversed.
    if _on_sqlite():
        indexes = _run("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE%'")
        for table in (*(name for [name] in indexes), *tables):
            _run(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)}")
    else:
        _run(f"DROP TABLE {', '.join(map(connection.ops.quote_name, tables))}")
    MigrationRecorder(connection).migration_qs.filter(app=APP).delete()
    migrate_to(migration)


def migrate_to(migration: str) -> None:
    def check(*_: object) -> None:
        # PostgreSQL alters no table whose keys are still to be checked. SQLite checks by itself.
        if not _on_sqlite():
            connection.check_constraints()

    connection.check_constraints()
    MigrationExecutor(connection, check).migrate([(APP, migration)])


def last_id(model: type[Model]) -> int:
    if not model._meta.auto_field:
        return 0
    if _on_sqlite():
        found = _run("SELECT seq FROM sqlite_sequence WHERE name = %s", model._meta.db_table)
    else:
        sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
        found = _run(sql, model._meta.db_table, model._meta.auto_field.column)
    return int(found[0][0] or 0) if found else 0


def set_last_id(model: type[Model], last: int) -> None:
    if not (last and model._meta.auto_field):
        return
    table = model._meta.db_table
    if _on_sqlite():
        _run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        _run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last)
    else:
        sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
        _run(sql, table, model._meta.auto_field.column, last)


def _on_sqlite() -> bool:
    return connection.vendor == "sqlite"


def _run(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters or None)
        return list(cursor.fetchall()) if cursor.description else []
