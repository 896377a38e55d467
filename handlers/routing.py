"""What a payload from Slack comes to: one use case, and where to run it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.runtime.requests import Request

Payload = Mapping[str, Any]


@dataclass(frozen=True)
class Call:
    """A use case with its arguments, and how it is to be run."""

    run: Callable[[], Awaitable[object]]
    request: Request | None = None
    """Set when a person is waiting, and so is to be told of a failure."""
    at_once: bool = False
    """It opens a form, which Slack allows only for three seconds, so it cannot wait in the inbox."""
    lock: str | None = None
    """Calls with the same lock run one after another."""
