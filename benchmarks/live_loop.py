"""Times the import, the labelling loop over HTTP, the pages and the exports, on any docket.

python -m benchmarks.live_loop comments.csv --docket ID [--postgres URL --redis URL]
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import httpx
import numpy as np

from benchmarks.site import Site, wait_for

PAGES = [
    *("", "label/", "issues/", "issues/1/?source=predicted", "issues/1/similar/", "progress/"),
    *("comments/", "comments/1/", "reading/", "answers/", "campaigns/", "campaigns/1/"),
    *("search/?q=state", "search/?q=%22of+the%22", "team/", "team/progress/", "log/"),
]


@contextmanager
def timed(times: list[float]) -> Iterator[None]:
    began = time.perf_counter()
    yield
    times.append(time.perf_counter() - began)


def report(what: str, times: list[float]) -> None:
    median, high = np.percentile(times, [50, 95]) * 1000
    spread = f", 95th percentile {high:,.0f} ms, n = {len(times)}" if len(times) > 1 else ""
    print(f"{what:<36}{median:>9,.1f} ms{spread}", flush=True)


@contextmanager
def reported(what: str) -> Iterator[None]:
    times: list[float] = []
    with timed(times):
        yield
    report(what, times)


class Analyst:
    """Takes one of the suggestions, or none. The answers are for timing, and mean nothing."""

    def __init__(self, client: httpx.Client, docket: str) -> None:
        self.client, self.api = client, f"/api/dockets/{docket}/"

    def lease(self) -> Any:
        return self.client.post(f"{self.api}queries/").raise_for_status().json()

    def answer(self, query: dict[str, Any]) -> None:
        body = {"issues": query["suggestions"][query["id"] % 6 :][:1]}
        self.client.post(f"/api/queries/{query['id']}/answer/", json=body).raise_for_status()

    def status(self) -> Any:
        return self.client.get(f"{self.api}status/").raise_for_status().json()

    def wait_for_ranking(self, labels: int) -> None:
        wait_for(lambda: self.status()["learned"] >= labels, pause=0.1)


def label(analyst: Analyst, rounds: int) -> None:
    waits: list[float] = []
    rankings: list[float] = []
    for _ in range(rounds):
        labels = analyst.status()["labelled"]
        for query in analyst.lease()["queries"]:
            with timed(waits):
                analyst.answer(query)
                analyst.lease()
        with timed(rankings):
            analyst.wait_for_ranking(labels + 10)
        rankings[-1] += waits[-1]
    report("An answer plus the next ten", waits)
    report("Last answer to new ranking", rankings)


def browse(site: Site, docket: str) -> None:
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as browser:
        link = site.sign_in_link()
        browser.get(link)
        browser.post(link, data={"csrfmiddlewaretoken": browser.cookies["docketsift_csrf"]})
        for page in PAGES:
            times: list[float] = []
            for _ in range(10):
                with timed(times):
                    browser.get(f"/dockets/{docket}/{page}").raise_for_status()
            report(f"Page /{page}", times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--docket", required=True)
    parser.add_argument("--issues", type=Path, default=str(files("annotator") / "demo/issues.csv"))
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--settled", action="store_true", help="let embedding finish first")
    parser.add_argument("--postgres", default="", metavar="URL")
    parser.add_argument("--redis", default="", metavar="URL")
    args = parser.parse_args()
    docket = ("--docket", args.docket)
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), args.postgres, args.redis) as site,
    ):
        with reported("Import, with the first queries"):
            site.run("import", args.file.absolute(), *docket, "--issues", args.issues.absolute())
        analyst = Analyst(site.client("analyst"), args.docket)
        site.start()
        # Embedding then goes on behind the labelling, as it would.
        wait_for(lambda: analyst.status()["embedded"], pause=0.5)
        wait_for(lambda: not (args.settled and analyst.status()["busy"]), 3 * 3600, pause=2)
        print(analyst.status())
        label(analyst, args.rounds)
        browse(site, args.docket)
        for what in ("comments", "sentences"):
            with reported(f"Export {what}"):
                site.run("export", what, *docket, "--out", "export.csv")


if __name__ == "__main__":
    main()
