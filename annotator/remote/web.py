"""HTTP requests, their failures, and when to try again."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from typing import TypeVar

import httpx

from annotator.errors import InputError

T = TypeVar("T")

TRIES = 5
TIMEOUT_SECONDS = 60
RATE_LIMIT_PAUSE_SECONDS = 60
LONGEST_PAUSE_SECONDS = 3600


class RemoteError(InputError):
    """One request failed, and others may yet succeed."""

    def __init__(self, reason: str, status: int = 0, pause: float = 0) -> None:
        super().__init__(reason)
        self.status = status
        self.pause = pause


class PassingError(RemoteError):
    """Worth another try."""


class UnreachableError(PassingError):
    def __init__(self, host: str, cause: Exception) -> None:
        super().__init__(f"Cannot reach {host}: {str(cause) or 'no answer'}.")
        self.host = host


@dataclass
class Web:
    client: httpx.Client
    say: Callable[[str], None]
    sleep: Callable[[float], None] = time.sleep

    @contextmanager
    def get(self, url: httpx.URL, headers: dict[str, str]) -> Iterator[httpx.Response]:
        """A reply to stream. Redirects are left to the caller, who knows where they may lead."""
        try:
            with self.client.stream(
                "GET", url, headers=headers, follow_redirects=False, timeout=TIMEOUT_SECONDS
            ) as reply:
                if reply.status_code != httpx.codes.OK and not reply.has_redirect_location:
                    raise _refusal(reply)
                yield reply
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise UnreachableError(url.host, error) from error
        except httpx.TimeoutException as error:
            raise PassingError("The server stopped answering.") from error
        except httpx.RequestError as error:
            raise PassingError("The reply was cut off or garbled.") from error

    def retry(self, attempt: Callable[[], T], rate_limit_waits: int = 0) -> T:
        """`rate_limit_waits` is how many 429 replies do not count as a try."""
        tries = 0
        while True:
            try:
                return attempt()
            except PassingError as error:
                limited = error.status == httpx.codes.TOO_MANY_REQUESTS
                if limited and rate_limit_waits:
                    rate_limit_waits -= 1
                else:
                    tries += 1
                if tries == TRIES:
                    raise
                if limited:
                    self.wait_for_rate_limit(error.pause)
                elif error.pause:
                    self._wait("The server is busy.", error.pause)
                else:
                    self.sleep(2 ** (tries - 1))

    def wait_for_rate_limit(self, seconds: float = 0) -> None:
        self._wait("The rate limit is reached.", seconds or RATE_LIMIT_PAUSE_SECONDS)

    def _wait(self, reason: str, seconds: float) -> None:
        self.say(f"{reason} Waiting {seconds:,.0f} s.")
        self.sleep(seconds)


def _refusal(reply: httpx.Response) -> RemoteError:
    # The server's own words are left out, since a gateway may echo the key.
    status = reply.status_code
    passing = reply.is_server_error or status == httpx.codes.TOO_MANY_REQUESTS
    answer = f"{status} {httpx.codes.get_reason_phrase(status)}".strip()
    kind = PassingError if passing else RemoteError
    return kind(f"The server answered {answer}.", status, _retry_after(reply))


def _retry_after(reply: httpx.Response) -> float:
    header = reply.headers.get("Retry-After", "")
    try:
        date = parsedate_tz(header)
        seconds = mktime_tz(date) - time.time() if date else int(header)
    except (ValueError, OverflowError):
        return 0
    return min(max(seconds, 1), LONGEST_PAUSE_SECONDS)
