"""Loading a Slack export or a tracker's export into a channel."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass

from bot.adapters.files.tracker import Ticket
from bot.adapters.ledger import Transaction
from bot.adapters.ledger.records import Backlog
from bot.adapters.slack.messages import SlackMessage, member_named
from bot.core.agenda import Duty
from bot.core.channels import Channel
from bot.core.records import Record, RecordKind
from bot.features.imports.backtest import record_of, walk
from bot.runtime import people
from bot.runtime.bot import Bot
from bot.runtime.intake import ingest
from bot.runtime.refolding import refold

MESSAGES_AT_A_TIME = 500


@dataclass(frozen=True)
class Progress:
    handled: int
    added: int


async def import_messages(
    bot: Bot, channel: Channel, messages: Sequence[SlackMessage]
) -> AsyncIterator[Progress]:
    for start in range(0, len(messages), MESSAGES_AT_A_TIME):
        batch = messages[start : start + MESSAGES_AT_A_TIME]
        yield Progress(len(batch), await ingest(bot, channel, batch, imported=True))


async def match_assignees(
    bot: Bot, channel: Channel, tickets: Sequence[Ticket], chosen: Mapping[str, str]
) -> dict[str, str]:
    """From each assignee's name in the tracker to a member of the channel. `chosen` overrides a name."""
    members = await people.introduced(bot, channel.id, await bot.slack.members(channel.id))
    willing = {id: person for id, person in members.items() if not (person.is_bot or person.opted_out)}
    matched = {}
    for name in {ticket.assignee for ticket in tickets if ticket.assignee}:
        wanted = chosen.get(name, name)
        # Trackers often export an address, such as ada.lovelace@example.com.
        spellings = wanted, wanted.partition("@")[0], wanted.partition("@")[0].replace(".", " ")
        found = (each if each in willing else member_named(each, willing.values()) for each in spellings)
        if person := next(filter(None, found), None):
            matched[name] = person
    return matched


async def import_tickets(
    bot: Bot, channel: Channel, tickets: Sequence[Ticket], assignees: Mapping[str, str]
) -> AsyncIterator[Progress]:
    """The first import also teaches the channel its weights. A later one only brings the records up to date."""
    known = await people.known(bot, assignees.values())
    tickets = [
        ticket
        for ticket in tickets
        if (person := known.get(assignees.get(ticket.assignee or "", "")))
        if person.lets_keep(ticket.created) and channel.lets_keep(ticket.created, bot.clock())
    ]
    records = [record_of(ticket, assignees[ticket.assignee or ""]) for ticket in tickets]
    async with bot.ledger.begin() as tx:
        first_import = not await tx.records.newest(channel.id, [RecordKind.TICKET], 1)
        stored = set(await tx.records.some(channel.id, (record.id for record in records)))
        weights = await tx.channels.weights(channel.id)
    if not first_import:
        await _save(bot, channel, records, retained=False)
        yield Progress(len(records), len(set(records) - stored))
        return
    try:
        async for step in walk(bot.memory, channel.bank, tickets, weights, assignees):
            weights = step.weights
            yield Progress(1, 1)
    except BaseException:
        # The walk has put some in the bank, which must hold nothing that the ledger does not know of.
        await _save(bot, channel, records, retained=False)
        async with bot.ledger.begin() as tx:
            await tx.records.remove(channel.id, (record.id for record in records))
        raise
    await _save(bot, channel, records, retained=True)
    async with bot.ledger.begin() as tx:
        await tx.channels.set_weights(channel.id, weights)


async def _save(bot: Bot, channel: Channel, records: list[Record], retained: bool) -> None:
    async with bot.ledger.begin(locking=channel.id) as tx:
        await tx.records.save(channel.id, records)
        if retained:
            await tx.records.settle(channel.id, Backlog(records, []))
        await _drop_erased(tx, channel, records)
        await refold(tx, channel.id, (record.person for record in records))
        await tx.agenda.add(Duty.REMEMBER, channel.id)


async def _drop_erased(tx: Transaction, channel: Channel, records: Sequence[Record]) -> None:
    """An import takes minutes, in which a person or the whole channel can have been erased."""
    channel = await tx.channels.get(channel.id) or channel
    owners = await tx.people.some({record.person for record in records})
    erased = (r.id for r in records if channel.has_erased(r.opened) or owners[r.person].has_erased(r.opened))
    await tx.records.remove(channel.id, erased)
