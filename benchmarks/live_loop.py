"""Analysts at work over HTTP. Their answers are for timing, and mean nothing."""

import itertools
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import httpx

from benchmarks.site import wait_for
from benchmarks.timing import report, timed

PACE_SECONDS = 2


class Analyst:
    """Takes one of the suggestions, or none."""

    def __init__(self, client: httpx.Client, docket: str) -> None:
        self.client, self.api = client, f"/api/dockets/{docket}/"

    def get(self, path: str) -> Any:
        return self.client.get(self.api + path).raise_for_status().json()

    def post(self, path: str, **body: object) -> Any:
        return self.client.post(self.api + path, json=body).raise_for_status().json()

    def lease(self) -> Any:
        return self.post("queries/")

    def answer(self, query: dict[str, Any]) -> None:
        body = {"issues": query["suggestions"][query["id"] % 6 :][:1]}
        self.client.post(f"/api/queries/{query['id']}/answer/", json=body).raise_for_status()

    def status(self) -> Any:
        return self.get("status/")

    def wait_for_ranking(self, labels: int) -> None:
        wait_for(lambda: self.status()["learned"] >= labels, pause=0.1)


def read_until(analyst: Analyst, labels: int) -> None:
    """Codes whole comments, a paragraph to an issue, until there are so many labels."""
    codes, times = itertools.cycle(issue["code"] for issue in analyst.get("issues/")), list[float]()
    done = analyst.status()["labelled"]
    for number in range(analyst.status()["comments"]):
        if done >= labels:
            break
        sentences = analyst.get(f"comments/{number}/")["sentences"]
        fresh = {s["wording"]: s for s in sentences if not s["judgement"] and not s["hidden"]}
        issues = {sentence["paragraph"]: next(codes) for sentence in sentences}
        codings = [
            {"wording": wording, "issues": [issues[sentence["paragraph"]]], "seen": None}
            for wording, sentence in fresh.items()
        ]
        if codings:
            with timed(times):
                analyst.post(f"comments/{number}/passages/", codings=codings)
        done += len(codings)
    if times:
        report("Coding a whole comment", times)


def label_together(what: str, team: Sequence[Analyst], seconds: float) -> None:
    waits: list[float] = []
    began = time.monotonic()

    def work(place: int, analyst: Analyst) -> None:
        queries = analyst.lease()["queries"]
        for turn in range(int(seconds / PACE_SECONDS)):
            due = began + (1 + turn + place / len(team)) * PACE_SECONDS
            time.sleep(max(due - time.monotonic(), 0))
            with timed(waits):
                analyst.answer(queries[0])
                queries = analyst.lease()["queries"]

    with ThreadPoolExecutor(len(team)) as pool:
        list(pool.map(work, itertools.count(), team))
    report(what, waits, f", longest {max(waits) * 1000:,.0f} ms")


def time_rankings(analyst: Analyst, rounds: int) -> None:
    """From a round's last answer until the next ranking can be leased."""
    times: list[float] = []
    for _ in range(rounds):
        # A correction retrains at once, so that the next ten answers make a round of their own.
        [first, *_] = analyst.get("comments/0/")["sentences"]
        seen = {"wording": first["wording"], "seen": first["judgement"]}
        analyst.post("comments/0/corrections/", issues=first["issues"], **seen)
        labels, before = (analyst.status()[name] for name in ("labelled", "round"))
        wait_for(lambda: analyst.status()["round"] > before, pause=0.1)  # noqa: B023
        analyst.wait_for_ranking(labels)
        *queries, last = analyst.lease()["queries"]
        for query in queries:
            analyst.answer(query)
        with timed(times):
            analyst.answer(last)
            analyst.wait_for_ranking(labels + len(queries) + 1)
    report(f"A new ranking, with {labels:,} labels", times)
