"""Getting events to the app, and trying again when they are not acked."""

import asyncio
import heapq
from collections.abc import Coroutine
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from standup_pm.sandbox.clock import Clock
from standup_pm.sandbox.slack.errors import Refused
from standup_pm.sandbox.slack.faults import Faults
from standup_pm.sandbox.slack.socket_mode import NotConnected, SocketMode
from standup_pm.sandbox.slack.workspace import Json

_RETRY_AFTER = (timedelta(), timedelta(minutes=1), timedelta(minutes=5))


@dataclass(frozen=True, order=True)
class _Attempt:
    due: datetime
    event_ts: str
    number: int
    payload: Json = field(compare=False)


class Delivery:
    """Sends events to the app, with the retries that Slack makes and the faults that were asked for."""

    def __init__(self, socket: SocketMode, clock: Clock, faults: Faults, refused: list[Refused]) -> None:
        self._socket = socket
        self._clock = clock
        self._faults = faults
        self._refused = refused
        self._retries: list[_Attempt] = []
        self._held: list[_Attempt] = []
        self._under_way: set[asyncio.Task[None]] = set()
        # Retries that fell due while nobody was connected have failed, however fast the clock was moved.
        socket.before_connecting = self._retry_due

    def send(self, payload: Json, spare_faults: bool = False) -> None:
        if not self._socket.ever_connected:
            return
        faults = self._faults
        first = _Attempt(self._clock(), payload["event"]["event_ts"], 0, payload)
        if spare_faults:
            self._start(first)
        elif faults.lost_events:
            faults.lost_events -= 1
        elif faults.reordered_events:
            faults.reordered_events -= 1
            self._held.append(first)
        else:
            attempts = [first, *reversed(self._held)]
            self._held.clear()
            if faults.duplicated_events:
                faults.duplicated_events -= 1
                attempts.append(_Attempt(first.due, first.event_ts, 1, payload))
            self._start(*attempts)

    async def settle(self) -> None:
        """Waits until every event that is due has been acked, or has been put off."""
        self._retry_due()
        while self._under_way:
            await asyncio.wait(self._under_way)

    async def keep_retrying(self) -> None:
        """Starts retries as they fall due. The clock can be moved at any moment, so it is polled."""
        try:
            while True:
                await asyncio.sleep(0.1)
                self._retry_due()
        finally:
            for task in self._under_way:
                task.cancel()

    def _retry_due(self) -> None:
        while self._retries and self._retries[0].due <= self._clock():
            self._start(heapq.heappop(self._retries))

    def _start(self, *attempts: _Attempt) -> None:
        if self._socket:
            self._spawn(self._try_each(attempts))
        else:
            for attempt in attempts:
                self._put_off(attempt)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._under_way.add(task := asyncio.create_task(work))
        task.add_done_callback(self._under_way.discard)

    async def _try_each(self, attempts: tuple[_Attempt, ...]) -> None:
        for attempt in attempts:
            reason = "timeout" if attempt.number else ""
            try:
                await self._socket.send(
                    "events_api", attempt.payload, retry_attempt=attempt.number, retry_reason=reason
                )
            except (TimeoutError, NotConnected) as error:
                if isinstance(error, TimeoutError):
                    self._refused.append(Refused("ack", "timeout", attempt.payload["event"]["type"]))
                self._put_off(attempt)
                self._retry_due()

    def _put_off(self, failed: _Attempt) -> None:
        if failed.number < len(_RETRY_AFTER):
            due = failed.due + _RETRY_AFTER[failed.number]
            heapq.heappush(self._retries, _Attempt(due, failed.event_ts, failed.number + 1, failed.payload))
