"""Reminding people to post their update."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import count

import structlog

from bot.adapters.slack.client import SlackRefused
from bot.core.agenda import Chore, ChoreKind
from bot.core.channels import Channel
from bot.core.posts import Message
from bot.core.team import Team
from bot.features.reminders import views
from bot.features.reminders.rules import (
    SNOOZE,
    Reminder,
    current_day,
    excuse,
    is_in_time,
    is_wanted,
    schedule,
    time_on,
)
from bot.runtime import people
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import edit, redraw, send_direct
from bot.runtime.requests import Click

log = structlog.get_logger()

WHEN_NOBODY_IS_DUE = timedelta(days=7)
WAIT_FOR_HISTORY = timedelta(minutes=5)
LOOK_AGAIN = timedelta(seconds=30)


async def plan(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    """Queue each reminder whose time has come, and return when the next one is due."""
    if not channel.settings.collecting:
        return None
    await people.known(bot, (await bot.team(channel)).members)
    team = await bot.team(channel)
    await withdraw_moot(bot, team, team.people)
    async with bot.ledger.begin() as tx:
        for at, person, day in schedule(team, chore.due_at):
            if at > team.now:
                return at
            await tx.agenda.add(ChoreKind.REMIND, channel.id, person, str(Reminder(day)), at)
    return team.now + WHEN_NOBODY_IS_DUE


async def remind(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    """Send one reminder if it is still wanted, or return when to try again."""
    which = Reminder.parse(chore.subject)
    # A status, a move or a departure may have come without its event.
    await people.refreshed(bot, [chore.person])
    team = await bot.team(channel)
    if not is_wanted(team, chore.person, which.day):
        return None
    person = team.people[chore.person]
    at = time_on(team, person, which.day)
    if at is None or not is_in_time(team, person, which.day, max(at, chore.due_at)):
        return None
    if at > team.now:
        return at
    if await _is_catching_up(bot, channel):
        return team.now + LOOK_AGAIN
    if person.id in await bot.slack.members(channel.id):
        reminder = views.reminder(bot.formatter(team), person.id, which)
        await send_direct(bot, person.id, _key(channel, person.id, which), reminder)
    return None


async def snooze(bot: Bot, click: Click) -> None:
    team, which = await authorize(bot, click, click.subject), Reminder.parse(click.choice)
    person, fmt, until = team.people[click.person], bot.formatter(team), team.now + SNOOZE
    if not is_in_time(team, person, which.day, until):
        await redraw(bot, click, views.too_late_to_snooze(fmt))
        return
    again = replace(which, snoozes=which.snoozes + 1)
    async with bot.ledger.begin() as tx:
        await tx.agenda.add(ChoreKind.REMIND, team.channel.id, person.id, str(again), until)
    await redraw(bot, click, views.snoozed(fmt, which, until.astimezone(person.zone)))


async def skip(bot: Bot, click: Click) -> None:
    team, which = await authorize(bot, click, click.subject), Reminder.parse(click.choice)
    async with bot.ledger.begin() as tx:
        snoozed = replace(which, snoozes=which.snoozes + 1)
        await tx.agenda.call_off(ChoreKind.REMIND, team.channel.id, click.person, str(snoozed))
    await redraw(bot, click, views.skipped(bot.formatter(team), which))


async def replace_reminders(bot: Bot, channel: Channel, person: str, day: date, message: Message) -> bool:
    """Put `message` in the place of that day's reminders, and return whether there were any."""
    stamps = await _sent(bot, channel, person, day)
    for ts in stamps:
        await edit(bot, await bot.slack.direct_channel(person), ts, message)
    return bool(stamps)


async def withdraw_moot(bot: Bot, team: Team, ids: Iterable[str]) -> None:
    """Edit these people's reminders of today, once, to say why they no longer apply."""
    channel = team.channel
    for person in (team.people[id] for id in ids if id in team.people and team.people[id].active):
        day = current_day(team, person)
        reason = excuse(team, person.id, day)
        if not (reason and (stamps := await _sent(bot, channel, person.id, day))):
            continue
        key = f"withdrawn:{_key(channel, person.id, Reminder(day, len(stamps) - 1))}"
        async with bot.ledger.begin() as tx:
            # An update by form has put its own receipt there.
            if await tx.posts.get(key) or channel.id in dict(await tx.messages.by_form(person.id, day)):
                continue
        message = views.withdrawn(bot.formatter(team), reason)
        try:
            await replace_reminders(bot, channel, person.id, day, message)
        except SlackRefused as refusal:
            # One message that cannot be edited must not hold up everyone's next reminder.
            log.warning("reminder_not_withdrawn", channel=channel.id, person=person.id, cause=refusal.code)
        async with bot.ledger.begin() as tx:
            await tx.posts.attempt(key, person.id, message, team.now)
            await tx.posts.confirm(key, stamps[-1])


async def _sent(bot: Bot, channel: Channel, person: str, day: date) -> list[str]:
    """The ts of each of that day's reminders."""
    stamps = []
    async with bot.ledger.begin() as tx:
        for snoozes in count():
            sent = await tx.posts.get(_key(channel, person, Reminder(day, snoozes)))
            if not (sent and sent.ts):
                break
            stamps.append(sent.ts)
    return stamps


async def _is_catching_up(bot: Bot, channel: Channel) -> bool:
    """Whether history is still being read after an outage, and so may hold someone's update."""
    async with bot.ledger.begin() as tx:
        since = await tx.agenda.due_at(ChoreKind.CATCH_UP, channel.id)
    return since is not None and bot.clock() - since < WAIT_FOR_HISTORY


def _key(channel: Channel, person: str, which: Reminder) -> str:
    return f"reminder:{channel.bank}:{person}:{which}"
