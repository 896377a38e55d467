"""Following a person's tasks and blockers from one update to the next."""

from bot.domain.following.fold import follow
from bot.domain.following.pairing import linkable

__all__ = ["follow", "linkable"]
