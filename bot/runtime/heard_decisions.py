"""Keeping the decisions that were made in conversation in step with the messages that they come from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.adapters.ledger import Transaction
from bot.adapters.ledger.messages import StoredMessage
from bot.core.agenda import ChoreKind
from bot.core.records import Record, RecordKind
from bot.core.updates import Basis, Item, Kind, Source
from bot.runtime.area_records import follow_areas
from bot.runtime.heard_milestones import follow_decided
from bot.tracking.decisions import Decision, on_the_same_subject


async def follow_decisions(
    tx: Transaction, channel: str, messages: Sequence[StoredMessage], before: Mapping[str, StoredMessage]
) -> None:
    """Stores the decisions in these messages, and removes those that their earlier readings had."""
    now = _decisions(messages)
    was = _decisions([before[each.ts] for each in messages if each.ts in before])
    changed = {id: each for id, each in now.items() if each != was.get(id)}
    if not (gone := was.keys() - now.keys()) and not changed:
        return
    await tx.decisions.remove(gone)
    await tx.records.remove(channel, gone)
    for revived in await tx.decisions.replaced_by({*gone, *changed}):
        await save_decision(tx, replace(revived, standing=True, replaced_by=None))
    for author, source, item in sorted(changed.values(), key=lambda each: each[1].at):
        await _add(tx, Decision(item.id, channel, item.text, author, source, heard=True), item)
    await tx.agenda.add(ChoreKind.REMEMBER, channel)
    if (digest := await tx.digests.latest(channel)) and digest.plan.ids & {*gone, *changed}:
        await tx.agenda.add(ChoreKind.REFRESH_DIGEST, channel, subject=digest.plan.day.isoformat())


async def save_decision(tx: Transaction, decision: Decision) -> None:
    """Stores a decision. Memory holds it only while it stands."""
    await tx.decisions.save(decision)
    if decision.standing:
        source = decision.source
        record = Record(
            decision.id, RecordKind.DECISION, decision.by, decision.text, source.at, source.at, source=source
        )
        await tx.records.save(decision.channel, [record])
    else:
        await tx.records.remove(decision.channel, [decision.id])
    if not decision.heard:
        await follow_decided(tx, decision)
    if decision.rules:
        await follow_areas(tx, decision.channel)
    await tx.agenda.add(ChoreKind.REMEMBER, decision.channel)


async def _add(tx: Transaction, decision: Decision, item: Item) -> None:
    """Stores a heard decision, and settles which of it and another on the same subject stands."""
    if (stored := await tx.decisions.get(decision.id)) and not stored.standing:
        await save_decision(tx, replace(stored, text=decision.text))
        return
    others = [
        each for each in await tx.decisions.standing(decision.channel) if each.source.ts != decision.source.ts
    ]
    for other in others:
        is_later = other.source.at > decision.source.at
        # The model has seen the earlier decisions, but history is read newest first.
        by_words = (is_later or item.basis is not Basis.MODEL) and on_the_same_subject(decision, other)
        if not (by_words or other.id == item.refers_to):
            continue
        if is_later:
            decision = replace(decision, standing=False, replaced_by=other.id)
        elif other.heard:
            await save_decision(tx, replace(other, standing=False, replaced_by=decision.id))
        else:
            decision = replace(decision, contradicts=other.id)
    await save_decision(tx, decision)


def _decisions(messages: Sequence[StoredMessage]) -> dict[str, tuple[str, Source, Item]]:
    return {
        item.id: (message.author, message.update.source, item)
        for message in messages
        if message.author and message.update
        for item in message.update.reading.of(Kind.DECISION)
    }
