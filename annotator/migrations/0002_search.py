"""A full-text index of wordings, which the database keeps current.

Neither index stems, because the two stemmers disagree; `selectors.search_query` does.
Django alters a SQLite table by copying it, which drops its triggers, so a migration that alters
Wording must make them again."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_ADD = "INSERT INTO wording_search (rowid, text) VALUES (new.id, new.text);"
_REMOVE = (
    "INSERT INTO wording_search (wording_search, rowid, text) VALUES ('delete', old.id, old.text);"
)
_TRIGGERS = {"insert": _ADD, "update": _REMOVE + _ADD, "delete": _REMOVE}

CREATE = {
    "sqlite": [
        """CREATE VIRTUAL TABLE wording_search USING fts5(
            text, content=annotator_wording, content_rowid=id, columnsize=0,
            tokenize="unicode61 remove_diacritics 0 categories 'L* Nd Nl'"
        )""",
        *(
            f"CREATE TRIGGER wording_search_{event} AFTER {event} ON annotator_wording"
            f" BEGIN {body} END"
            for event, body in _TRIGGERS.items()
        ),
        "INSERT INTO wording_search (wording_search) VALUES ('rebuild')",
    ],
    "postgresql": [
        # Without punctuation, the parser sees no addresses, paths or tags, and splits as FTS5
        # does. The vector is stored because a phrase is checked against it, row by row, and the
        # text is cut because a vector over 1 MB would fail the import.
        r"""ALTER TABLE annotator_wording ADD COLUMN words tsvector GENERATED ALWAYS AS (
            to_tsvector('simple', regexp_replace(
                left(text, 100000), '[!-/:-@\[-`{-~\u00a0\u2000-\u206f]+', ' ', 'g'
            ))
        ) STORED""",
        "CREATE INDEX wording_search ON annotator_wording USING gin (words)",
    ],
}
DROP = {
    "sqlite": [
        *(f"DROP TRIGGER IF EXISTS wording_search_{event}" for event in _TRIGGERS),
        "DROP TABLE wording_search",
    ],
    "postgresql": ["ALTER TABLE annotator_wording DROP COLUMN words"],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in CREATE[editor.connection.vendor]:
        editor.execute(statement, None)


def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in DROP[editor.connection.vendor]:
        editor.execute(statement, None)


class Migration(migrations.Migration):
    dependencies = [("annotator", "0001_initial")]
    operations = [migrations.RunPython(create, drop)]
