"""Loading a Slack export or a tracker's export into a channel."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from dataclasses import dataclass

from bot.adapters.files.tracker import Ticket
from bot.adapters.ledger import Transaction
from bot.adapters.ledger.records import Backlog
from bot.adapters.slack.messages import SlackMessage, member_named
from bot.core.agenda import ChoreKind
from bot.core.channels import Channel
from bot.core.records import RecordKind
from bot.core.work import ImportedTicket
from bot.features.imports.backtest import as_imported, walk
from bot.runtime import people
from bot.runtime.bot import Bot
from bot.runtime.intake import ingest
from bot.runtime.refolding import fold_tickets, refold

MESSAGES_AT_A_TIME = 500


@dataclass(frozen=True)
class Progress:
    """How many rows one step of an import handled, and how many of those were new or changed."""

    handled: int
    added: int


async def import_messages(
    bot: Bot, channel: Channel, messages: Sequence[SlackMessage]
) -> AsyncIterator[Progress]:
    for start in range(0, len(messages), MESSAGES_AT_A_TIME):
        await bot.ledger.give_way()
        batch = messages[start : start + MESSAGES_AT_A_TIME]
        yield Progress(len(batch), await ingest(bot, channel, batch, imported=True))


async def match_assignees(
    bot: Bot, channel: Channel, tickets: Sequence[Ticket], chosen: Mapping[str, str]
) -> dict[str, str]:
    """Maps each assignee's name in the tracker to a member of the channel. `chosen` overrides a name."""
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
    """Imports the tickets of matched members. The first import also teaches the channel its weights."""
    known = await people.known(bot, assignees.values())
    tickets = [
        ticket
        for ticket in tickets
        if (person := known.get(assignees.get(ticket.assignee or "", "")))
        if person.lets_keep(ticket.created) and channel.lets_keep(ticket.created, bot.clock())
    ]
    async with bot.ledger.begin() as tx:
        # A linked tracker knows better than a file does.
        linked = {each.now.key for each in await tx.linked.named(channel.id, (e.id.lower() for e in tickets))}
    tickets = [ticket for ticket in tickets if ticket.id not in linked]
    imported = [as_imported(ticket, assignees[ticket.assignee or ""]) for ticket in tickets]
    async with bot.ledger.begin() as tx:
        first_import = not await tx.records.newest(channel.id, [RecordKind.TICKET], 1)
        weights = await tx.channels.weights(channel.id)
    if not first_import:
        yield Progress(len(imported), await _save(bot, channel, imported, retained=False))
        return
    try:
        async for step in walk(bot.memory, channel.bank, tickets, weights, assignees):
            weights = step.weights
            yield Progress(1, 1)
            await bot.ledger.give_way()
    except BaseException:
        # The walk has put some in the bank, which must hold nothing that the ledger does not know of.
        async with bot.ledger.begin(locking=channel.id) as tx:
            await tx.records.mark_out_of_sync(channel.id, {ticket.id for ticket in imported}, bot.clock())
            await tx.agenda.add(ChoreKind.REMEMBER, channel.id)
        raise
    await _save(bot, channel, imported, retained=True)
    async with bot.ledger.begin() as tx:
        await tx.channels.set_weights(channel.id, weights)


async def _save(bot: Bot, channel: Channel, tickets: Sequence[ImportedTicket], retained: bool) -> int:
    """Stores and folds the tickets that are new or changed, and counts them. `retained` says that the bank has them."""
    by_id = {ticket.id: ticket for ticket in tickets}
    async with bot.ledger.begin(locking=channel.id) as tx:
        erased = await _erased_meanwhile(tx, channel, by_id.values())
        stored = set(await tx.work.tickets.some(channel.id, by_id))
        changed = [ticket for ticket in by_id.values() if ticket not in stored and ticket.id not in erased]
        await tx.work.tickets.save(channel.id, changed)
        records = await fold_tickets(tx, channel.id, changed)
        if retained:
            await tx.records.settle(channel.id, Backlog(records, []))
            await tx.records.mark_out_of_sync(channel.id, erased, bot.clock())
        # A ticket is a sign that its owner is active, and so can be suggested.
        await refold(tx, channel.id, (ticket.owner for ticket in changed))
        await tx.agenda.add(ChoreKind.REMEMBER, channel.id)
    return len(changed)


async def _erased_meanwhile(
    tx: Transaction, channel: Channel, tickets: Collection[ImportedTicket]
) -> set[str]:
    """The ids of the tickets whose owner or channel was erased during the import, which takes minutes."""
    channel = await tx.channels.get(channel.id) or channel
    owners = await tx.people.some({ticket.owner for ticket in tickets})
    return {t.id for t in tickets if channel.has_erased(t.created) or owners[t.owner].has_erased(t.created)}
