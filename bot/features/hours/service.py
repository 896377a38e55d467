"""When a person wants to hear from the bot: their working hours, and the channels that they only observe."""

from dataclasses import replace

from bot.core.errors import UserError
from bot.core.team import Team
from bot.features.hours import views as views_hour
from bot.features.hours.rules import changed
from bot.features.reminders import views as reminders_views
from bot.runtime.access import admit, insider
from bot.runtime.bot import Bot
from bot.runtime.posting import redraw, reply
from bot.runtime.replanning import replan_channel, replan_person
from bot.runtime.requests import Click, Request


async def set_hours(bot: Bot, request: Request) -> None:
    """They hold in every channel, so this works anywhere. With no text, it only shows them."""
    person = await insider(bot, request.person)
    today = bot.clock().astimezone(person.zone).date()
    if request.text:
        person = replace(person, preferences=changed(person.preferences, request.text, today))
        async with bot.ledger.begin() as tx:
            await tx.people.amend(person.id, lambda known: replace(known, preferences=person.preferences))
            await tx.agenda.bring_forward(person.id)
            await replan_person(tx, person.id)
    await reply(bot, request, views_hour.hours(person, today, bot.commands))


async def observe(bot: Bot, request: Request) -> None:
    team, word, pm = await admit(bot, request), request.text.lower(), bot.commands.pm
    if word not in ("", "on", "off"):
        raise UserError(
            f"`{pm} observe` stops your reminders for this channel; `{pm} observe off` starts them."
        )
    await _set_observing(bot, team, request.person, word != "off")
    await reply(bot, request, reminders_views.observing(bot.pen(team), word != "off"))


async def only_read_along(bot: Bot, click: Click) -> None:
    team = await admit(bot, click, click.subject)
    await _set_observing(bot, team, click.person, True)
    await redraw(bot, click, reminders_views.observing(bot.pen(team), True))


async def _set_observing(bot: Bot, team: Team, person: str, observes: bool) -> None:
    """Unlike other changes of the settings, this is the person's own business and is not announced."""
    channel = team.channel.id
    async with bot.ledger.begin(locking=channel) as tx:
        settings = (await tx.channels.get(channel) or team.channel).settings
        observers = settings.observers | {person} if observes else settings.observers - {person}
        await tx.channels.configure(channel, replace(settings, observers=observers))
        await replan_channel(tx, channel)
