import numpy as np
import pytest
from django.apps import apps
from django.db import connection

from annotator.actions.people import grant_role
from annotator.formats.store import stored_path
from annotator.jobs import delete, runner
from annotator.jobs.tidy import tidy
from annotator.jobs.vectors import Shards
from annotator.models import AuditEvent, Docket, Job, Role
from tests.app.world import analyse_all, work
from tests.samples import LONG_LETTER, OUTLINE, comments


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def remove(world, confirm=None):
    grant_role(None, world.admin.user.username, Role.ADMIN, None)
    return world.admin.delete(f"{world.api}?confirm={confirm or world.docket.public_id}")


def row_counts():
    models = apps.get_app_config("annotator").get_models()
    kept = {"User", "Membership", "AuditEvent"}
    return {m.__name__: m._base_manager.count() for m in models if m.__name__ not in kept}


def test_only_an_admin_of_the_installation_deletes_and_must_type_the_id(empty):
    page, form = f"{empty.url}describe/", {"action": "delete", "confirm": "TEST-1"}
    assert "Delete this docket" not in empty.admin.get(page).text
    assert empty.admin.post(page, form, "multipart").status_code == 403
    assert empty.admin.delete(f"{empty.api}?confirm=TEST-1").status_code == 403
    assert remove(empty, "TEST-2").status_code == empty.admin.delete(empty.api).status_code == 400
    assert (
        "confirm with its ID" in empty.admin.post(page, form | {"confirm": "x"}, "multipart").text
    )
    empty.admin.post(page, {"title": "Boats"}, "multipart")
    assert Docket.objects.get().title == "Boats"
    assert "Deleted TEST-1" in empty.admin.post(page, form, "multipart", follow=True).text
    assert not Docket.objects.exists()


def test_a_deleted_docket_is_gone_before_any_worker_has_run(world):
    query = world.lease(world.admin)[0]
    assert remove(world).status_code == 204
    for url in (world.url, world.api):
        assert world.admin.get(url).status_code == 404
    assert world.answer(query, [], world.admin).status_code == 404
    for url in ("/", "/people/", "/api/dockets/"):
        assert "deleted/" not in world.admin.get(url).text
    assert world.admin.get("/log/").status_code == 200
    assert world.admin.post("/api/dockets/", {"id": "TEST-1"}).status_code == 201
    work()
    assert Docket.ever.get().public_id == "TEST-1"
    event = AuditEvent.objects.get(action="docket.delete")
    assert (event.user, event.detail["id"]) == (world.admin.user, "TEST-1")


def test_all_of_it_goes_in_turns_and_nothing_of_another_docket(world, new_world, monkeypatch):
    world.label_round()
    work()
    before, exported = row_counts(), world.export("sentences")
    doomed = new_world()
    doomed.add_outline(OUTLINE)
    doomed.load(comments())
    doomed.load([["id", "text", "attachments"], *([f"C-{n}", LONG_LETTER, "a.pdf"] for n in "123")])
    doomed.label_round()
    doomed.correct(0, ["FISH"])
    doomed.correct(0, ["COST"])
    shared, own = (stored_path(each.sha256) for each in doomed.docket.imports.order_by("pk"))
    shards = Shards(doomed.docket, 1)
    shards.write(0, np.zeros((1, 4)))
    remove(doomed)

    with monkeypatch.context() as patch:
        patch.setattr(delete, "TURN_SECONDS", 0)
        runner.run_job(Job.objects.get(kind="delete").pk)
    assert doomed.docket.comment_set.exists()
    work("delete")
    connection.check_constraints()
    assert row_counts() == before
    assert world.export("sentences") == exported
    assert shared.exists() and not own.exists() and not shards.folder.exists()


def test_each_table_is_emptied_before_those_that_it_refers_to():
    order = list(delete.TABLES)
    for model in apps.get_app_config("annotator").get_models():
        for field in model._meta.concrete_fields:
            if field.related_model in order and field.name not in delete.CIRCULAR.get(model, ()):
                assert model in order[: order.index(field.related_model)], field


def test_jobs_under_way_stop_without_an_error_and_start_no_others(world, caplog):
    world.label_round()
    running = Job.objects.get(kind="round", state="pending")
    Job.objects.filter(pk=running.pk).update(state="running")
    remove(world)
    work()
    assert world.docket.comment_set.exists()

    Job.objects.filter(pk=running.pk).update(state="pending")
    runner.run_job(running.pk)
    assert [job.kind for job in Job.objects.filter(state="pending")] == ["delete"]
    analyse_all()
    assert not Docket.ever.exists() and not caplog.records


def test_an_import_stops_at_its_next_chunk(empty):
    empty.upload(comments())
    runner.run_job(Job.objects.get().pk, lambda job: Docket.objects.exists() and remove(empty))
    assert not empty.docket.comment_set.exists()
    work()
    assert not Docket.ever.exists()


def test_a_deletion_that_failed_for_good_is_started_again(empty):
    remove(empty)
    Job.objects.update(state="failed", finished_at=Docket.ever.get().deleted_at)
    tidy()
    work()
    assert not Docket.ever.exists()
