"""Keeping people's absences in step with the calendars of leave."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import structlog

from bot.adapters.leave import Leave, LeaveFeed
from bot.adapters.trackers.base import TrackerUnavailable
from bot.core.absences import FeedState
from bot.core.agenda import Chore
from bot.core.calendar import DAY
from bot.core.people import Person
from bot.core.trackers import Fault
from bot.core.updates import Period
from bot.features.leave.rules import who_is_meant
from bot.runtime.bot import Bot
from bot.runtime.replanning import replan_person

log = structlog.get_logger()

AHEAD = 366 * DAY
EVERY = timedelta(hours=1)


async def read_leave(bot: Bot, chore: Chore) -> datetime | None:
    """Read every feed, and forget those that have been taken away."""
    async with bot.ledger.begin() as tx:
        states = {each.id: each for each in await tx.feeds.states()}
        await tx.feeds.remove(states.keys() - {each.id for each in bot.offered.feeds})
    for feed in bot.offered.feeds:
        try:
            await _read(bot, feed)
        except TrackerUnavailable as error:
            log.warning("leave_unread", feed=feed.id, cause=str(error))
            async with bot.ledger.begin() as tx:
                await tx.feeds.save(replace(states.get(feed.id, FeedState(feed.id)), fault=error.fault))
    return bot.clock() + max(EVERY, bot.offered.every) if bot.offered.feeds else None


def matched(entries: Sequence[Leave], people: Sequence[Person]) -> list[tuple[Leave, list[str]]]:
    """Each entry, with the people whom it could be about."""
    candidates = [each for each in people if each.active and not (each.is_bot or each.is_outsider)]
    meant = {key: who_is_meant(*key, candidates) for key in {(each.words, each.emails) for each in entries}}
    return [(each, meant[each.words, each.emails]) for each in entries]


async def _read(bot: Bot, feed: LeaveFeed) -> None:
    now = bot.clock()
    entries = await feed.read(Period(now.date(), now.date() + AHEAD))
    async with bot.ledger.begin() as tx:
        people, held = await tx.people.everyone(), await tx.feeds.ahead(feed.id, now)
        # One absence that is cancelled can leave a feed empty, but several at once is a fault of the feed's.
        if not entries and len(held) > 1:
            raise TrackerUnavailable(Fault.EMPTY)
        found, opted_out = matched(entries, people), {each.id for each in people if each.opted_out}
        wanted = {(who[0], each.days) for each, who in found if len(who) == 1 and who[0] not in opted_out}
        await tx.feeds.change(feed.id, wanted - held, held - wanted, now)
        await tx.feeds.save(FeedState(feed.id, now, unmatched=sum(len(who) != 1 for _, who in found)))
        for person in {person for person, _ in wanted ^ held}:
            await tx.agenda.bring_forward(person)
            await replan_person(tx, person)
