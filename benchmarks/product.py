"""Times every feature through its page, API call and command, on any docket, as real processes.

python -m benchmarks.product comments.csv --docket ID [--postgres URL --redis URL] [--stand-in]
"""

import argparse
import tempfile
import time
from importlib.resources import files
from pathlib import Path

from benchmarks.live_loop import Analyst, label_together, read_until, time_rankings
from benchmarks.pages import browse
from benchmarks.site import Site, wait_for
from benchmarks.timing import command, report, reported

DEMO = Path(str(files("annotator"))) / "demo"
TEAM, LABELS = 20, 5_000
EXPORTS = (
    *("comments.csv", "sentences.csv", "ledger.xlsx", "excerpts.csv", "arguments.csv"),
    *("response.docx", "method.docx"),
)
HOURS = 3600
SETTINGS = "--settings=annotator.site.settings"
# For `manage.py shell`. Vectors cost the same to use whatever they hold.
STAND_IN = """
import numpy as np
from annotator.jobs.training import Corpus
from annotator.models import Docket
shards = Corpus(Docket.objects.get()).shards
real = shards.read(np.array(shards.rows(int(shards.ready.argmax()))))
for block in np.flatnonzero(~shards.ready):
    shape = (len(shards.rows(block)), real.shape[1])
    shards.write(block, np.resize(np.roll(real, block, 0), shape))
"""


def analyse(admin: Analyst) -> None:
    began = time.perf_counter()

    def reached(stage: str) -> bool:
        sums = admin.get("opinions/")
        return bool(sums["texts"] and sums[stage] == sums["texts"])

    for what, done in (
        ("Every sentence embedded", lambda: not admin.status()["busy"]),
        ("Every tree and stance", lambda: reached("analysed")),
        ("Every frame", lambda: reached("framed")),
    ):
        wait_for(done, 12 * HOURS, pause=1)
        report(f"{what}, since serve", [time.perf_counter() - began])


def predict(admin: Analyst, team: list[Analyst]) -> None:
    """Of a docket too large to be predicted within its rounds."""
    wait_for(lambda: not admin.status()["predicting"], HOURS, pause=0.5)
    time_rankings(admin, 1)
    wait_for(lambda: admin.status()["predicting"], HOURS, pause=0.5)
    with reported("Fresh predictions for every distinct sentence"):
        label_together("An answer plus the next ten, while predicting", team[:4], 20)
        wait_for(lambda: not admin.status()["predicting"], HOURS, pause=0.5)


def measure(site: Site, options: argparse.Namespace) -> None:
    docket = options.docket
    given = ("--issues", options.issues.absolute(), "--proposal", options.proposal.absolute())
    command(site, "Import", "import", options.file.absolute(), "--docket", docket, *given)
    admin = Analyst(site.client("timer", "admin"), docket)
    with reported("From serve to the first page"):
        running = [site.serve()]
        admin.status()
    if "REDIS_URL" in site.env:
        running.append(site.spawn(["docketsift", "worker"]))
    if not options.stand_in:
        analyse(admin)
    team = [Analyst(site.client(f"analyst-{n}"), docket) for n in range(TEAM)]
    read_until(admin, LABELS)
    wait_for(lambda: admin.status()["embedded"], HOURS, pause=0.5)
    label_together(f"An answer plus the next ten, {TEAM} analysts", team, 60)
    time_rankings(admin, 5)
    if options.stand_in:
        site.spawn(["python", "-m", "django", "shell", SETTINGS, "-c", STAND_IN]).wait()
        predict(admin, team)
    browse(site, admin, docket)
    print(admin.status())
    for process in running:
        process.terminate()
        process.wait()
    for name in EXPORTS:
        what = Path(name).stem
        command(site, f"Export {name}", "export", what, "--docket", docket, "--out", name)
    command(site, "Backup", "backup", "backup.zip")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--docket", required=True)
    parser.add_argument("--issues", type=Path, default=DEMO / "issues.csv")
    parser.add_argument("--proposal", type=Path, default=DEMO / "proposal.txt")
    parser.add_argument(
        "--stand-in",
        action="store_true",
        help="for a large docket: label while it is embedded, then copy vectors for the rest",
    )
    parser.add_argument("--postgres", default="", metavar="URL")
    parser.add_argument("--redis", default="", metavar="URL")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), options.postgres, options.redis) as site,
    ):
        measure(site, options)


if __name__ == "__main__":
    main()
