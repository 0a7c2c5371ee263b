import os
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from annotator.formats.store import stored_path
from annotator.jobs.tidy import tidy
from annotator.models import Attachment, Import


def ago(days):
    return timezone.now() - timedelta(days=days)


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def test_old_jobs_go_but_not_imports_recent_failures_or_the_latest_of_a_kind(empty):
    def job(kind, days, state="done", subject=1):
        finished_at = ago(days) if state in ("done", "failed") else None
        return empty.docket.jobs.create(
            kind=kind, subject=subject, state=state, finished_at=finished_at
        )

    job("round", 1), job("round", 40, "failed"), job("embed", 3)
    kept = [
        *(job("import", 90), job("import", 80), job("redact", 90), job("redact", 80)),
        *(job("round", 2, "failed"), job("round", 0), job("round", 0), job("round", 9, subject=2)),
        *(job("embed", 2), job("embed", 0, "pending")),
    ]
    tidy()
    assert list(empty.docket.jobs.order_by("pk")) == kept


def test_the_last_hundred_rounds_and_live_sessions_stay(empty):
    codebook = empty.codebook
    for number in range(1, 104):
        codebook.rounds.create(number=number, labels=0, embedded=False, seconds=0)
    codebook.round_number = 103
    codebook.save()
    Session.objects.create(session_key="old", expire_date=ago(1))
    tidy()
    assert sorted(codebook.rounds.values_list("number", flat=True)) == list(range(4, 104))
    assert Session.objects.count() == 2 and empty.analyst.get(empty.url).status_code == 200


def test_files_go_once_they_are_stale_and_of_no_use(empty, tmp_path):
    def file(name, days=2):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        for each in (path, path.parent):
            os.utime(each, (ago(days).timestamp(),) * 2)
        return path

    MigrationRecorder.Migration.objects.update(applied=ago(10))
    empty.load([["id", "text", "attachments"], ["A", "Hello.", "a.pdf"]])
    Attachment.objects.update(files=["a" * 64])
    ours = f"features/{empty.docket.uid.hex}"
    kept = [
        *(file(stored_path(name)) for name in (Import.objects.get().sha256, "a" * 64)),
        file(stored_path("b" * 64), days=0),
        *(file(f"{ours}/{name}.npy") for name in ("000000-1024", "000001-7")),
        *(file(name, days=0) for name in (f"{ours}/1.2.part", "incoming-a/file", "features/a/x")),
        # Older than the database, and so another's.
        *(file(name, days=20) for name in (stored_path("c" * 64), "features/c/x")),
    ]
    gone = [
        *(file(name) for name in (stored_path("d" * 64), "incoming-d/file", "features/d/x")),
        *(file(f"{ours}/{name}") for name in ("000000-999.npy", "000000-30.npy", "1.3.part")),
    ]
    tidy()
    assert [path for path in kept + gone if path.exists()] == kept
