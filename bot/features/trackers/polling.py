"""Reading a linked project. Each page is stored by itself, and the cursor moves only once all have been."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import structlog

from bot.adapters.trackers.base import Page, Tracker, TrackerUnavailable
from bot.core.agenda import Chore
from bot.core.channels import Channel
from bot.core.trackers import Cursor, Fault, Link, Project, Snapshot
from bot.runtime.bot import Bot
from bot.runtime.linked_tickets import forget_tickets, store_snapshots
from bot.runtime.refolding import refold
from bot.tracking.ticket_history import ticket_id

log = structlog.get_logger()

# A search can lag behind an edit, and a tracker's clock can differ from ours.
OVERLAP = timedelta(minutes=10)
REREAD_EVERY = timedelta(days=1)
AFTER_A_REFUSAL, LONGEST_WAIT = timedelta(minutes=30), timedelta(hours=2)
AT_A_TIME = 200
# A poll of more pages than this folds people's work once, at its end.
FOLDED_AT_ONCE = 2


class Unlinked(Exception):
    """The project was unlinked while it was being read."""


async def poll(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    """Read what has changed in one linked project, and once a day all that is open. Returns when to do so next."""
    async with bot.ledger.begin() as tx:
        link = await tx.linked.link(channel.id, chore.subject)
    if link is None:
        return None
    try:
        await _Poll(bot, channel, link).run()
    except Unlinked:
        return None
    except TrackerUnavailable as error:
        log.warning("tracker_unread", channel=channel.id, service=link.project.service, cause=str(error))
        await _amend(bot, channel, link, fault=error.fault)
        is_lasting = error.fault in (Fault.REFUSED, Fault.NOT_FOUND, Fault.NOT_OFFERED)
        asked = min(timedelta(seconds=error.retry_after or 0), LONGEST_WAIT)
        return bot.clock() + max(asked, bot.offered.every, AFTER_A_REFUSAL * is_lasting)
    return bot.clock() + bot.offered.every


async def match_accounts(bot: Bot, channel: Channel, chore: Chore | None = None) -> None:
    """Work out again whose each stored ticket is, after someone has joined or has said who they are."""
    concerned, after = set[str](), ""
    while True:
        async with bot.ledger.begin(locking=channel.id) as tx:
            projects = {each.project.id: each.project for each in await tx.linked.links(channel.id)}
            if not (tickets := await tx.linked.after(channel.id, after, AT_A_TIME)):
                await refold(
                    tx, channel.id, concerned | await tx.people.active_in(channel.id) if projects else ()
                )
                return
            for id, project in projects.items():
                concerned |= await store_snapshots(
                    tx, channel, project, [e.now for e in tickets if e.project == id]
                )
        after = tickets[-1].id


class _Poll:
    """One reading of one link."""

    def __init__(self, bot: Bot, channel: Channel, link: Link) -> None:
        self._bot, self._channel, self._link = bot, channel, link
        self._started = bot.clock()

    async def run(self) -> None:
        link, started = self._link, self._started
        tracker = self._bot.offered.client(link.project)
        asked = replace(link.cursor, since=link.cursor.since - OVERLAP)
        newest, etag = link.cursor.since, link.cursor.etag
        async for page in self._stored(tracker.changed(link.project.key, asked)):
            newest, etag = max([newest, *(each.updated for each in page.tickets)]), page.etag or etag
        # What was edited after the poll began may have been on a page that had been read already.
        cursor = Cursor(min(newest, started), etag)
        await _amend(self._bot, self._channel, link, cursor=cursor, read_at=started, fault=None)
        if link.reread_at is None or started - link.reread_at >= REREAD_EVERY:
            await self._reread(tracker, link.project)

    async def _reread(self, tracker: Tracker, project: Project) -> None:
        """A deletion, and a change to a sprint or to a blocking ticket, do not show as a change to a ticket."""
        bot, channel = self._bot, self._channel
        seen = {
            ticket_id(project.id, each.id)
            async for page in self._stored(tracker.open(project.key))
            for each in page.tickets
        }
        async with bot.ledger.begin() as tx:
            missing = await tx.linked.some(
                channel.id, await tx.linked.open_ids(channel.id, project.id) - seen
            )
        found = await tracker.again(project.key, [each.now for each in missing.values()]) if missing else []
        await self._store(found, folding=True)
        still_there = {ticket_id(project.id, each.id) for each in found}
        gone = [each for id, each in missing.items() if id not in still_there]
        # A token that has lost its rights can see nothing at all, and that must not erase everything.
        if gone and not (seen or found):
            raise TrackerUnavailable(Fault.EMPTY)
        async with bot.ledger.begin(locking=channel.id) as tx:
            await forget_tickets(tx, channel.id, gone)
        if self._link.reread_at:
            await match_accounts(bot, channel)
        await _amend(bot, channel, self._link, reread_at=self._started)

    async def _stored(self, pages: AsyncIterator[Page]) -> AsyncIterator[Page]:
        """Stores each page. A long reply is folded once at its end, and so is whatever a broken poll left unfolded."""
        count, link = 0, self._link
        async for page in pages:
            count += bool(page.tickets)
            if count == FOLDED_AT_ONCE + 1 and not link.is_unfolded:
                await _amend(self._bot, self._channel, link, is_unfolded=True)
                link = replace(link, is_unfolded=True)
            await self._store(page.tickets, folding=not link.is_unfolded)
            yield page
        if link.is_unfolded:
            async with self._bot.ledger.begin(locking=self._channel.id) as tx:
                await refold(tx, self._channel.id, await tx.people.members(self._channel.id))
            await _amend(self._bot, self._channel, link, is_unfolded=False)
            self._link = replace(self._link, is_unfolded=False)

    async def _store(self, snapshots: Sequence[Snapshot], folding: bool) -> None:
        if not snapshots:
            return
        await self._bot.ledger.give_way()
        async with self._bot.ledger.begin(locking=self._channel.id) as tx:
            channel = await tx.channels.get(self._channel.id)
            link = await tx.linked.link(self._channel.id, self._link.project.id)
            if not (channel and link and link.linked_at == self._link.linked_at):
                raise Unlinked
            concerned = await store_snapshots(tx, channel, link.project, snapshots)
            await refold(tx, channel.id, concerned if folding else ())


async def _amend(bot: Bot, channel: Channel, link: Link, **changes: Any) -> None:
    """Changes a link, unless it has been taken away or made anew meanwhile."""
    async with bot.ledger.begin(locking=channel.id) as tx:
        if (
            stored := await tx.linked.link(channel.id, link.project.id)
        ) and stored.linked_at == link.linked_at:
            await tx.linked.save_link(channel.id, replace(stored, **changes))
