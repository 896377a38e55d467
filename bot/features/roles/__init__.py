"""What the bot is told about people: what they do, and that they have too much on."""

from bot.features.roles.concerns import drop_if_told, heed
from bot.features.roles.views import noted, who_does_what

__all__ = ["drop_if_told", "heed", "noted", "who_does_what"]
