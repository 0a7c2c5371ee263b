"""regulations.gov on loopback: the API as its OpenAPI file describes it, and the file host."""

import json
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit
from zoneinfo import ZoneInfo

import httpx

KEY = "key-for-the-mock"
DOCKET = "TEST-2024-0001"
FILES = "https://downloads.regulations.gov"
START = datetime(2024, 6, 3, 15, tzinfo=UTC)
PAGING = {"filter[lastModifiedDate]", "sort", "page[number]", "page[size]"}
PARAMETERS = {
    "/dockets/{docketId}": set(),
    "/documents": {"filter[docketId]", *PAGING},
    "/comments": {"filter[commentOnId]", *PAGING},
    "/comments/{commentId}": {"include"},
}
PAGE_NUMBERS = range(1, 21)
PAGE_SIZES = range(5, 251)


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)


@dataclass
class Record:
    id: str
    parent: str
    modified: datetime
    text: str = ""
    withdrawn: bool = False
    attachments: tuple = ()

    @property
    def stamp(self):
        return self.modified.strftime("%Y-%m-%dT%H:%M:%SZ")


def object_id(public_id):
    return f"object-{public_id}"


def as_json(value):
    return Reply(body=json.dumps(value).encode())


class Regulations:
    def __init__(self):
        self.documents = [Record(f"{DOCKET}-000{n}", DOCKET, START) for n in (1, 2)]
        self.comments = {}
        self.files = {}
        # By path: replies, or functions that may return one, used up before the true reply.
        self.faults = defaultdict(list)
        self.paths = []
        # How an Eastern time in the hour that repeats is read, which is not documented.
        self.fold = 0
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.regulations = self
        self.port = self.server.server_port

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def add(self, modified=None, document=0, id=None, **values):
        number = len(self.comments) + 10
        record = Record(
            id or f"{DOCKET}-{number:05}",
            object_id(self.documents[document].id),
            modified or START + timedelta(days=number),
            f"Open the bridge {number} times a day.",
            **values,
        )
        self.comments[record.id] = record
        return record

    def answer(self, target, key):
        url = urlsplit(target)
        path, query = unquote(url.path), dict(parse_qsl(url.query))
        self.paths.append(path)
        if self.faults[path]:
            fault = self.faults[path].pop(0)
            if reply := fault() if callable(fault) else fault:
                return reply
        if not path.startswith("/v4/"):
            return Reply(body=self.files[path]) if path in self.files else Reply(404)
        if key != KEY:
            return Reply(403, f"{key} is not a key".encode())
        kind, _, name = path.removeprefix("/v4/").partition("/")
        allowed = PARAMETERS[f"/{kind}/{{{kind[:-1]}Id}}" if name else f"/{kind}"]
        try:
            if {parameter.removesuffix("[ge]") for parameter in query} - allowed:
                raise ValueError
            return self._one(kind, name, query) if name else self._list(kind, query)
        except ValueError:
            return Reply(400)

    def _one(self, kind, name, query):
        if kind == "dockets" and name.upper() == DOCKET:
            return as_json({"data": {"id": DOCKET, "attributes": {"title": "Drawbridge hours"}}})
        if kind == "dockets" or name not in self.comments:
            return Reply(404)
        record = self.comments[name]
        attributes = {
            "comment": None if record.withdrawn else record.text,
            "commentOn": record.parent,
            "commentOnDocumentId": record.parent.removeprefix(object_id("")),
            "docketId": DOCKET,
            "documentType": "Public Submission",
            "modifyDate": record.stamp,
            "postedDate": "2024-06-03T04:00:00Z",
            "withdrawn": record.withdrawn,
        }
        reply = {"data": {"id": name, "type": "comments", "attributes": attributes}}
        if query.get("include") == "attachments" and record.attachments:
            reply["included"] = [
                {
                    "id": f"{name}-{order}",
                    "type": "attachments",
                    "attributes": {
                        "docOrder": order,
                        "title": "Letter",
                        "fileFormats": [
                            {"fileUrl": url, "format": url.rpartition(".")[2]} for url in urls
                        ],
                    },
                }
                for order, urls in enumerate(record.attachments, 1)
            ]
        return as_json(reply)

    def _list(self, kind, query):
        number, size = int(query.get("page[number]", 1)), int(query.get("page[size]", 25))
        if number not in PAGE_NUMBERS or size not in PAGE_SIZES:
            raise ValueError
        parent = query.get("filter[docketId]") or query.get("filter[commentOnId]")
        records = self.documents if kind == "documents" else self.comments.values()
        records = [record for record in records if record.parent == parent]
        if since := query.get("filter[lastModifiedDate][ge]"):
            eastern = datetime.strptime(since, "%Y-%m-%d %H:%M:%S")
            since = eastern.replace(tzinfo=ZoneInfo("America/New_York"), fold=self.fold)
            records = [record for record in records if record.modified >= since.astimezone(UTC)]
        if query.get("sort") == "lastModifiedDate,documentId":
            records.sort(key=lambda record: (record.modified, record.id))
        else:
            records.reverse()
        data = [
            {
                "id": record.id,
                "type": kind,
                "attributes": {"objectId": object_id(record.id), "lastModifiedDate": record.stamp},
            }
            for record in records[(number - 1) * size : number * size]
        ]
        more = number * size < len(records) and number + 1 in PAGE_NUMBERS
        return as_json({"data": data, "meta": {"totalElements": len(records), "hasNextPage": more}})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        reply = self.server.regulations.answer(self.path, self.headers.get("X-Api-Key"))
        self.send_response(reply.status)
        for name, value in ({"Content-Length": len(reply.body)} | reply.headers).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *_):
        pass


class ToMock(httpx.HTTPTransport):
    """Sends every request to the mock, whatever its address, and records it as it was asked."""

    def __init__(self, regulations):
        super().__init__(verify=False)  # It speaks no TLS, and certificates are slow to load.
        self.port = regulations.port
        self.requests = []
        self.offline = False

    def handle_request(self, request):
        self.requests.append(request)
        if self.offline:
            raise httpx.ConnectError("Network is unreachable")
        url = httpx.URL(
            scheme="http", host="127.0.0.1", port=self.port, raw_path=request.url.raw_path
        )
        return super().handle_request(httpx.Request("GET", url, headers=request.headers))
