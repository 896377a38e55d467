"""The free plan's limits for one model."""

import math
from collections import deque
from dataclasses import dataclass, field
from datetime import datetime

from standup_pm.sandbox.groq.rules import MODELS, GroqError

_MINUTE, _DAY = 60, 86_400


@dataclass
class _Window:
    """One limit over a sliding period, with what has been spent against it."""

    name: str
    limit: int
    seconds: int
    spent: deque[tuple[float, int]] = field(default_factory=deque)

    def left(self, now: datetime) -> int:
        while self.spent and self.spent[0][0] + self.seconds <= now.timestamp():
            self.spent.popleft()
        return self.limit - sum(amount for _, amount in self.spent)

    def wait(self, wanted: int, now: datetime) -> float:
        """How many seconds it takes until the wanted amount is free."""
        free, seconds = self.left(now), 0.0
        for at, amount in self.spent:
            if free >= wanted:
                break
            free, seconds = free + amount, at + self.seconds - now.timestamp()
        return seconds


class Quota:
    """Counts one model's requests and tokens against the free plan's limits."""

    def __init__(self) -> None:
        self._rpm = _Window("requests per minute (RPM)", 30, _MINUTE)
        self._rpd = _Window("requests per day (RPD)", 1000, _DAY)
        self._tpm = _Window("tokens per minute (TPM)", 8000, _MINUTE)
        self._tpd = _Window("tokens per day (TPD)", 200_000, _DAY)

    def authorize(self, model: str, prompt: int, cap: int, now: datetime) -> None:
        """Raises unless the prompt and the whole output cap fit, although only what is used is spent."""
        asked, code = prompt + cap, "rate_limit_exceeded"
        if asked > self._tpm.limit:
            figures = f"Limit {self._tpm.limit}, Requested {asked}"
            raise GroqError(
                413, f"Request too large for model `{model}` on {self._tpm.name}: {figures}", code
            )
        if cap > (most := MODELS[model].output_per_minute or cap):
            figures = f"Limit {most}, Requested {cap}"
            raise GroqError(429, f"Request too large for model `{model}` on output tokens: {figures}", code)
        for window, wanted in ((self._rpd, 1), (self._tpd, asked), (self._rpm, 1), (self._tpm, asked)):
            if seconds := window.wait(wanted, now):
                figures = f"Limit {window.limit}, Used {window.limit - window.left(now)}, Requested {wanted}"
                message = f"Rate limit reached for model `{model}` on {window.name}: {figures}."
                raise GroqError(
                    429, f"{message} Please try again in {_duration(seconds)}.", code, math.ceil(seconds)
                )

    def spend(self, tokens: int, now: datetime) -> None:
        for window, amount in ((self._rpm, 1), (self._rpd, 1), (self._tpm, tokens), (self._tpd, tokens)):
            window.spent.append((now.timestamp(), amount))

    def headers(self, now: datetime) -> dict[str, str]:
        """Groq's rate-limit headers, which report requests by the day and tokens by the minute."""
        headers = {}
        for name, window in (("requests", self._rpd), ("tokens", self._tpm)):
            headers[f"x-ratelimit-limit-{name}"] = str(window.limit)
            headers[f"x-ratelimit-remaining-{name}"] = str(window.left(now))
            headers[f"x-ratelimit-reset-{name}"] = _duration(window.wait(window.limit, now))
        return headers


def _duration(seconds: float) -> str:
    """Formats seconds as Groq does, such as `2m59.56s`."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(int(minutes), 60)
    return f"{f'{hours}h' if hours else ''}{f'{minutes}m' if hours or minutes else ''}{round(seconds, 2):g}s"
