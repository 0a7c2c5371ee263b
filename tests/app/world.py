"""One docket, driven over HTTP as its people would."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from annotator.actions.dockets import create_docket
from annotator.actions.people import grant_role
from annotator.jobs.runner import due_jobs, run_job
from annotator.models import Job, Role
from annotator.selectors.outline import codebook_of
from tests.samples import TRUTH, read_table, write_table

# Most tests are not about arguments, and leave their analysis waiting.
ANALYSIS = (Job.Kind.TEXTS, Job.Kind.TREE)


def work(*kinds):
    """Run every job that is due, or those of these kinds."""
    while job := (
        due_jobs().filter(kind__in=kinds) if kinds else due_jobs().exclude(kind__in=ANALYSIS)
    ).first():
        assert run_job(job.pk)


def analyse_all():
    """Run every job, without waiting for those that were put off."""
    for job in iter(Job.objects.filter(state=Job.State.PENDING).order_by("due_at").first, None):
        assert not job.error and run_job(job.pk), job.error
        if job.kind == Job.Kind.ROUND:
            # With no encoder, each round asks for another try at embedding.
            Job.objects.filter(state=Job.State.PENDING, kind=Job.Kind.EMBED).delete()


def count_queries(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)


class World:
    def __init__(self, public_id, folder):
        self.docket, self.folder = create_docket(None, public_id), folder
        self.api, self.url = f"/api/dockets/{public_id}/", f"/dockets/{public_id}/"
        self.admin = self.person("admin", Role.ADMIN)
        self.analyst = self.person("analyst")

    @property
    def codebook(self):
        return codebook_of(self.docket)

    def person(self, name, role=Role.ANALYST):
        client = APIClient()
        client.user = grant_role(None, f"{name}-{self.docket.public_id}", role, self.docket)[0]
        client.force_login(client.user)
        return client

    def upload(self, source, **options):
        """Rows, or the path of a file."""
        path = write_table(self.folder / "rows.csv", source) if isinstance(source, list) else source
        with path.open("rb") as file:
            reply = self.admin.post(f"{self.api}imports/", {"file": file, **options}, "multipart")
        assert reply.status_code == 202, reply.content
        return f"{self.api}imports/{reply.json()['id']}/"

    def load(self, source, **options):
        url = self.upload(source, **options)
        work()
        assert not self.docket.jobs.filter(state=Job.State.PENDING).exclude(error="").exists()
        return self.admin.get(url).json()

    def add_outline(self, rows):
        issues = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
        return self.admin.post(f"{self.api}issues/", {"issues": issues})

    def lease(self, client=None):
        reply = (client or self.analyst).post(f"{self.api}queries/")
        assert reply.status_code == 200, reply.content
        return reply.json()["queries"]

    def act(self, query, action, client=None, **body):
        return (client or self.analyst).post(f"/api/queries/{query['id']}/{action}/", body)

    def answer(self, query, issues, client=None, **body):
        return self.act(query, "answer", client, issues=issues, **body)

    def label_round(self, client=None):
        queries = self.lease(client)
        for query in queries:
            issues = [TRUTH[query["text"]]] if query["text"] in TRUTH else []
            assert self.answer(query, issues, client).status_code == 200
        return queries

    def sentence(self, number, position=1):
        return self.admin.get(f"{self.api}comments/{number}/").json()["sentences"][position - 1]

    def correct(self, number, issues, position=1, client=None, **body):
        sentence = self.sentence(number, position)
        body = {"wording": sentence["wording"], "seen": sentence["judgement"], **body}
        url = f"{self.api}comments/{number}/corrections/"
        return (client or self.admin).post(url, {"issues": issues, **body})

    def export(self, what):
        reply = self.admin.get(f"{self.api}exports/{what}.csv")
        return read_table(b"".join(reply.streaming_content).decode())

    def labels_of(self, text):
        return [(r["issues"], r["source"]) for r in self.export("sentences") if r["text"] == text]

    def status(self):
        return self.admin.get(f"{self.api}status/").json()
