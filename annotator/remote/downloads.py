"""Attachments, from regulations.gov's own hosts into the spool."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import httpx

from annotator import limits
from annotator.errors import InputError
from annotator.remote.spool import Spool
from annotator.remote.web import PassingError, RemoteError, UnreachableError, Web

OWN_HOST = re.compile(rb"([a-z0-9-]{1,63}\.)*regulations\.gov")
FILE_HOST = "downloads.regulations.gov"
REDIRECTS = 5


def download(web: Web, spool: Spool, comment_id: str, addresses: Sequence[str]) -> str:
    """Saves the first format that arrives. If none does, returns why the best one did not."""
    reasons = []
    for address in addresses:
        try:
            _download_format(web, spool, comment_id, address)
        except RemoteError as error:
            reasons.append(str(error))
        else:
            return ""
    return reasons[0] if reasons else ""


def _download_format(web: Web, spool: Spool, comment_id: str, address: str) -> None:
    try:
        url = _permitted(httpx.URL(address))
        path = spool.path(comment_id, url.path.rpartition("/")[2])
        web.retry(lambda: _save(web, spool, url, path))
    except (httpx.InvalidURL, UnicodeError) as error:
        raise RemoteError("The address is not valid.") from error
    except UnreachableError as error:
        # Without this host every download would fail; any other may be one mistyped address.
        if error.host == FILE_HOST:
            raise InputError(str(error)) from error
        raise


def _permitted(url: httpx.URL) -> httpx.URL:
    """Judges the parsed address that is then requested, so no two parsers can disagree."""
    plain = url.scheme == "https" and url.port in (None, 443) and not url.userinfo
    if not (plain and OWN_HOST.fullmatch(url.raw_host)):
        raise RemoteError("The address leads outside https://regulations.gov and its subdomains.")
    return url


def _save(web: Web, spool: Spool, url: httpx.URL, path: Path) -> None:
    for _ in range(REDIRECTS + 1):
        with web.get(url, {"Accept-Encoding": "identity"}) as reply:
            if not reply.next_request:
                spool.write(path, _blocks(reply))
                return
            url = _permitted(reply.next_request.url)
    raise RemoteError("The address redirects too many times.")


def _blocks(reply: httpx.Response) -> Iterator[bytes]:
    _check_size(int(reply.headers.get("Content-Length", 0)))
    size = 0
    for block in reply.iter_bytes():
        size += len(block)
        _check_size(size)
        yield block
    if not size:
        raise PassingError("The server sent an empty file.")


def _check_size(size: int) -> None:
    if size > limits.DOCUMENT_BYTES:
        raise RemoteError(f"The file is larger than {limits.DOCUMENT_BYTES // 2**20} MB.")
