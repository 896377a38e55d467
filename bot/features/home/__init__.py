"""The app's Home tab."""

from bot.features.home.overview_views import Part, at_most, item, own_work, team_risks, waiting
from bot.features.home.service import parts_for, publish

__all__ = ["Part", "at_most", "item", "own_work", "parts_for", "publish", "team_risks", "waiting"]
