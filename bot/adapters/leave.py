"""Calendars of leave, as ICS feeds. A feed's address is a secret."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any

import httpx
from dateutil.rrule import rrulestr
from icalendar import Calendar

from bot.adapters.threads import run_in_thread
from bot.adapters.trackers.base import TrackerUnavailable, parsing, require_success, send
from bot.core.calendar import DAY
from bot.core.ids import stable_id
from bot.core.trackers import Fault
from bot.core.updates import Period

LARGEST = 20_000_000
MOST_REPEATS = 5000
A_WORKING_DAY = timedelta(hours=7)
_PART_OF_A_DAY = re.compile(r"\b0[.,]\d+ days?\b|\bhalf[ -]day\b|½|\b[1-6](?:[.,]\d+)? hours?\b", re.I)
# Some servers refuse a client that does not look like a browser.
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; standup-pm)"}


@dataclass(frozen=True)
class Leave:
    """One entry of a feed. Its words may tell of an illness, so they are only matched and never kept."""

    words: str
    emails: tuple[str, ...]
    days: Period


class LeaveFeed:
    """One calendar."""

    def __init__(self, client: httpx.AsyncClient, url: str) -> None:
        self._client, self._url = client, re.sub(r"^webcals?:", "https:", url, flags=re.I)
        self.id = f"feed:{stable_id(self._url)}"

    async def read(self, within: Period) -> list[Leave]:
        """The whole days of leave that touch a period. It raises `TrackerUnavailable`."""
        reply = await send(self._client, "GET", self._url, headers=_HEADERS)
        require_success(reply)
        if len(reply.content) > LARGEST:
            raise TrackerUnavailable(Fault.UNREADABLE)
        with parsing():
            return await run_in_thread(lambda: list(_entries(reply.content, within)))


def _entries(body: bytes, within: Period) -> Iterator[Leave]:
    calendar: Any = Calendar.from_ical(body)
    if calendar.name != "VCALENDAR":
        raise ValueError("no calendar")
    replaced = {(e.get("UID"), _day(e["RECURRENCE-ID"].dt)) for e in calendar.events if "RECURRENCE-ID" in e}
    for event in calendar.events:
        words = str(event.get("SUMMARY", ""))
        if event.get("STATUS", "").upper() in ("CANCELLED", "TENTATIVE") or _PART_OF_A_DAY.search(words):
            continue
        if (days := _whole_days(event.start, event.end)) is None:
            continue
        attendees = [str(each).lower().removeprefix("mailto:") for each in _several(event.get("ATTENDEE"))]
        skipped = {_day(each.dt) for dates in _several(event.get("EXDATE")) for each in dates.dts}
        for first in _starts(event, days.first, within.last):
            last = first + (days.last - days.first)
            is_replaced = "RECURRENCE-ID" not in event and (event.get("UID"), first) in replaced
            if last >= within.first and first <= within.last and first not in skipped and not is_replaced:
                yield Leave(words, tuple(attendees), Period(first, last))


def _several(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _day(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def _whole_days(start: date, end: date) -> Period | None:
    """The end is not part of an entry, though some feeds end a single day on its own date."""
    if not (isinstance(start, datetime) and isinstance(end, datetime)):
        return Period(_day(start), max(_day(start), _day(end) - DAY))
    if end - start < A_WORKING_DAY:
        return None
    if start.time() != time() and start.utcoffset() == timedelta() and not (end - start) % DAY:
        # It runs from midnight to midnight in a zone that is not given, so its middle is on the right day.
        return Period((start + DAY / 2).date(), (end - DAY / 2).date())
    first = start.date() + DAY * (start.hour >= 12)
    last = end.date() - DAY * (end.hour <= 12)
    return Period(first, last) if first <= last else None


def _starts(event: Any, first: date, horizon: date) -> Iterator[date]:
    if "RRULE" not in event:
        yield first
        return
    # Only days matter, so the rule is followed without zones.
    rule = rrulestr(event["RRULE"].to_ical().decode(), dtstart=datetime.combine(first, time()), ignoretz=True)
    for each in islice(rule, MOST_REPEATS):
        if each.date() > horizon:
            return
        yield each.date()
