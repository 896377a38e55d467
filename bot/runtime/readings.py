"""Saving messages' readings, with all that follows from them."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace

from bot.adapters.ledger import Transaction
from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.threads import run_in_thread
from bot.core.absences import Notice
from bot.core.ids import moment_of
from bot.core.people import Person
from bot.core.updates import Basis, Reading, Update
from bot.core.work import Work
from bot.runtime.heard_decisions import follow_decisions
from bot.runtime.heard_milestones import follow_milestones, without_announcements
from bot.runtime.message_records import follow_messages
from bot.runtime.refolding import refold
from bot.runtime.rule_reading import RULES, may_follow, only_what_is_needed, source_of
from bot.runtime.succession import succeeding
from bot.runtime.told import follow_told
from bot.runtime.withdrawing import withdrawing
from bot.tracking.ties import ties

Earlier = Mapping[str, StoredMessage]


async def replace_edited(
    tx: Transaction, channel: str, messages: Sequence[StoredMessage], before: Earlier
) -> None:
    """Like `replace_readings`, for edits by the authors, whose old words are also withdrawn."""
    had_words = any(before[each.ts].text for each in messages if each.ts in before)
    async with withdrawing(tx, channel) if had_words else nullcontext():
        await replace_readings(tx, channel, messages, before)


async def replace_readings(
    tx: Transaction, channel: str, messages: Sequence[StoredMessage], before: Earlier
) -> None:
    """Saves the messages, and corrects everything that was derived from what they said before."""
    messages = await without_announcements(tx, channel, messages)
    kept = list(map(only_what_is_needed, messages))
    await _save(tx, channel, kept, before)
    await follow_messages(tx, channel, kept, before)
    await follow_decisions(tx, channel, kept, before)
    await follow_told(tx, channel, messages, before)
    await follow_milestones(tx, channel, messages, before)
    # The ties come second, since a message can speak of work that another one in the same batch begins.
    if tied := await _tied(tx, channel, messages):
        await _save(tx, channel, tied, {each.ts: each for each in kept})


async def _save(tx: Transaction, channel: str, messages: Sequence[StoredMessage], before: Earlier) -> None:
    await tx.messages.save(channel, messages)
    earlier = [before[message.ts] for message in messages if message.ts in before]
    kept = _ids(messages)
    if with_items := [message for message in earlier if message.update]:
        await tx.absences.withdraw(channel, (message.ts for message in with_items))
    for message in earlier:
        if dropped := _ids([message]) - kept:
            await tx.work.unlink(channel, dropped)
            for person in message.people:
                await tx.work.unmark(channel, person, dropped)
    for message in messages:
        if message.author and message.update:
            await tx.absences.add(message.author, _notices(message.update), channel, message.ts)
            if message.update.reading.back or message.update.reading.called_off:
                await tx.agenda.bring_forward(message.author)
    await refold(tx, channel, (person for message in (*messages, *earlier) for person in message.people))


async def _tied(tx: Transaction, channel: str, messages: Sequence[StoredMessage]) -> list[StoredMessage]:
    """Those of the messages that bear on open work in ways that the rules could not see in their words alone."""
    untied = [each for each in messages if each.text and _awaits_ties(each)]
    if not untied:
        return []
    work = await tx.work.alive_since(channel, moment_of(min(each.ts for each in untied)))
    people = await tx.people.some({*(each.author or "" for each in untied), *(each.owner for each in work)})
    work = [each for each in work if each.owner not in people or may_follow(people[each.owner])]
    tied = await run_in_thread(lambda: [_with_ties(each, people[each.author or ""], work) for each in untied])
    return [new for new, old in zip(tied, untied, strict=True) if new is not old]


def _awaits_ties(message: StoredMessage) -> bool:
    is_by_rule = message.update is None or message.update.reader.startswith("rules/")
    return is_by_rule and not any(item.basis is Basis.TIE for item in message.items)


def _with_ties(message: StoredMessage, author: Person, work: Sequence[Work]) -> StoredMessage:
    update = message.update or Update(source_of(message.ts, message.thread, author), Reading(), reader=RULES)
    if not (found := ties(author.id, message.text or "", update, work)):
        return message
    return succeeding(replace(message, update=update.with_items([*message.items, *found])), message)


def _ids(messages: Sequence[StoredMessage]) -> set[str]:
    """The ids of the messages' items. Those of rejected ones are included, since a correction can be undone."""
    rejected = (item for message in messages if message.update for item in message.update.rejected)
    return {item.id for message in messages for item in message.items} | {item.id for item in rejected}


def _notices(update: Update) -> list[Notice]:
    at, reading = update.source.at, update.reading
    away = [Notice(at, item.away.first, item.away.last) for item in reading.items if item.away]
    called_off = [Notice(at, days.first, days.last, called_off=True) for days in reading.called_off]
    return called_off + (away or [Notice(at, update.source.day, None)] * reading.back)
