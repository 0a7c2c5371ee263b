"""One long-lived site for each set-up, broken in one way after another."""

import os
import signal
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from benchmarks.site import Site, wait_for
from tests.samples import comments
from tests.system.breakable import Disk, Postgres, Redis
from tests.system.browsing import accessible, all_saved, press, sign_in
from tests.system.drill import LABELLED, LETTERS, Drill, remarks

SENTENCES = 5 * (len(LETTERS) - 1)


class Victim(Drill):
    def __init__(self, site, postgres, redis):
        site.env |= {"DOCKETSIFT_SILENCE_SECONDS": "3", "DOCKETSIFT_ANALYSIS": "opened"}
        self.disk, self.postgres, self.redis = Disk(site), postgres, redis
        super().__init__(site)
        self.workers = [site.spawn(["docketsift", "worker"])] if redis else []
        self.server = site.serve()
        self.letters = self.upload(LETTERS)
        self.prepare_labelling(remarks(400))
        self.imported(self.letters, LETTERS)
        self.add_outline(self.letters)

    def logged(self, words):
        return words in self.site.log.read_text()

    def use_up_sqlites_log(self):
        """Until the room that it has already taken runs out, SQLite needs none of the disk's."""
        for size in (500_000, 20_000):
            for number in self.numbers:
                docket = {"id": f"PAD-{number}", "proposal": "x" * size}
                if (reply := self.admin.post("/api/dockets/", json=docket)).status_code == 503:
                    break
                reply.raise_for_status()

    def kill_server(self):
        self.server.kill()
        self.server.wait()

    def restart_server(self):
        self.server = self.site.serve()


@contextmanager
def victim_in(folder, celery):
    with ExitStack() as stack:
        postgres, redis, urls = None, None, ()
        if celery:
            redis, postgres = Redis(), Postgres()
            stack.callback(postgres.remove)
            postgres.start()
            redis.start()
            stack.callback(redis.kill)
            urls = (postgres.url, redis.url)
        site = stack.enter_context(Site(folder, *urls, encoder="off"))
        yield Victim(site, postgres, redis)


@pytest.fixture(scope="class")
def victim(request, tmp_path_factory):
    with victim_in(tmp_path_factory.mktemp("faults"), request.cls.celery) as victim:
        yield victim


@pytest.fixture(autouse=True)
def _show_the_log(victim):
    start = victim.site.log.stat().st_size
    yield
    print(victim.site.log.read_bytes()[start:].decode())


class OnEitherSetUp:
    def test_the_work_of_a_killed_worker_is_resumed(self, victim):
        with victim.mid_round() as (_, worker):
            os.kill(worker, signal.SIGKILL)
        with victim.mid_export(victim.letters) as export:
            with victim.mid_import() as (docket, worker):
                os.kill(worker, signal.SIGKILL)
            assert b"".join(export).count(b"\r\n") == SENTENCES + 1
        victim.imported(docket, LETTERS)
        victim.learned()
        victim.told(f"resumed: importing comments in {docket}.")
        victim.told(f"resumed: retraining in {LABELLED}.")

    def test_a_killed_web_server_loses_nothing_and_its_export_never_looks_whole(self, victim):
        with (
            victim.mid_export(victim.letters) as export,
            victim.mid_import() as (docket, _),
        ):
            victim.kill_server()
            with pytest.raises(httpx.TransportError):
                b"".join(export)
        victim.restart_server()
        victim.imported(docket, LETTERS)
        with victim.mid_round():
            victim.kill_server()
        victim.restart_server()
        victim.learned()
        victim.told("The web server did not stop cleanly")

    def test_a_full_disk_refuses_work_plainly_and_gives_none_of_it_up(self, victim):
        queries = victim.analyst.lease()["queries"]
        with ExitStack() as full:
            with victim.mid_import() as (docket, _):
                full.enter_context(victim.disk.full(victim.server, *victim.workers))
            if not victim.postgres:
                victim.use_up_sqlites_log()
            refused = victim.send(LABELLED, comments())
            assert refused.status_code == 503
            assert "disk is full" in refused.json()["detail"]
            held = [query for query in queries if victim.answer(query).status_code == 503]
            # PostgreSQL has a disk of its own.
            if not victim.postgres:
                assert held
                wait_for(lambda: not victim.disk.mounted or victim.logged("(import) must wait"))
            if victim.disk.mounted:
                victim.told("The disk is full")
        for query in held:
            victim.answer(query).raise_for_status()
        victim.imported(docket, LETTERS)
        victim.learned()
        victim.told("The disk was full")

    def test_an_import_that_takes_for_ever_stalls_no_other_docket(self, victim):
        with victim.mid_import() as (docket, _):
            other = victim.upload(comments())
            victim.label()
            victim.imported(other, comments())
            victim.learned()
        victim.imported(docket, LETTERS)


class TestLaptop(OnEitherSetUp):
    celery = False


class TestServer(OnEitherSetUp):
    celery = True

    def test_work_goes_on_when_redis_is_back(self, victim):
        with (
            victim.mid_export(victim.letters) as export,
            victim.mid_round(),
            victim.mid_import() as (docket, _),
        ):
            victim.redis.kill()
            assert b"".join(export).count(b"\r\n") == SENTENCES + 1
        victim.label()
        late = victim.upload(comments())
        assert victim.status()["redis"] is False
        victim.told("Redis is out of reach")
        victim.redis.start()
        victim.imported(docket, LETTERS)
        victim.imported(late, comments())
        victim.learned()
        victim.told("Redis was out of reach, and is back")

    def test_work_goes_on_when_postgresql_is_back(self, victim, page):
        link = victim.site.run("user", "link", "chief").strip()
        sign_in(page, link.replace(":8000", f":{victim.site.port}"))
        page.goto(f"{victim.site.url}/dockets/{victim.letters}/label/")
        expect(page.locator("#sentence")).to_be_visible()
        with victim.mid_round(), victim.mid_import() as (docket, _):
            victim.postgres.crash()
        wait_for(lambda: victim.logged("(import) must wait. The database"))
        refused = victim.admin.post(f"{victim.analyst.api}queries/")
        assert (refused.status_code, refused.json()) == (
            503,
            {"detail": "The database is out of reach."},
        )
        given = {press(page, "0"), press(page, "0")}
        expect(page.get_by_role("alert")).to_contain_text("The database is out of reach")
        refused = page.request.get(victim.site.url)
        assert refused.status == 503
        assert "The database is out of reach" in refused.text()
        victim.postgres.start()
        all_saved(page)
        assert victim.get(f"/api/dockets/{victim.letters}/status/")["labelled"] == len(given)
        victim.label()
        victim.imported(docket, LETTERS)
        victim.learned()
        victim.told("The database was out of reach, and is back")
        page.goto(f"{victim.site.url}/status/")
        expect(page.get_by_text("The database was out of reach").first).to_be_visible()
        accessible(page)
