"""The app's Home tab."""

from bot.features.home.overview_views import ChannelOverview, at_most, item, own_work, team_risks, waiting
from bot.features.home.service import parts_for, publish

__all__ = ["ChannelOverview", "at_most", "item", "own_work", "parts_for", "publish", "team_risks", "waiting"]
