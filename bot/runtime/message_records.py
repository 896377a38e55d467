"""Keeping each message about work in memory, with enough of its thread to make sense alone."""

from collections.abc import Collection, Mapping, Sequence

from bot.adapters.ledger import Transaction
from bot.adapters.ledger.messages import StoredMessage
from bot.core.agenda import ChoreKind
from bot.core.people import Person
from bot.core.records import Record, RecordKind, as_reply, message_record_id
from bot.core.text import shorten
from bot.runtime.rule_reading import may_follow, source_of

OF_THE_PARENT = 200


async def follow_messages(
    tx: Transaction, channel: str, messages: Sequence[StoredMessage], before: Mapping[str, StoredMessage]
) -> None:
    """Brings the records of these messages up to date, and those of their replies, which repeat a little of them."""
    was = {ts: each.remembered for ts, each in before.items()}
    changed = [each for each in messages if each.remembered != was.get(each.ts)]
    if changed:
        replies = await tx.messages.replies(channel, (each.ts for each in changed if not each.thread))
        await _write(tx, channel, [*changed, *replies])


async def follow_expired_parents(tx: Transaction, channel: str, threads: Collection[str]) -> None:
    """Takes the words of these threads' first messages, which are gone, out of the records of their replies."""
    await _write(tx, channel, await tx.messages.replies(channel, threads))


async def _write(tx: Transaction, channel: str, messages: Sequence[StoredMessage]) -> None:
    parents = await tx.messages.some(channel, {each.thread for each in messages if each.thread})
    people = await tx.people.some({each.author for each in (*messages, *parents.values()) if each.author})
    quotable = {
        ts: each.remembered for ts, each in parents.items() if each.author and may_follow(people[each.author])
    }
    kept = {each.ts: each for each in messages if each.remembered}.values()
    await tx.records.save(
        channel, [_record(e, people[e.author or ""], quotable.get(e.thread or "")) for e in kept]
    )
    if gone := [message_record_id(each.ts) for each in messages if not each.remembered]:
        await tx.records.remove(channel, gone)
    await tx.agenda.add(ChoreKind.REMEMBER, channel)


def _record(message: StoredMessage, author: Person, parent: str | None) -> Record:
    source = source_of(message.ts, message.thread, author)
    own = message.remembered or ""
    text = as_reply(own, shorten(parent, OF_THE_PARENT)) if parent else own
    return Record(
        message_record_id(message.ts),
        RecordKind.MESSAGE,
        author.id,
        text,
        source.at,
        source.at,
        source=source,
    )
