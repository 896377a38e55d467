"""The morning digest of risks."""

from bot.features.digest.risk_views import headline
from bot.features.digest.service import redraw_digest

__all__ = ["headline", "redraw_digest"]
