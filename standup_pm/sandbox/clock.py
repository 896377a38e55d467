"""A clock that can be moved."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

Clock = Callable[[], datetime]


class MovedClock:
    """A clock that stands still until it is moved, or that also keeps time if it is `running`."""

    def __init__(self, start: datetime, running: bool = False) -> None:
        self._running = running
        self.move_to(start)

    def __call__(self) -> datetime:
        return self._moment + timedelta(seconds=time.monotonic() - self._moved if self._running else 0)

    def move_to(self, moment: datetime) -> None:
        if moment.tzinfo is None:
            raise ValueError(f"{moment} has no time zone")
        self._moment = moment.astimezone(UTC)
        self._moved = time.monotonic()

    def advance(self, **duration: float) -> None:
        """Moves the clock forward by `timedelta`'s arguments, as in `clock.advance(minutes=5)`."""
        self.move_to(self() + timedelta(**duration))
