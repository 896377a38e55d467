"""Keeping what was heard of milestones in step with the messages and decisions that it comes from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.adapters.ledger import Transaction
from bot.adapters.ledger.messages import StoredMessage
from bot.core.agenda import ChoreKind
from bot.core.ids import stable_id
from bot.core.milestones import Announcement, MilestoneEvent
from bot.core.updates import Kind, Source
from bot.language.announcements import announcements_in
from bot.language.quotes import overlap
from bot.tracking.decisions import Decision
from bot.tracking.milestones.fold import milestones_of


async def follow_milestones(
    tx: Transaction, channel: str, messages: Sequence[StoredMessage], before: Mapping[str, StoredMessage]
) -> None:
    """Stores what was just read in these messages, in place of what they said before."""
    edited = (e.ts for e in messages if e.ts in before and (e.text != before[e.ts].text or e.announced))
    await forget_announcements(tx, channel, {*edited, *(each.ts for each in messages if each.deleted)})
    for each in messages:
        if each.announced and each.author and each.update:
            await tx.milestones.save(channel, _events(each.announced, each.author, each.update.source))


async def without_announcements(
    tx: Transaction, channel: str, messages: Sequence[StoredMessage]
) -> Sequence[StoredMessage]:
    """The messages without tasks and waits that are only the announcement of a milestone, or the reason for a move."""
    new = [
        e for m in messages if m.author and m.update for e in _events(m.announced, m.author, m.update.source)
    ]
    if not new:
        return messages
    events = {each.id: each for each in (*await tx.milestones.events(channel), *new)}
    said = {event.source.ts: event.said for each in milestones_of(events.values()) for event in each.events}

    def without(message: StoredMessage) -> StoredMessage:
        if not (message.update and message.ts in said):
            return message
        name, reason = said[message.ts].name.lower(), said[message.ts].reason
        items = (
            item
            for item in message.items
            if item.kind not in (Kind.DOING, Kind.BLOCKER)
            or not ((name and name in item.words.lower()) or (reason and overlap(item.words, reason)))
        )
        return replace(message, update=message.update.with_items(items))

    return list(map(without, messages))


async def follow_decided(tx: Transaction, decision: Decision) -> None:
    """A recorded decision can set or move a milestone too. A replaced one stays, as its history."""
    if decision.standing or decision.replaced_by:
        said = announcements_in(decision.text, decision.source.day)
        await tx.milestones.save(decision.channel, _events(said, decision.by, decision.source))
    else:
        await forget_announcements(tx, decision.channel, [decision.source.ts])


async def forget_announcements(tx: Transaction, channel: str, stamps: Iterable[str]) -> None:
    if await tx.milestones.remove_from(channel, stamps):
        await redraw_latest_digest(tx, channel)


async def redraw_latest_digest(tx: Transaction, channel: str) -> None:
    """Has the latest digest drawn again, if it speaks of milestones."""
    if (digest := await tx.digests.latest(channel)) and (digest.plan.milestones or digest.plan.announced):
        await tx.agenda.add(ChoreKind.REFRESH_DIGEST, channel, subject=digest.plan.day.isoformat())


def _events(said: Iterable[Announcement], by: str, source: Source) -> list[MilestoneEvent]:
    return [
        MilestoneEvent(stable_id("heard", source.ts, number), each, by, source, heard=True)
        for number, each in enumerate(said)
    ]
