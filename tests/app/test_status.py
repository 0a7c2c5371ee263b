import errno
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from annotator.actions import incidents
from annotator.actions.codebooks import request_round
from annotator.actions.people import grant_role
from annotator.jobs import ingest, rounds, runner
from annotator.models import Incident, Job, Role
from annotator.site.outages import Outage, outage_of
from tests.app.world import work
from tests.samples import comments


@pytest.fixture
def chief(empty):
    grant_role(None, empty.admin.user.username, Role.ADMIN, None)
    return empty.admin


def no_room(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def told(chief):
    return [incident["message"] for incident in chief.get("/api/status/").json()["incidents"]]


def test_only_an_admin_of_the_installation_sees_its_status(empty):
    for url in ("/status/", "/api/status/"):
        assert empty.admin.get(url).status_code == 403
    job = request_round(empty.codebook)
    Job.objects.update(state=Job.State.FAILED)
    assert empty.admin.post(f"/api/jobs/{job.pk}/retry/").status_code == 404


def test_a_failed_job_is_shown_with_its_error_and_can_be_tried_again(empty, chief, monkeypatch):
    url = empty.upload(comments())
    assert "No worker" in chief.get("/status/").text
    with monkeypatch.context() as patch:
        patch.setattr(runner, "MAX_ATTEMPTS", 1)
        patch.setattr(ingest, "index_docket", lambda _: 1 / 0)
        work()
        [job] = chief.get("/api/status/").json()["failed"]
        assert chief.post(f"/api/jobs/{job['id']}/retry/").status_code == 204
        work()
    assert "ZeroDivisionError" in chief.get("/status/").text
    assert "tried again" in chief.post("/status/", {"id": job["id"]}, "multipart", follow=True).text
    work()
    assert chief.get(url).json()["state"] == "done"
    assert len(empty.export("comments")) == len(comments()) - 1
    assert not chief.get("/api/status/").json()["failed"]
    assert chief.post(f"/api/jobs/{job['id']}/retry/").status_code == 404


def test_an_outage_of_any_length_does_not_use_up_a_jobs_attempts(world, chief, monkeypatch):
    job = request_round(world.codebook)
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "_rank", no_room)
        for _ in range(runner.MAX_ATTEMPTS + 1):
            assert runner.run_job(job.pk)
        with pytest.raises(OSError, match="No space"):
            runner.run_here(job)
    assert runner.run_here(job).state == Job.State.DONE
    [story] = told(chief)
    assert story.startswith("The disk was full.")


def test_a_job_that_keeps_killing_its_worker_is_given_up(world, chief):
    job = request_round(world.codebook)
    while runner._claim(job.pk):
        Job.objects.update(heartbeat_at=timezone.now() - 2 * runner.SILENCE)
        runner.recover_abandoned()
    [failed] = chief.get("/api/status/").json()["failed"]
    assert failed["error"] == "The worker stopped responding."


def test_what_could_not_be_written_is_written_afterwards(chief):
    def refuse(*_):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        incidents.report(Incident.Kind.DATABASE)
    connection.needs_rollback = False
    assert not told(chief)
    incidents.write_held()
    Incident.objects.update(last_at=timezone.now() - timedelta(hours=1))
    incidents.report(Incident.Kind.DATABASE)
    assert len(told(chief)) == 2


def test_a_mistake_in_a_query_is_no_outage_and_postgresqls_full_disk_is(db):
    full = "DO $$ BEGIN RAISE disk_full; END $$"
    with pytest.raises(OperationalError) as raised, connection.cursor() as cursor:
        cursor.execute(full)
    assert outage_of(raised.value) == (Outage.DISK if connection.vendor == "postgresql" else None)
