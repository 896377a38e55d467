"""The update for the boss, sent each week to the person who asked for that. Its chore is all that is stored."""

from datetime import date, datetime

from bot.adapters.slack.blocks import note
from bot.core.agenda import Chore, ChoreKind
from bot.core.calendar import DAY, WEEK, WEEKDAYS, next_working_moment
from bot.core.channels import Channel
from bot.core.errors import UserError
from bot.core.team import Team
from bot.core.updates import Period
from bot.features.briefings.models import Wanted
from bot.features.briefings.service import drawn
from bot.language.asking import Intent
from bot.language.dates.names import full_name
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import reply, send_direct
from bot.runtime.requests import Click, Request


async def switch(bot: Bot, click: Click) -> None:
    """Handle **Send me this weekly** and **Stop sending this weekly**."""
    await schedule(
        bot, click, await authorize(bot, click, click.subject), "off" if click.choice == "off" else ""
    )


async def schedule(bot: Bot, request: Request, team: Team, day: str) -> None:
    """Send it on that weekday, or without one on the week's last working day. The day "off" stops it."""
    person, channel, pm = request.person, team.channel.id, bot.commands.pm
    name = full_name(day, WEEKDAYS) if len(day) > 1 else None
    if day not in ("", "off") and not name:
        raise UserError(f"“{day[:20]}” is not a weekday. Write it like `{pm} brief update weekly friday`.")
    if day != "off" and team.has_opted_out(person):
        raise UserError(f"You have opted out, so I don't message you. Use `{pm} opt in` first.")
    week = team.calendar.week_of(team.today)
    last_working = next(
        d.weekday() for n in range(7) if (d := week.last - n * DAY).weekday() in team.calendar.days
    )
    weekday = WEEKDAYS.index(name) if name else last_working
    async with bot.ledger.begin() as tx:
        for each in WEEKDAYS:
            await tx.agenda.call_off(ChoreKind.WEEKLY_UPDATE, channel, person, each)
        if day != "off":
            at = _next(team, person, weekday)
            await tx.agenda.add(ChoreKind.WEEKLY_UPDATE, channel, person, WEEKDAYS[weekday], at)
    on = f"I'll send you the update on <#{channel}> each {WEEKDAYS[weekday].title()}, when your day starts."
    stop = f"`{pm} brief update off` stops it."
    await reply(
        bot, request, note(f"I'll send no weekly update on <#{channel}>." if day == "off" else f"{on} {stop}")
    )


async def send(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    """The chore that sends it. On a day off, it waits until its reader is at work again."""
    team, person = await bot.team(channel), chore.person
    if not team.may_message(person):
        return None
    at_work = next_working_moment(team.people[person], team.calendar, team.absences.get(person, ()), team.now)
    if at_work > team.now:
        return at_work
    weekday = WEEKDAYS.index(chore.subject)
    if not channel.settings.paused:
        wanted = Wanted(Intent.REPORT, person, Period(team.today - WEEK, team.today))
        key = f"weekly-update:{channel.id}:{person}:{_last(team, person, weekday)}"
        await send_direct(bot, person, key, await drawn(bot, team, wanted))
    return _next(team, person, weekday)


def _last(team: Team, person: str, weekday: int) -> date:
    """The latest day that was this weekday, where the person is."""
    today = team.now.astimezone(team.people[person].zone).date()
    return today - (today.weekday() - weekday) % 7 * DAY


def _next(team: Team, person: str, weekday: int) -> datetime:
    """When the person next starts work on this weekday."""
    reader = team.people[person]
    return team.calendar.for_person(reader).shift(reader, _last(team, person, weekday) + WEEK)[0]
