"""Asking a person privately about work that the bot is unsure of."""

from datetime import datetime, time

from bot.core.agenda import Chore
from bot.core.calendar import DAY
from bot.core.channels import Channel
from bot.core.team import Team
from bot.features.readings import views
from bot.runtime.agenda import in_working_hours
from bot.runtime.bot import Bot
from bot.runtime.posting import send_direct

WORTH_ASKING_DAYS = 5


async def ask_if_sure(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    """Asks about one piece of work. A person gets one such question a day, so another waits for tomorrow."""
    async with bot.ledger.begin() as tx:
        person, last = await tx.people.get(chore.person), await tx.posts.latest(f"unsure:{chore.person}:")
    if (
        person
        and last
        and (day := last.at.astimezone(person.zone).date()) == bot.clock().astimezone(person.zone).date()
    ):
        return datetime.combine(day + DAY, time(), person.zone)
    return await in_working_hours(_ask)(bot, channel, chore)


async def _ask(bot: Bot, team: Team, chore: Chore) -> None:
    async with bot.ledger.begin() as tx:
        work = (await tx.work.some(team.channel.id, [chore.subject])).get(chore.subject)
    if (
        work
        and work.is_open
        and work.unsure
        and team.age((work.said_done or work.latest).at) < WORTH_ASKING_DAYS
    ):
        key = f"unsure:{chore.person}:{work.id}:{work.said_done.ts if work.said_done else ''}"
        await send_direct(bot, chore.person, key, views.is_it_so(bot.formatter(team), work))
