"""Running the chores that the agenda says are due."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

import structlog

from bot.adapters.disk import DISK
from bot.adapters.jobs import MOST_DEATHS, JobKeepsCrashing
from bot.adapters.ledger import LEDGER_UNAVAILABLE
from bot.adapters.memory.client import MemoryUnavailable
from bot.adapters.slack.client import SlackRefused, SlackUnavailable
from bot.core.agenda import WHEN_GONE, Chore, ChoreKind
from bot.core.calendar import DAY, next_working_moment
from bot.core.channels import Channel
from bot.core.team import Team
from bot.runtime import membership
from bot.runtime.bot import Bot

log = structlog.get_logger()

# A handler returns when its chore is next due, if ever.
Handler = Callable[[Bot, Channel, Chore], Awaitable[datetime | None]]

WHILE_UNAVAILABLE = timedelta(seconds=30)
LONGEST_BACKOFF = timedelta(minutes=30)


@dataclass(frozen=True)
class ChoreHandlers:
    """The use case for each kind of chore."""

    in_channel: Mapping[ChoreKind, Handler]
    without_channel: Mapping[ChoreKind, Callable[[Bot, Chore], Awaitable[datetime | None]]]
    """The use cases for chores that belong to a person or to the whole installation."""


def in_working_hours(send: Callable[[Bot, Team, Chore], Awaitable[None]]) -> Handler:
    """Makes a chore handler that sends a direct message only in its reader's working hours."""

    async def when_at_work(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
        team = await bot.team(channel)
        if channel.settings.paused or not team.may_message(chore.person):
            return None
        person, away = team.people[chore.person], team.absences.get(chore.person, ())
        if person.is_out_of_office(team.now):
            return min(person.status_expires or team.now + DAY, team.now + DAY)
        at = next_working_moment(person, team.calendar, away, team.now)
        if at > team.now:
            return at
        await send(bot, team, chore)
        return None

    return when_at_work


async def queue_due(bot: Bot) -> None:
    async with bot.ledger.begin() as tx:
        await tx.agenda.queue_due()


async def next_due(bot: Bot) -> datetime | None:
    async with bot.ledger.begin() as tx:
        return await tx.agenda.next_due()


async def run(bot: Bot, handlers: ChoreHandlers, chore_id: int, deaths: int = 0) -> None:
    """Does one chore. If it fails, it stays on the agenda for a later try and holds up nothing meanwhile."""
    async with bot.ledger.autocommit() as tx:
        chore = await tx.agenda.start(chore_id)
    if chore is None:
        return
    try:
        if deaths >= MOST_DEATHS:
            raise JobKeepsCrashing
        again = await _do(bot, handlers, chore)
    except Exception as error:
        retry_at = bot.clock() + _pause(chore, error)
        async with bot.ledger.begin() as tx:
            await tx.agenda.fail(chore, retry_at)
    else:
        async with bot.ledger.begin() if again else bot.ledger.autocommit() as tx:
            await tx.agenda.finish(chore, again)


async def _do(bot: Bot, handlers: ChoreHandlers, chore: Chore) -> datetime | None:
    if chore.duty in handlers.without_channel:
        return await handlers.without_channel[chore.duty](bot, chore)
    async with bot.ledger.begin() as tx:
        channel = await tx.channels.get(chore.channel)
    if channel is None or (channel.left_at and chore.duty not in WHEN_GONE):
        return None
    try:
        return await handlers.in_channel[chore.duty](bot, channel, chore)
    except SlackRefused as refusal:
        if refusal.not_in_channel:
            await membership.leave_if_removed(bot, channel.id)
        elif refusal.uninstalled:
            await membership.leave_all_if_uninstalled(bot)
        raise


def _pause(chore: Chore, error: Exception) -> timedelta:
    """Logs a chore's failure, and returns how long to wait before the next try."""
    ids = {"duty": chore.duty, "channel": chore.channel, "failures": chore.failures + 1}
    if isinstance(error, SlackUnavailable | MemoryUnavailable):
        log.warning("chore_postponed", cause=str(error), **ids)
        asked = error.retry_after if isinstance(error, SlackUnavailable) else None
        return timedelta(seconds=asked) if asked else WHILE_UNAVAILABLE
    if isinstance(error, LEDGER_UNAVAILABLE):
        log.warning(
            "chore_postponed",
            cause="the disk is full" if DISK.explains(error) else type(error).__name__,
            **ids,
        )
        return WHILE_UNAVAILABLE
    if isinstance(error, SlackRefused) and error.token_is_dead:
        log.error("slack_token_dead", cause=error.code, fix="set a new SLACK_BOT_TOKEN and restart", **ids)
    else:
        log.exception("chore_failed", **ids)
    return min(WHILE_UNAVAILABLE * (1 << min(chore.failures, 10)), LONGEST_BACKOFF)
