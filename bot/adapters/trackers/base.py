"""The interface to a tracker, and the HTTP that its clients share."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Protocol

import httpx

from bot.core.trackers import Cursor, Fault, Snapshot

Json = Any
REQUEST_SECONDS = 30
# At 50 or 100 to a page, this is past the size of any project that one channel works on.
MOST_PAGES = 1000
_FAULTS = {
    401: Fault.REFUSED,
    403: Fault.REFUSED,
    404: Fault.NOT_FOUND,
    410: Fault.NOT_FOUND,
    429: Fault.RATE_LIMITED,
}


class TrackerUnavailable(Exception):
    """A tracker or a feed could not be read. It holds nothing of the request or the reply."""

    def __init__(self, fault: Fault, retry_after: float | None = None) -> None:
        super().__init__(fault.name.lower())
        self.fault, self.retry_after = fault, retry_after


@dataclass(frozen=True)
class Page:
    """Some of a reply."""

    tickets: Sequence[Snapshot]
    etag: str | None = None
    """What to send next time to ask whether anything has changed."""


class Tracker(Protocol):
    """One service. `project` is a project's key there. Each method raises `TrackerUnavailable`."""

    def changed(self, project: str, cursor: Cursor) -> AsyncIterator[Page]:
        """All that has changed since the cursor. A ticket may come twice."""

    def open(self, project: str) -> AsyncIterator[Page]:
        """All that is open."""

    async def again(self, project: str, tickets: Sequence[Snapshot]) -> list[Snapshot]:
        """These tickets as they are now, without any that have been deleted or moved away."""

    async def check(self, project: str) -> None:
        """Makes sure that the token is good and can see the project."""


async def send(client: httpx.AsyncClient, method: str, url: str, **options: Any) -> httpx.Response:
    """One request, within a time limit for the whole of it. Its status is not looked at."""
    try:
        async with asyncio.timeout(REQUEST_SECONDS):
            return await client.request(method, url, follow_redirects=True, timeout=None, **options)
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError):
        raise TrackerUnavailable(Fault.DOWN) from None


def require_success(reply: httpx.Response) -> None:
    if not reply.is_success:
        fault = _FAULTS.get(reply.status_code, Fault.DOWN if reply.is_server_error else Fault.UNREADABLE)
        raise TrackerUnavailable(fault, seconds(reply, "retry-after"))


def seconds(reply: httpx.Response, header: str) -> float | None:
    value: str = reply.headers.get(header, "")
    return float(value) if value.isdecimal() else None


@contextmanager
def parsing() -> Iterator[None]:
    """Turns a reply of an unexpected shape, such as a proxy's page, into a fault."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError):
        raise TrackerUnavailable(Fault.UNREADABLE) from None


class Paging:
    """Stops a reply whose pages go round in a circle."""

    def __init__(self) -> None:
        self._seen: set[object] = set()

    def follow(self, token: object) -> None:
        if token in self._seen or len(self._seen) >= MOST_PAGES:
            raise TrackerUnavailable(Fault.UNREADABLE)
        self._seen.add(token)


def moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def day(text: str | None) -> date | None:
    """The date as it is written, whatever time and zone follow it."""
    return date.fromisoformat(text[:10]) if text else None
