"""One contract, on built-in workers and on Celery."""

from benchmarks.live_loop import Analyst
from benchmarks.site import wait_for
from tests.samples import DEMO
from tests.system.loop import DOCKET, label_a_round


def test_a_worker_imports_an_upload_and_retrains_after_a_round(site):
    site.start()
    admin = site.client("chief", "admin")
    admin.post("/api/dockets/", json={"id": DOCKET}).raise_for_status()
    site.run("import", "--docket", DOCKET, "--issues", DEMO / "issues.csv")
    upload = {"file": (DEMO / "comments.csv").read_bytes()}
    admin.post(f"/api/dockets/{DOCKET}/imports/", files=upload).raise_for_status()
    wait_for(lambda: Analyst(admin, DOCKET).status()["round"])
    label_a_round(site)
    assert "Traceback" not in site.log.read_text()
