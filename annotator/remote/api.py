"""The regulations.gov API, version 4: its key, its paging and its rate limit."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple, TypeVar
from urllib.parse import quote
from zoneinfo import ZoneInfo

import httpx

from annotator.errors import InputError
from annotator.remote.web import PassingError, RemoteError, UnreachableError, Web

T = TypeVar("T")

KEY_VARIABLE = "REGULATIONS_GOV_API_KEY"
URL_VARIABLE = "REGULATIONS_GOV_API_URL"
DEFAULT_URL = "https://api.regulations.gov/v4"
LOOPBACK = {"127.0.0.1", "::1", "localhost"}
PAGE_SIZE = 250
LAST_PAGE = 20
# The limit is hourly, so this outlasts it at a minute a wait.
RATE_LIMIT_WAITS = 120
EASTERN = ZoneInfo("America/New_York")


class Listed(NamedTuple):
    id: str
    object_id: str
    modified: datetime


class Api:
    def __init__(self, web: Web, environment: Mapping[str, str]) -> None:
        self._web = web
        self._key = _key(environment)
        self._url = _address(environment)
        self._calls_used_up = False

    def docket(self, public_id: str) -> tuple[str, str]:
        """Its ID as regulations.gov spells it, and its title."""
        try:
            return self._get(f"dockets/{quote(public_id, safe='')}", {}, _read_docket)
        except RemoteError as error:
            if error.status in (httpx.codes.BAD_REQUEST, httpx.codes.NOT_FOUND):
                raise InputError(f"regulations.gov has no docket {public_id}.") from error
            raise

    def documents(self, docket_id: str) -> Iterator[Listed]:
        return self._list("documents", {"filter[docketId]": docket_id}, None)

    def comments(self, document: Listed, since: datetime | None) -> Iterator[Listed]:
        return self._list("comments", {"filter[commentOnId]": document.object_id}, since)

    def comment(self, comment_id: str) -> bytes:
        def checked(body: bytes) -> bytes:
            if json.loads(body)["data"]["id"] != comment_id:
                raise RemoteError("The reply is about another comment.")
            return body

        path = f"comments/{quote(comment_id, safe='')}"
        return self._get(path, {"include": "attachments"}, checked)

    def _list(self, path: str, query: dict[str, str], since: datetime | None) -> Iterator[Listed]:
        """Oldest change first. Windows overlap, so a record can come more than once.

        A new window starts as soon as the date allows. Page numbers alone would skip a record
        whenever an earlier one is modified, and so moves to the end, during the run.
        """
        start, page, crowded = _window_start(since) if since else "", 1, ""
        while True:
            records, total = self._page(path, query, start, page)
            yield from records
            if page * PAGE_SIZE >= total:
                break
            if not records:
                raise RemoteError(f"The list of {path} ended early.")
            following = _window_start(records[-1].modified)
            if following <= start and page < LAST_PAGE:
                page += 1
                continue
            if following <= start:
                crowded = start
                following = _window_start(records[-1].modified + timedelta(seconds=1))
                if following <= start:
                    break
            start, page = following, 1
        if crowded:
            raise RemoteError(
                f"The API lists only {PAGE_SIZE * LAST_PAGE:,} of the {path} modified at {crowded} "
                "Eastern time. Import the docket's bulk download to get the rest."
            )

    def _page(
        self, path: str, query: dict[str, str], start: str, page: int
    ) -> tuple[list[Listed], int]:
        query = query | {
            "sort": "lastModifiedDate,documentId",
            "page[size]": str(PAGE_SIZE),
            "page[number]": str(page),
        }
        if start:
            query["filter[lastModifiedDate][ge]"] = start
        return self._get(path, query, _read_page)

    def _get(self, path: str, query: dict[str, str], read: Callable[[bytes], T]) -> T:
        url = httpx.URL(f"{self._url}/{path}", params=query)
        try:
            return self._web.retry(lambda: self._call(url, read), RATE_LIMIT_WAITS)
        except RemoteError as error:
            # No other call would fare better, so these end the run.
            if error.status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
                raise InputError(f"The API refused the key in {KEY_VARIABLE}.") from error
            if isinstance(error, UnreachableError) or error.status == httpx.codes.TOO_MANY_REQUESTS:
                raise InputError(str(error)) from error
            raise

    def _call(self, url: httpx.URL, read: Callable[[bytes], T]) -> T:
        if self._calls_used_up:
            self._calls_used_up = False
            self._web.wait_for_rate_limit()
        with self._web.get(url, {"X-Api-Key": self._key}) as reply:
            if reply.has_redirect_location:
                raise RemoteError("The API answered with a redirect, which the key may not follow.")
            self._calls_used_up = reply.headers.get("X-RateLimit-Remaining") == "0"
            body = reply.read()
        try:
            return read(body)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise PassingError("The reply is not what the regulations.gov API sends.") from error


def _read_docket(body: bytes) -> tuple[str, str]:
    data = json.loads(body)["data"]
    return str(data["id"]), str(data["attributes"].get("title") or "")


def _read_page(body: bytes) -> tuple[list[Listed], int]:
    reply = json.loads(body)
    records = [
        Listed(
            str(record["id"]),
            str(record["attributes"]["objectId"]),
            datetime.fromisoformat(record["attributes"]["lastModifiedDate"]),
        )
        for record in reply["data"]
    ]
    return records, int(reply["meta"]["totalElements"])


def _window_start(moment: datetime) -> str:
    """The filter's Eastern time, which never means later than `moment`."""
    local = moment.astimezone(EASTERN)
    if local.utcoffset() != local.replace(fold=1).utcoffset():
        # The clocks are about to go back, and the API may take this hour for its repeat.
        local = local.replace(minute=0, second=0) - timedelta(seconds=1)
    return local.strftime("%Y-%m-%d %H:%M:%S")


def _key(environment: Mapping[str, str]) -> str:
    key = environment.get(KEY_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]+", key):
        raise InputError(f"Set {KEY_VARIABLE} to your regulations.gov API key.")
    return key


def _address(environment: Mapping[str, str]) -> str:
    address = (environment.get(URL_VARIABLE, "").strip() or DEFAULT_URL).rstrip("/")
    try:
        url = httpx.URL(address)
        private = url.scheme == "https" or (url.scheme == "http" and url.host in LOOPBACK)
        if private and url.host and not url.query:
            return address
    except (httpx.InvalidURL, ValueError):
        pass
    raise InputError(f"{URL_VARIABLE} must be an https address, such as {DEFAULT_URL}.")
