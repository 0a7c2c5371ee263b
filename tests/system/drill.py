"""A running site, with the means to catch its jobs in the act and to check what it kept."""

import itertools
import os
import re
import signal
import socket
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from benchmarks.live_loop import Analyst
from benchmarks.site import wait_for
from tests.samples import LONG_LETTER, OUTLINE, REMARKS, read_table, write_table

LABELLED = "LABELLED"
# Three chunks of an import. The long IDs make an export too large for the sockets' buffers.
LETTERS = [["id", "text"], *([f"C-{n:0190}", LONG_LETTER] for n in range(4100))]


def remarks(count):
    """Comments with a distinct sentence each."""
    kinds = itertools.cycle(itertools.chain(*REMARKS.values()))
    return [["id", "text"], *([f"C-{n}", next(kinds).format(f"mile {n}")] for n in range(count))]


def _holds_sqlites_lock(pid):
    return re.search(rf"POSIX +ADVISORY +WRITE +{pid} ", Path("/proc/locks").read_text())


class Drill:
    def __init__(self, site):
        self.site, self.admin = site, site.client("chief", "admin")
        self.analyst = Analyst(self.admin, LABELLED)
        self.acknowledged, self.numbers = [], itertools.count()

    def get(self, path):
        return self.admin.get(path).raise_for_status().json()

    def status(self):
        return self.get("/api/status/")

    def told(self, words):
        """The status page's accounts that have these words, once there are any."""
        return wait_for(lambda: [i for i in self.status()["incidents"] if words in i["message"]])

    def send(self, docket, rows):
        file = write_table(self.site.folder / "rows.csv", rows).read_bytes()
        return self.admin.post(f"/api/dockets/{docket}/imports/", files={"file": file})

    def upload(self, rows, docket=None):
        """Into a new docket. Gives its id."""
        docket = docket or f"D-{next(self.numbers)}"
        self.admin.post("/api/dockets/", json={"id": docket}).raise_for_status()
        self.send(docket, rows).raise_for_status()
        return docket

    def imported(self, docket, rows):
        """Waits for the import, and checks that it stored each row once."""

        def finished():
            [source] = self.get(f"/api/dockets/{docket}/imports/")["results"]
            return source["state"] in ("done", "failed") and source

        source = wait_for(finished)
        assert (source["state"], source["counts"]["imported"]) == ("done", len(rows) - 1), source
        assert self.get(f"/api/dockets/{docket}/comments/")["count"] == len(rows) - 1

    def add_outline(self, docket):
        issues = [dict(zip(OUTLINE[0], row, strict=True)) for row in OUTLINE[1:]]
        self.admin.post(
            f"/api/dockets/{docket}/issues/", json={"issues": issues}
        ).raise_for_status()

    def prepare_labelling(self, rows):
        self.imported(self.upload(rows, LABELLED), rows)
        self.add_outline(LABELLED)
        wait_for(lambda: self.analyst.status()["round"])

    def _post_answer(self, query):
        body = {"issues": [["FISH", "NOISE", "COST"][query["id"] % 3]], "key": str(query["id"])}
        return self.admin.post(f"/api/queries/{query['id']}/answer/", json=body)

    def answer(self, query):
        reply = self._post_answer(query)
        if reply.status_code == 200:
            self.acknowledged.append((query, reply.json()))
        return reply

    def label(self):
        """Ten answers, which start a round."""
        for query in self.analyst.lease()["queries"]:
            self.answer(query).raise_for_status()
        return LABELLED

    def learned(self):
        """Waits for a round on every acknowledged answer, and checks that each exists once."""
        self.analyst.wait_for_ranking(len(self.acknowledged))
        rows = read_table(self.admin.get(f"{self.analyst.api}exports/sentences.csv").text)
        coded = Counter(row["text"] for row in rows if row["source"] == "coded")
        assert coded == Counter(query["text"] for query, _ in self.acknowledged)
        # Sent again, as by a browser that missed the reply, each finds its first judgement.
        for query, receipt in self.acknowledged[-10:]:
            assert self._post_answer(query).json() == receipt

    def jobs(self, kind, docket, *states):
        status = self.status()
        found = [job for state in states for job in status[state]]
        return [job for job in found if (job["kind"], job["docket"]) == (kind, docket)]

    @contextmanager
    def caught(self, kind, begin, ready=lambda job: True):
        """Freezes a worker in the middle of such a job. If it is too quick, `begin` asks again."""
        docket, pid = wait_for(lambda: self._freeze(kind, begin(), ready))
        try:
            yield docket, pid
        finally:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGCONT)

    def _freeze(self, kind, docket, ready):
        while self.jobs(kind, docket, "waiting", "running"):
            time.sleep(0.01)
            for job in filter(ready, self.jobs(kind, docket, "running")):
                host, _, pid = job["worker"].rpartition(":")
                assert host == socket.gethostname()
                os.kill(int(pid), signal.SIGSTOP)
                still = filter(ready, self.jobs(kind, docket, "running"))
                same = (job["id"], job["worker"]) in [(j["id"], j["worker"]) for j in still]
                if same and not _holds_sqlites_lock(pid):
                    return docket, int(pid)
                os.kill(int(pid), signal.SIGCONT)
        return None

    def mid_import(self):
        """With a chunk stored, and more to come."""
        return self.caught(
            "import", lambda: self.upload(LETTERS), lambda job: job["step"] == "Reading comments"
        )

    def mid_round(self):
        return self.caught("round", self.label)

    @contextmanager
    def mid_export(self, docket):
        """Gives the rest of a download that has begun, and that a small buffer holds back."""
        small = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)]
        url = f"{self.site.url}/api/dockets/{docket}/exports/sentences.csv"
        with (
            httpx.Client(transport=httpx.HTTPTransport(socket_options=small), timeout=60) as client,
            client.stream("GET", url, headers=self.admin.headers) as reply,
        ):
            chunks = reply.raise_for_status().iter_bytes()
            yield itertools.chain([next(chunks)], chunks)
