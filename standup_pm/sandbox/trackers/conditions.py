"""What can be made to go wrong with a stand-in."""

import asyncio
from dataclasses import dataclass, field
from datetime import datetime


@dataclass
class Conditions:
    """How the services behave just now. Each of them shows a condition in its own way."""

    page_size: int = 100
    """Services may give shorter pages than were asked for."""
    revoked: bool = False
    limited_until: datetime | None = None
    down_after: int | None = None
    """So many more requests are answered, and all later ones get a 503."""
    held_after: int | None = None
    """So many more requests are answered, and later ones wait for `released`."""
    holding: asyncio.Event = field(default_factory=asyncio.Event)
    released: asyncio.Event = field(default_factory=asyncio.Event)
    renamed: bool = False
    """Every GitHub repository answers from a new address."""
    repeats_token: bool = False
    """Jira Cloud gives the same `nextPageToken` again and again."""

    def is_limited(self, now: datetime) -> bool:
        return self.limited_until is not None and now < self.limited_until
