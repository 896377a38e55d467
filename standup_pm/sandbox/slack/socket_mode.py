"""Socket Mode's connections, envelopes and acks."""

import asyncio
import secrets
import time
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMsgType, web

from standup_pm.sandbox.slack.faults import Faults
from standup_pm.sandbox.slack.workspace import Json

_MOST_CONNECTIONS = 10


class NotConnected(ConnectionError):
    """No app was there to take the envelope, or it went away before it acked."""


class SocketMode:
    """Slack's side of Socket Mode, which holds the apps' connections and waits for their acks."""

    def __init__(self, faults: Faults) -> None:
        self.ever_connected = False
        self.before_connecting: Callable[[], None] = lambda: None
        self.waits: list[float] = []
        """The real seconds from each envelope to its ack, or to giving up."""
        self._faults = faults
        self._tickets: set[str] = set()
        self._connections: deque[web.WebSocketResponse] = deque()
        self._waiting: dict[str, tuple[web.WebSocketResponse, asyncio.Future[Json | None]]] = {}
        self._transports: dict[web.WebSocketResponse, asyncio.Transport] = {}
        self._arrival = asyncio.Event()

    def __len__(self) -> int:
        return len(self._connections)

    def new_ticket(self) -> str:
        self._tickets.add(ticket := secrets.token_hex(16))
        return ticket

    async def accept(self, request: web.Request) -> web.WebSocketResponse:
        if request.query.get("ticket") not in self._tickets:
            raise web.HTTPUnauthorized
        self._tickets.remove(request.query["ticket"])
        if self._faults.failed_handshakes:
            self._faults.failed_handshakes -= 1
            raise web.HTTPBadGateway
        socket = web.WebSocketResponse(timeout=0.2, compress=False)
        await socket.prepare(request)
        if len(self) >= _MOST_CONNECTIONS:
            await socket.send_json({"type": "disconnect", "reason": "too_many_websockets"})
            return socket
        self.before_connecting()
        self._connections.append(socket)
        if request.transport:
            self._transports[socket] = request.transport
        self.ever_connected = True
        self._arrival.set()
        try:
            await socket.send_json({"type": "hello", "num_connections": len(self)})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._take_ack(frame.json())
        finally:
            self._forget(socket)
        return socket

    async def send(self, kind: str, payload: Json, **fields: object) -> Json:
        """Sends an envelope and returns its ack's payload. Raises `NotConnected`, or `TimeoutError` if it is late."""
        if not self._connections:
            raise NotConnected
        self._connections.rotate()
        socket, id = self._connections[0], str(uuid.uuid4())
        ack: asyncio.Future[Json | None] = asyncio.get_running_loop().create_future()
        self._waiting[id] = socket, ack
        envelope = {"envelope_id": id, "type": kind, "accepts_response_payload": kind != "events_api"}
        sent = time.monotonic()
        try:
            async with asyncio.timeout(self._faults.ack_seconds):
                await socket.send_json(envelope | fields | {"payload": payload})
                answer = await ack
        except ConnectionError as error:
            raise NotConnected from error
        finally:
            del self._waiting[id]
            self.waits.append(time.monotonic() - sent)
        if answer is None:
            raise NotConnected
        return answer

    async def connected(self, count: int) -> None:
        while len(self) < count:
            self._arrival.clear()
            await self._arrival.wait()

    async def disconnect(self, reason: str) -> None:
        """Asks every app to reconnect, and gives them as long as an ack to do so."""
        leaving = list(self._connections)
        self._connections.clear()
        for socket in leaving:
            await socket.send_json({"type": "disconnect", "reason": reason})
        with suppress(TimeoutError):
            await asyncio.wait_for(self.connected(len(leaving)), self._faults.ack_seconds)

    def go_silent(self) -> None:
        """Leaves every connection open, but neither sends on it nor answers its pings."""
        while self._connections:
            self._transports[self._connections.pop()].pause_reading()

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._connections))
        for transport in list(self._transports.values()):
            transport.abort()

    def _take_ack(self, frame: Json) -> None:
        _, ack = self._waiting.get(frame.get("envelope_id", ""), (None, None))
        if ack and not ack.done():
            ack.set_result(frame.get("payload") or {})

    def _forget(self, socket: web.WebSocketResponse) -> None:
        self._transports.pop(socket, None)
        if socket in self._connections:
            self._connections.remove(socket)
        for carrier, ack in self._waiting.values():
            if carrier is socket and not ack.done():
                ack.set_result(None)
