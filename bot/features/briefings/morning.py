"""The private morning brief, for those who ask for it."""

from datetime import datetime, timedelta

from bot.core.agenda import Chore, ChoreKind
from bot.core.calendar import Calendar, next_working_moment
from bot.core.errors import UserError
from bot.core.people import Person
from bot.features import home
from bot.features.briefings import morning_views as views
from bot.queries.teams import teams_of
from bot.queries.viewer import person_viewer
from bot.runtime.access import require_workspace_member
from bot.runtime.bot import Bot
from bot.runtime.posting import reply, send_direct
from bot.runtime.requests import Click, Request

LATEST = timedelta(hours=3)


async def switch(bot: Bot, request: Request) -> None:
    """Turn the morning brief "on" or "off", or with no text say which it is."""
    wanted = request.text
    person = await require_workspace_member(bot, request.person)
    if wanted:
        person = await _set(bot, person, on=wanted == "on")
    await reply(bot, request, views.state(person, bot.commands))


async def switch_on_home(bot: Bot, click: Click) -> None:
    await _set(bot, await require_workspace_member(bot, click.person), on=click.subject == "on")
    await home.publish(bot, click.person)


async def send_daily(bot: Bot, chore: Chore) -> datetime | None:
    """Send a person's brief if they work today. It runs daily, since holidays, absences and channels can change."""
    async with bot.ledger.begin() as tx:
        person = await tx.people.get(chore.person)
        installed = bool(await tx.channels.joined())
    if person is None or not person.preferences.brief:
        return None
    now = bot.clock()
    start = _next_start(person, now - LATEST)
    if (
        start <= now
        and installed
        and person.active
        and not (person.opted_out or person.is_out_of_office(now))
    ):
        await _send(bot, person, start)
    return _next_start(person, now)


async def _send(bot: Bot, person: Person, start: datetime) -> None:
    now, day = bot.clock(), start.astimezone(person.zone).date()
    viewer = await person_viewer(bot, person.id)
    teams = [team for team in await teams_of(viewer) if not team.channel.settings.paused]
    async with bot.ledger.begin() as tx:
        away = (await tx.absences.of([person.id], now)).get(person.id, ())
    if any(next_working_moment(person, team.calendar, away, now) == now for team in teams):
        parts = await home.parts_for(bot, viewer, teams, person.id)
        if not all(part.overview.is_empty for part in parts):
            brief = views.morning_brief(day, parts, bot.commands)
            await send_direct(bot, person.id, f"morning:{person.id}:{day}", brief)


async def _set(bot: Bot, person: Person, on: bool) -> Person:
    if on and person.opted_out:
        raise UserError(f"You have opted out, so I don't message you. Use `{bot.commands.pm} opt in` first.")

    async with bot.ledger.begin() as tx:
        await tx.people.amend(person.id, lambda known: known.preferring(brief=on))
        if on:
            await tx.agenda.add(ChoreKind.BRIEF, person=person.id, at=_next_start(person, bot.clock()))
    return person.preferring(brief=on)


def _next_start(person: Person, after: datetime) -> datetime:
    own = Calendar(person.zone, frozenset(range(7)))
    starts = (own.shift(person, day)[0] for day in own.working_days(own.day_of(after)))
    return next(start for start in starts if start > after)
