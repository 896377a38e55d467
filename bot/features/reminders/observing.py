"""Following a channel without being reminded to post in it."""

from dataclasses import replace

from bot.core.errors import UserError
from bot.core.team import Team
from bot.features.reminders import views
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import redraw, reply
from bot.runtime.replanning import replan_channel
from bot.runtime.requests import Click, Request


async def observe(bot: Bot, request: Request) -> None:
    """Handle `/pm observe`, which stops or starts a person's reminders for one channel."""
    team, word, pm = await authorize(bot, request), request.text.lower(), bot.commands.pm
    if word not in ("", "on", "off"):
        raise UserError(
            f"`{pm} observe` stops your reminders for this channel; `{pm} observe off` starts them."
        )
    await _set_observing(bot, team, request.person, word != "off")
    await reply(bot, request, views.observing(bot.formatter(team), word != "off"))


async def only_read_along(bot: Bot, click: Click) -> None:
    """Handle the reminder's button that stops further reminders for its channel."""
    team = await authorize(bot, click, click.subject)
    await _set_observing(bot, team, click.person, True)
    await redraw(bot, click, views.observing(bot.formatter(team), True))


async def _set_observing(bot: Bot, team: Team, person: str, observes: bool) -> None:
    """Store the choice. Unlike other settings, it is the person's own business and is not announced."""
    channel = team.channel.id
    async with bot.ledger.begin(locking=channel) as tx:
        settings = (await tx.channels.get(channel) or team.channel).settings
        observers = settings.observers | {person} if observes else settings.observers - {person}
        await tx.channels.configure(channel, replace(settings, observers=observers))
        await replan_channel(tx, channel)
