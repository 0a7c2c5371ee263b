"""A table as JSON lines, one array for each row."""

import io
import json
from base64 import b64encode
from collections.abc import Callable
from typing import IO, Any

from django.db import connection, models
from django.db.models.functions import Cast

from annotator.actions.bulk import insert_rows
from annotator.errors import InputError
from annotator.management.backups.archive import DAMAGED, Table
from annotator.management.backups.database import last_id, set_last_id
from annotator.models import Arrays

Progress = Callable[[int], object]

FETCHED_ROWS = 500
# Small, because SQLite's driver keeps its latest 128 statements, with their values.
BATCH_BYTES = 2**18
# JSON has no type for these, so they are written as strings, which Django's fields can read.
SPELLED = (models.BinaryField, models.DateField, models.UUIDField)


def dump(model: type[models.Model], member: IO[bytes], progress: Progress) -> Table:
    fields = model._meta.concrete_fields
    # As text, a JSON null stays apart from no value.
    values = [
        Cast(field.name, models.TextField()) if isinstance(field, models.JSONField) else field.name
        for field in fields
    ]
    # One row of arrays can hold many megabytes.
    fetched = 1 if model._meta.db_table == Arrays._meta.db_table else FETCHED_ROWS
    encode, count = json.JSONEncoder(separators=(",", ":"), default=_spell).encode, 0
    with io.BufferedWriter(member, BATCH_BYTES) as lines:
        for row in model._base_manager.order_by("pk").values_list(*values).iterator(fetched):
            progress(lines.write(f"{encode(row)}\n".encode()))
            count += 1
    return Table([str(field.column) for field in fields], count, last_id(model))


def load(model: type[models.Model], table: Table, member: IO[bytes], progress: Progress) -> None:
    fields = {field.column: field for field in model._meta.concrete_fields}
    in_order = [fields[column] for column in table.columns]
    spelled = [(at, field) for at, field in enumerate(in_order) if isinstance(field, SPELLED)]
    count = 0
    with io.BufferedReader(member, BATCH_BYTES) as file:  # type: ignore[type-var]
        while lines := file.readlines(BATCH_BYTES):
            rows: list[list[Any]] = [json.loads(line) for line in lines]
            if any(len(row) != len(in_order) for row in rows):
                raise InputError(DAMAGED)
            for at, field in spelled:
                for row in rows:
                    row[at] = field.get_db_prep_value(field.to_python(row[at]), connection)
            insert_rows(model, table.columns, rows)
            count += len(rows)
            progress(sum(map(len, lines)))
    if count != table.rows:
        raise InputError(DAMAGED)
    set_last_id(model, table.last_id)


def _spell(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
