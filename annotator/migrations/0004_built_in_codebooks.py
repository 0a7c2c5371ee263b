"""Gives every docket its subtopics and stances, and sets its analysis going."""

from typing import Any

from django.db import migrations

from annotator.models.codebooks import BUILT_IN


def add(apps: Any, schema_editor: Any) -> None:
    for docket in apps.get_model("annotator", "Docket").objects.all():
        for kind, codes in BUILT_IN.items():
            codebook = docket.codebooks.create(kind=kind, sample_percent=0, outline_revision=1)
            for at, (code, name, definition) in enumerate(codes, 1):
                codebook.issues.create(code=code, name=name, definition=definition, position=at)
        docket.jobs.create(kind="texts", subject=docket.pk, lane="bulk", lock=f"texts:{docket.pk}")


class Migration(migrations.Migration):
    dependencies = [("annotator", "0003_arguments")]
    operations = [migrations.RunPython(add)]
