"""Real workers with the real encoder."""

import random
from contextlib import closing

import psycopg2
import redis

from benchmarks.site import Site, wait_for
from tests.samples import OUTLINE, write_table
from tests.system.breakable import Redis
from tests.system.conftest import services
from tests.system.drill import LABELLED, Drill, remarks

BLOCK = 1024


def load(site, sentences):
    rows = write_table(site.folder / "c.csv", remarks(sentences))
    issues = write_table(site.folder / "issues.csv", OUTLINE)
    site.run("import", rows, "--docket", LABELLED, "--issues", issues)


def test_damaged_feature_files_are_made_again(site):
    site.env["DOCKETSIFT_ENCODER"] = ""
    site.spawn(["docketsift", "worker", "--lane", "embedding"])
    load(site, BLOCK + 50)
    drill = Drill(site)
    folder = site.folder / "data" / "features"
    wait_for(lambda: len(list(folder.glob("*/*.npy"))) == 2)
    whole = {path: path.read_bytes() for path in sorted(folder.glob("*/*.npy"))}
    scrambled, cut = whole
    # Behind its header, so that it still loads.
    garbage = random.Random(0).randbytes(len(whole[scrambled]) - 128)
    scrambled.write_bytes(whole[scrambled][:128] + garbage)
    cut.write_bytes(whole[cut][:1000])

    if "REDIS_URL" in site.env:
        site.spawn(["docketsift", "worker", "--lane", "rounds"])
    site.serve()
    drill.label()
    drill.told(f"A feature file of {LABELLED} was damaged")
    wait_for(lambda: all(path.exists() and path.read_bytes() == whole[path] for path in whole))
    drill.learned()


def test_two_celery_workers_share_one_dockets_embedding_and_analysis(tmp_path, request):
    broker = Redis()
    broker.start()
    request.addfinalizer(broker.kill)
    with (
        Site(tmp_path, services()[0], broker.url) as site,
        closing(psycopg2.connect(site.env["DATABASE_URL"])) as database,
        redis.Redis.from_url(broker.url) as queues,
    ):
        database.autocommit = True
        lanes = ("embedding", "embedding", "bulk")
        workers = [site.spawn(["docketsift", "worker", "--lane", lane]) for lane in lanes]
        wait_for(lambda: queues.info()["blocked_clients"] == len(lanes))
        load(site, 2 * BLOCK)

        def both_ran(condition):
            with database.cursor() as cursor:
                cursor.execute(f"SELECT worker FROM annotator_job WHERE {condition}")
                ran = {int(worker.rpartition(":")[2]) for [worker] in cursor}
            return ran == {worker.pid for worker in workers[:2]}

        # The job for the docket as a whole only deals the work out.
        wait_for(lambda: both_ran("kind = 'embed' AND state = 'done' AND subject <> docket_id"))
        # Analysis passes over its texts until they are embedded.
        embedded = "(SELECT max(finished_at) FROM annotator_job WHERE kind = 'embed')"
        wait_for(lambda: both_ran(f"kind = 'analyse' AND state = 'done' AND due_at > {embedded}"))
