"""Asking a channel that was told less whether its whole conversation may be read and kept."""

from dataclasses import replace

from bot.core.team import Team
from bot.features.readings import views
from bot.runtime.bot import Bot
from bot.runtime.posting import post


async def offer_conversation(bot: Bot, team: Team, thread: str) -> None:
    """Asks once, in a digest's thread. Until someone agrees, the answer is no."""
    channel = team.channel
    if channel.settings.conversation is not None:
        return
    offer = views.offer(bot.formatter(team), bot.model_host)
    await post(bot, channel.id, f"conversation:{channel.bank}", offer, thread)
    async with bot.ledger.begin(locking=channel.id) as tx:
        settings = (await tx.channels.get(channel.id) or channel).settings
        await tx.channels.configure(channel.id, replace(settings, conversation=bool(settings.conversation)))
