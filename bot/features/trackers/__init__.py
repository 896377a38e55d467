"""Linking a channel to a tracker, polling it, matching its accounts, and telling owners where it disagrees."""

from bot.features.trackers.linking import set_links
from bot.features.trackers.views import identity_line, link_field, status_lines

__all__ = ["identity_line", "link_field", "set_links", "status_lines"]
