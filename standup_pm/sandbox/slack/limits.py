"""Slack's rate limits."""

import math
from collections import defaultdict, deque
from datetime import datetime

_TIER_2 = {"users.list", "conversations.list"}
_HISTORY = {"conversations.history", "conversations.replies"}
_TIER_3 = _HISTORY | {
    "chat.delete",
    "chat.update",
    "conversations.info",
    "conversations.open",
    "files.delete",
    "reactions.add",
    "users.conversations",
}


def _allowance(method: str, fifteen_messages: bool) -> tuple[int, int]:
    """A method's limit, as a number of calls and the seconds in which they may be made."""
    if method == "chat.postMessage":
        return 5, 5  # one a second, with the short bursts that Slack tolerates
    if fifteen_messages and method in _HISTORY:
        return 1, 60
    return (20 if method in _TIER_2 else 50 if method in _TIER_3 else 100), 60


class RateLimits:
    """Counts recent calls to each method against Slack's limit for it."""

    def __init__(self) -> None:
        self._calls: defaultdict[tuple[str, str], deque[float]] = defaultdict(deque)

    def wait(self, method: str, channel: str, now: datetime, fifteen_messages: bool) -> int:
        """How many seconds it takes until the call would be admitted. If that is 0, the call is counted."""
        allowed, window = _allowance(method, fifteen_messages)
        calls = self._calls[method, channel if method == "chat.postMessage" else ""]
        while calls and calls[0] <= now.timestamp() - window:
            calls.popleft()
        if len(calls) >= allowed:
            return math.ceil(calls[-allowed] + window - now.timestamp())
        calls.append(now.timestamp())
        return 0
