import json
import threading
import zipfile
from datetime import timedelta

import numpy as np
import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from rest_framework.test import APIClient

from annotator.actions.people import grant_role, issue_credential
from annotator.errors import InputError
from annotator.formats.store import stored_path
from annotator.jobs import runner
from annotator.jobs.vectors import Shards
from annotator.management.backups import database
from annotator.management.backups.archive import MANIFEST
from annotator.management.backups.restoring import restore
from annotator.management.backups.writing import back_up
from annotator.models import Arrays, Credential, Docket, Job, Judgement, Role, User
from tests.app.world import work

pytestmark = pytest.mark.django_db(transaction=True)


def ignore(_):
    pass


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "old"
    settings.DATA_DIR.mkdir()


@pytest.fixture
def move(settings, tmp_path):
    """To an installation in which `serve` has made its first admin."""

    def move():
        call_command("flush", interactive=False)
        settings.DATA_DIR = tmp_path / "new"
        settings.DATA_DIR.mkdir()
        return grant_role(None, "first", Role.ADMIN, None)[0]

    return move


def everything():
    models = apps.get_app_config("annotator").get_models()
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in found}


def test_a_restore_gives_back_the_moment_at_which_the_backup_began(world, move, tmp_path):
    world.label_round()
    Job.objects.filter(kind="round", state="pending").update(
        state="running", heartbeat_at=timezone.now() - timedelta(minutes=1)
    )
    Shards(world.docket, 1).write(0, np.ones((1, 4)))
    token = issue_credential(None, world.admin.user, Credential.Kind.TOKEN)
    used_id = Arrays.objects.create(docket=world.docket, name="gone", data=b"").pk
    Arrays.objects.filter(pk=used_id).delete()
    waiting, replies = world.lease()[:1], []
    exported, rows = world.export("sentences"), everything()

    def answer():
        replies.append(world.answer(waiting.pop(), []).status_code)
        connection.close()

    def label_meanwhile(_):
        if waiting:
            analyst = threading.Thread(target=answer)
            analyst.start()
            analyst.join(10)
            assert replies == [200]

    path = tmp_path / "backup"
    back_up(path, label_meanwhile)
    assert Judgement.objects.count() == 11 and not path.stat().st_mode & 0o077
    with pytest.raises(InputError, match="already has dockets"):
        restore(path, ignore)
    browser = APIClient()
    browser.force_login(move())
    restore(path, ignore)

    assert everything() == rows
    assert files(tmp_path / "new") == files(tmp_path / "old")
    assert browser.get("/").status_code == 302
    world.admin = APIClient(headers={"Authorization": f"Token {token}"})
    assert world.export("sentences") == exported
    assert "sturgeon" in world.admin.get(f"{world.api}search/?q=sturgeon").text
    assert Arrays.objects.create(docket=world.docket, name="new", data=b"").pk > used_id
    runner.recover_abandoned()
    work()
    assert world.status()["learned"] == 10


def test_a_backup_from_an_earlier_version_is_migrated_forward(tmp_path):
    with database.all_or_nothing():
        database.start_again_at("0007_import_lane")
    dockets = database.tables_at("0007_import_lane")["annotator_docket"].objects
    dockets.create(public_id="OLD-1")
    back_up(tmp_path / "backup", ignore)
    dockets.all().delete()
    call_command("migrate", verbosity=0, skip_checks=True)
    restore(tmp_path / "backup", ignore)
    assert database.applied_migration() == database.known_migrations()[-1]
    assert Docket.objects.get().public_id == "OLD-1"


def test_a_bad_backup_is_refused_and_changes_nothing(world, move, tmp_path):
    good, bad = tmp_path / "good", tmp_path / "bad"
    back_up(good, ignore)
    with zipfile.ZipFile(good) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
        wordings = archive.getinfo("tables/annotator_wording.jsonl")
    upload = next(name for name in members if name.startswith("uploads/"))

    def rewritten(changes):
        with zipfile.ZipFile(bad, "w") as archive:
            for name, content in (members | changes).items():
                if content is not None:
                    archive.writestr(name, content)
        return bad.read_bytes()

    def stating(**values):
        return rewritten({MANIFEST: json.dumps(json.loads(members[MANIFEST]) | values)})

    flipped = bytearray(good.read_bytes())
    flipped[wordings.header_offset + 200] ^= 1
    move()
    for content, cause in [
        (b"id,text\n", "not a whole"),
        (good.read_bytes()[:-100], "not a whole"),
        (flipped, "not a whole"),
        (rewritten({upload: None}), "not a whole"),
        (rewritten({upload: None, "uploads/../../escaped": b""}), "no place"),
        (rewritten({upload: None, str(tmp_path / "escaped"): b""}), "no place"),
        (rewritten({upload: None, "secret-key": b""}), "no place"),
        (stating(format=2), "newer"),
        (stating(migration="9999_later"), "newer"),
    ]:
        bad.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            restore(bad, ignore)
        assert User.objects.get().username == "first" and not Docket.ever.exists()
        assert not list((tmp_path / "new").iterdir()) and not (tmp_path / "escaped").exists()


def test_a_failed_backup_leaves_the_earlier_one_and_nothing_else(empty, tmp_path):
    for text in ("One.", "Two."):
        empty.upload([["text"], [text]])
    last = stored_path(empty.docket.imports.latest("sha256").sha256)
    path = tmp_path / "backups" / "nightly"
    path.parent.mkdir()
    path.write_bytes(b"earlier")
    with pytest.raises(InputError, match="deleted during the backup"):
        back_up(path, lambda _: last.unlink(missing_ok=True))
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == b"earlier"
