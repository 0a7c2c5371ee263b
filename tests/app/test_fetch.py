"""`docketsift fetch`, with every request sent to the mock."""

import io
import json
import os
from datetime import UTC, datetime, timedelta

import httpx
import pytest
import yaml
from django.core.management import CommandError, call_command

from annotator import limits
from annotator.models import Attachment, Comment, Docket
from annotator.remote import api
from annotator.remote.comments import FAILURES_IN_A_ROW
from annotator.remote.downloads import download
from annotator.remote.spool import Spool
from annotator.remote.web import TRIES, RemoteError, Web
from annotator.selectors.attachments import missing_attachments
from benchmarks.site import Site
from tests import regulations_mock as mock
from tests.regulations_mock import DOCKET, FILES, KEY, START, Regulations, Reply, ToMock
from tests.samples import write_table
from tests.shared_data import FOLDER, needs_shared_data

GATEWAY = "gateway.example"
LETTER = b"The ferry cannot wait for the bridge."
CUT_OFF = Reply(body=LETTER[:9], headers={"Content-Length": len(LETTER)})
FOREIGN = [
    "http://downloads.regulations.gov/a.txt",
    "https://downloads.regulations.gov:8443/a.txt",
    "https://downloads.regulations.gov@other.example/a.txt",
    "https://downloads.regulations.gov\\@other.example/a.txt",
    "https://user@downloads.regulations.gov/a.txt",
    "https://regulations.gov.other.example/a.txt",
    "https://notregulations.gov/a.txt",
    "https://other.example/downloads.regulations.gov/a.txt",
    "https://xn--.example/a.txt",
    "https://[/a.txt",
    "file:///a.txt",
]


class Remote(Regulations):
    def __init__(self, folder):
        super().__init__()
        self.transport, self.slept, self.errors = ToMock(self), [], io.StringIO()
        self.web = Web(httpx.Client(transport=self.transport), print, self.slept.append)
        self.spool = Spool(folder)

    def fetch(self, *flags, docket=DOCKET):
        self.paths.clear()
        out = io.StringIO()
        wiring = dict(transport=self.transport, sleep=self.slept.append, stderr=self.errors)
        call_command("fetch", docket, *flags, stdout=out, **wiring)
        return out.getvalue()

    def listing(self):
        client = api.Api(self.web, os.environ)
        return client.comments(next(client.documents(DOCKET)), None)

    def download(self, *urls, comment_id="C-1"):
        return download(self.web, self.spool, comment_id, urls)

    def fail(self, comment, *replies):
        self.faults[f"/v4/comments/{comment.id}"] += replies

    def fetched(self):
        return [path.rpartition("/")[2] for path in self.paths if "/comments/" in path]


@pytest.fixture
def remote(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv(api.KEY_VARIABLE, KEY)
    monkeypatch.setenv(api.URL_VARIABLE, f"https://{GATEWAY}/v4")
    with Remote(tmp_path) as remote:
        yield remote


def held():
    return set(Comment.objects.values_list("public_id", flat=True))


def missing():
    return [wanted.comment_id for wanted in missing_attachments(Docket.objects.get())]


def redirect(url):
    return Reply(302, headers={"Location": url})


@needs_shared_data
def test_the_mock_takes_only_what_the_openapi_file_documents():
    spec = yaml.safe_load((FOLDER / "dockets/api-v4/openapi.yaml").read_text(encoding="utf-8"))
    assert spec["servers"][0]["url"] == api.DEFAULT_URL
    for path, names in mock.PARAMETERS.items():
        documented = {p["name"]: p["description"] for p in spec["paths"][path]["get"]["parameters"]}
        assert names <= set(documented)
        for name, values in ("page[number]", mock.PAGE_NUMBERS), ("page[size]", mock.PAGE_SIZES):
            assert name not in names or f"{values[0]} and {values[-1]}." in documented[name]


def test_comments_on_every_document_are_imported_and_the_spool_is_cleared(remote, tmp_path):
    remote.add(), remote.add(document=1)
    assert json.loads(remote.fetch("--json", docket=DOCKET.lower()))["rows"] == 2
    assert held() == set(remote.comments)
    assert Docket.objects.get().public_id == DOCKET
    assert not list(tmp_path.glob("fetch/**/*.json"))


def test_a_later_run_asks_only_for_what_is_new_or_modified(remote):
    withdrawn, _, last = remote.add(), remote.add(), remote.add()
    remote.fetch()
    assert "Nothing new" in remote.fetch()
    assert not remote.fetched()
    listed_late = remote.add(last.modified - timedelta(minutes=5))
    withdrawn.withdrawn, withdrawn.modified = True, last.modified + timedelta(days=1)
    remote.fetch()
    assert remote.fetched() == [listed_late.id, withdrawn.id]
    assert Comment.objects.get(public_id=withdrawn.id).status == Comment.Status.WITHDRAWN


@pytest.mark.parametrize("reply", [Reply(500), Reply(body=b"<html>"), CUT_OFF])
def test_a_failed_comment_stops_no_other_and_is_asked_for_again(remote, reply):
    failing, other = remote.add(), remote.add()
    remote.fail(failing, *[reply] * TRIES)
    with pytest.raises(CommandError, match="not fetched"):
        remote.fetch()
    assert held() == {other.id}
    assert failing.id in remote.errors.getvalue()
    remote.fetch()
    assert remote.fetched() == [failing.id]


def test_what_was_fetched_is_imported_when_the_run_stops_on_an_error(remote):
    first, second = remote.add(), remote.add()
    remote.fail(second, Reply(403))
    with pytest.raises(CommandError, match="refused the key"):
        remote.fetch()
    assert held() == {first.id}


def test_an_api_that_keeps_failing_ends_the_run(remote):
    for _ in range(FAILURES_IN_A_ROW + 1):
        remote.fail(remote.add(), *[Reply(503)] * TRIES)
    with pytest.raises(CommandError, match="keeps failing"):
        remote.fetch()
    assert len(set(remote.fetched())) == FAILURES_IN_A_ROW


def test_a_failed_import_keeps_what_was_fetched(remote, monkeypatch):
    comment = remote.add()
    with monkeypatch.context() as patch, pytest.raises(CommandError):
        patch.setattr(limits, "UPLOAD_BYTES", 1)
        remote.fetch()
    remote.fetch()
    assert held() == {comment.id}
    assert not remote.fetched()


def test_the_rate_limit_is_waited_out_aloud(remote):
    comment = remote.add()
    remote.fail(comment, *[Reply(429, headers={"Retry-After": 17})] * (TRIES + 1))
    last_call = remote.answer(f"/v4/dockets/{DOCKET}", KEY)
    last_call.headers["X-RateLimit-Remaining"] = 0
    remote.faults[f"/v4/dockets/{DOCKET}"].append(last_call)
    remote.fetch()
    assert remote.slept == [60] + [17] * (TRIES + 1)
    assert "Waiting 17 s" in remote.errors.getvalue()
    assert held() == {comment.id}


@pytest.mark.parametrize("fold", [0, 1])
@pytest.mark.parametrize("night", [(2024, 3, 10), (2024, 11, 3)])
def test_a_long_list_is_complete_across_a_change_of_the_clocks(remote, night, fold):
    remote.fold = fold
    for n in range(5200):
        remote.add(datetime(*night, 4, tzinfo=UTC) + timedelta(seconds=n // 3 * 7))
    assert {comment.id for comment in remote.listing()} == set(remote.comments)


def test_a_comment_modified_during_the_run_hides_no_other(remote):
    first, *_ = [remote.add() for _ in range(300)]
    listing = remote.listing()
    next(listing)
    first.modified += timedelta(days=999)
    assert {comment.id for comment in listing} == set(remote.comments)


def test_too_many_comments_in_one_second_are_an_error_that_hides_no_later_ones(remote):
    for _ in range(5001):
        remote.add(START)
    later, seen = remote.add(), set()
    with pytest.raises(RemoteError, match=r"only 5,000 .* 2024-06-03 11:00:00 Eastern"):
        seen.update(comment.id for comment in remote.listing())
    assert later.id in seen


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        (api.KEY_VARIABLE, "", "Set REGULATIONS_GOV_API_KEY"),
        (api.KEY_VARIABLE, "secret\nkey", "Set REGULATIONS_GOV_API_KEY"),
        (api.KEY_VARIABLE, "secret", "refused the key"),
        (api.URL_VARIABLE, f"http://{GATEWAY}/v4", "must be an https address"),
    ],
)
def test_a_bad_key_or_address_is_one_line(remote, monkeypatch, variable, value, message):
    monkeypatch.setenv(variable, value)
    with pytest.raises(CommandError, match=message) as raised:
        remote.fetch()
    assert "secret" not in str(raised.value)


def test_an_unknown_docket_or_no_network_is_one_line_and_creates_nothing(remote):
    with pytest.raises(CommandError, match="has no docket NONE-1"):
        remote.fetch(docket="NONE-1")
    remote.transport.offline = True
    with pytest.raises(CommandError, match=f"Cannot reach {GATEWAY}"):
        remote.fetch()
    assert not Docket.objects.exists()


def test_the_key_goes_only_in_its_header_to_the_api(remote, tmp_path):
    remote.files["/a/attachment_1.txt"] = LETTER
    remote.add(attachments=[[f"{FILES}/a/attachment_1.txt"]])
    remote.fail(remote.add(), redirect("https://other.example/"))
    with pytest.raises(CommandError):
        remote.fetch("--attachments")
    sent = {(r.url.host, r.headers.get("X-Api-Key")) for r in remote.transport.requests}
    assert sent == {(GATEWAY, KEY), ("downloads.regulations.gov", None)}
    assert not any(KEY in str(request.url) for request in remote.transport.requests)
    assert not any(KEY.encode() in p.read_bytes() for p in tmp_path.rglob("*") if p.is_file())
    assert not missing()


def test_a_bulk_files_attachments_need_no_key_and_one_failure_stops_no_other(
    remote, monkeypatch, tmp_path
):
    monkeypatch.delenv(api.KEY_VARIABLE)
    rows = [["Document ID", "Comment", "Attachment Files"]]
    rows += [[name, "See attached.", f"{FILES}/{name}/attachment_1.txt"] for name in ("C-1", "C-2")]
    bulk = write_table(tmp_path / "bulk.csv", rows)
    call_command("import", bulk, docket=DOCKET, stdout=io.StringIO())
    remote.faults["/C-1/attachment_1.txt"] = [Reply(500)] * TRIES
    remote.files["/C-2/attachment_1.txt"] = LETTER
    remote.fetch("--attachments-only")
    assert missing() == ["C-1"]
    assert "500" in Attachment.objects.get(comment__public_id="C-1").detail
    assert "not downloaded: 1" in remote.errors.getvalue()
    remote.fetch("--attachments-only")
    assert remote.paths == ["/C-1/attachment_1.txt"]


@pytest.mark.parametrize("fault", [Reply(429), Reply(503), CUT_OFF, Reply(), redirect("/a.txt")])
def test_a_download_outlasts_a_passing_fault(remote, fault):
    remote.files["/a.txt"], remote.faults["/a.txt"] = LETTER, [fault, fault]
    assert remote.download(f"{FILES}/a.txt") == ""
    assert remote.spool.path("C-1", "a.txt").read_bytes() == LETTER


def test_a_download_falls_back_on_the_next_format(remote):
    remote.files["/a.txt"], remote.faults["/a.pdf"] = LETTER, [CUT_OFF] * TRIES
    assert remote.download(f"{FILES}/a.pdf", f"{FILES}/a.txt") == ""
    assert [path.name for path in remote.spool.path("C-1").iterdir()] == ["a.txt"]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Reply(404), "404 Not Found"),
        (CUT_OFF, "cut off"),
        (redirect("/a.txt"), "too many times"),
        (Reply(body=LETTER * 9), "larger than"),
        (Reply(body=LETTER * 9, headers={"Content-Length": None}), "larger than"),
    ],
)
def test_a_failed_download_gives_its_reason_and_leaves_no_file(remote, monkeypatch, reply, reason):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 100)
    remote.faults["/a.txt"] = [reply] * 99
    assert reason in remote.download(f"{FILES}/a.txt")
    assert not remote.spool.has_files()


def test_no_request_leaves_regulations_gov_at_first_or_by_redirect(remote):
    for url in FOREIGN:
        assert remote.download(url)
    assert not remote.transport.requests
    for url in FOREIGN:
        remote.faults["/a.txt"] = [redirect(f"{FILES}/b.txt")] * TRIES
        remote.faults["/b.txt"] = [redirect(url)] * TRIES
        assert remote.download(f"{FILES}/a.txt")
    assert {str(r.url) for r in remote.transport.requests} == {f"{FILES}/a.txt", f"{FILES}/b.txt"}


@pytest.mark.parametrize("name", ["..", "../../x", "/x", "..\\x", "C:x", "x" * 300])
def test_no_id_or_file_name_escapes_the_spool(remote, name):
    assert "file name" in remote.download(f"{FILES}/a.txt", comment_id=name)
    assert "file name" in remote.download(f"{FILES}/%2e%2e")
    remote.add(id=f"{name}/")
    with pytest.raises(CommandError, match="not fetched"):
        remote.fetch()
    assert not remote.fetched()


def test_a_killed_run_fetches_nothing_twice(tmp_path):
    with Regulations() as remote, Site(tmp_path, encoder="off") as site:
        site.env |= {api.KEY_VARIABLE: KEY, api.URL_VARIABLE: f"http://127.0.0.1:{remote.port}/v4"}
        site.env |= {"NO_PROXY": "*", "no_proxy": "*"}
        first, second = remote.add(), remote.add()
        remote.faults[f"/v4/comments/{second.id}"].append(lambda: process.kill())
        process = site.spawn(["docketsift", "fetch", DOCKET])
        process.wait(timeout=120)
        assert json.loads(site.run("fetch", DOCKET, "--json"))["rows"] == 2
        assert remote.paths.count(f"/v4/comments/{first.id}") == 1
