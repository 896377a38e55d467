"""Working out a person's tasks and blockers afresh, after any of their inputs has changed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.adapters.ledger import Transaction
from bot.adapters.threads import run_in_thread
from bot.core.agenda import Chore, ChoreKind
from bot.core.channels import Channel
from bot.core.linked_tickets import LinkedTicket
from bot.core.records import Record, RecordKind, work_record
from bot.core.updates import Kind, Source, Update
from bot.core.work import (
    NOBODY,
    UNTITLED,
    Assignment,
    ImportedTicket,
    Mark,
    MarkKind,
    Report,
    State,
    Work,
    WorkKind,
)
from bot.language.ticket_keys import keys_in
from bot.runtime.bot import Bot
from bot.tracking.fold import follow, own_accounts
from bot.tracking.proposals import Proposal, Verdict
from bot.tracking.tickets import follow_ticket

STILL_NEWS = timedelta(days=3)
# By then the model has read the message, or a reply has made its meaning plain.
BEFORE_ASKING = timedelta(minutes=90)
# People often say what they will do next in a second message.
BEFORE_SUGGESTING = timedelta(minutes=15)


async def refold(tx: Transaction, channel: str, people: Iterable[str | None]) -> None:
    """Folds these people's work again and stores it. The transaction must hold the channel's lock."""
    touched: set[str] = set()
    for person in sorted(filter(None, set(people))):
        touched |= await _refold_one(tx, channel, person)
    if touched:
        await tx.agenda.add(ChoreKind.REMEMBER, channel)
        digest = await tx.digests.latest(channel)
        if digest and touched & digest.plan.ids:
            await tx.agenda.add(ChoreKind.REFRESH_DIGEST, channel, subject=digest.plan.day.isoformat())


async def fold_tickets(tx: Transaction, channel: str, tickets: Sequence[ImportedTicket]) -> list[Record]:
    """Stores the work and the records that follow from these tickets, and returns the records."""
    work = await run_in_thread(lambda: [follow_ticket(ticket) for ticket in tickets])
    records = [work_record(each) for each in work]
    await tx.work.save(channel, work)
    await tx.records.save(channel, records)
    return records


async def refold_channel(bot: Bot, channel: Channel, chore: Chore) -> None:
    """Folds all of a channel's work again. A migration asks for this when the fold's output has changed."""
    async with bot.ledger.begin() as tx:
        people = await tx.people.active_in(channel.id)
    for person in sorted(people):
        async with bot.ledger.begin(locking=channel.id) as tx:
            await fold_tickets(tx, channel.id, await tx.work.tickets.of(channel.id, person))
            await refold(tx, channel.id, [person])


async def _refold_one(tx: Transaction, channel: str, person: str) -> set[str]:
    """Returns the ids of the items whose work has changed or gone."""
    updates = await tx.messages.updates(channel, person)
    proposals = await tx.proposals.binding(channel, person)
    given = [proposal for proposal in proposals if proposal.owner == person]
    assignments = [_assignment(proposal) for proposal in given]
    marks = [*await tx.work.marks(channel, person), *hand_overs(proposals, person)]
    links = await tx.work.links(channel, person)
    reports = await tx.messages.reports(channel, person)
    tickets = await _tickets_of(tx, channel, person, updates, assignments)
    work, standing = await run_in_thread(follow, person, updates, assignments, marks, links, reports, tickets)

    changed, gone = await tx.work.replace(channel, person, work)
    no_evidence = {each.id for each in changed if not _is_evidence(each)}
    await tx.records.remove(channel, gone | no_evidence)
    await tx.records.save(channel, [_record(each, given) for each in changed if each.id not in no_evidence])
    activity = [each.source.at for each in own_accounts(updates)] + [each.source.at for each in assignments]
    activity += [ticket.opened for ticket in await tx.records.newest(channel, [RecordKind.TICKET], 1, person)]
    activity += [ticket.steps[-1].at for ticket in tickets if ticket.owner == person]
    await tx.teams.set_status(channel, person, standing, max(activity, default=None))
    await _plan_messages(tx, channel, changed, reports)
    if any(_was_just_finished(each, tx.clock()) for each in changed) and not any(
        each.is_load for each in work
    ):
        await tx.agenda.add(ChoreKind.SUGGEST_NEXT, channel, person, at=tx.clock() + BEFORE_SUGGESTING)
    return gone | {item for each in changed for item in each.item_ids}


async def _tickets_of(
    tx: Transaction, channel: str, person: str, updates: Sequence[Update], assignments: Sequence[Assignment]
) -> list[LinkedTicket]:
    """The linked tickets that are the person's, or that they have named."""
    if not await tx.linked.links(channel):
        return []
    said = [
        *(item.text for each in updates for item in each.reading.items),
        *(each.text for each in assignments),
    ]
    return await tx.linked.bearing_on(channel, person, await run_in_thread(keys_in, "\n".join(said)))


def _was_just_finished(work: Work, now: datetime) -> bool:
    is_a_task = work.kind is WorkKind.TASK and not work.routine and work.owner != NOBODY
    return is_a_task and work.state is State.FINISHED and now - (work.ended or now) < BEFORE_ASKING


def _is_evidence(work: Work) -> bool:
    if work.is_the_trackers_word:
        return work.is_open
    return not (work.tentative or work.is_a_guess or work.text == UNTITLED or work.owner == NOBODY)


async def _plan_messages(
    tx: Transaction, channel: str, changed: Sequence[Work], reports: Sequence[Report]
) -> None:
    """Plans a question about work that is unsure, and a note to someone whose wait a teammate has ended."""
    now, elsewhere = tx.clock(), {each.source for each in reports if each.item.kind is Kind.UNBLOCKED}
    for work in changed:
        if work.is_open and work.unsure and now - (work.said_done or work.latest).at < STILL_NEWS:
            await tx.agenda.add(ChoreKind.ASK_IF_SURE, channel, work.owner, work.id, now + BEFORE_ASKING)
        elif (
            (end := work.ended_in)
            and end in elsewhere
            and now - end.at < STILL_NEWS
            and not _is_in_its_thread(end, work)
        ):
            await tx.agenda.add(ChoreKind.TELL_WAITER, channel, work.owner, work.id)


def _is_in_its_thread(reply: Source, work: Work) -> bool:
    """Whether Slack has told the work's owner of the reply already."""
    return reply.thread is not None and reply.thread in (work.first.ts, work.first.thread, work.latest.ts)


def _assignment(proposal: Proposal) -> Assignment:
    # It counts from the verdict, though its link leads to the question.
    source = replace(proposal.source, at=proposal.decided_at or proposal.source.at)
    return Assignment(proposal.id, proposal.text, source, proposal.due)


def hand_overs(proposals: Sequence[Proposal], person: str) -> list[Mark]:
    """A mark for each of the person's tasks that one of these proposals gave to someone else."""
    return [
        Mark(MarkKind.HANDED_OVER, each.decided_at, each.decided_at.date(), each.takes_over.item_ids)
        for each in proposals
        if each.takes_over and each.decided_at and each.takes_over.owner == person != each.owner
    ]


def _record(work: Work, given: Sequence[Proposal]) -> Record:
    overrides = (p for p in given if p.verdict is Verdict.OVERRIDDEN and p.id in work.item_ids)
    return work_record(work, next((override.suggested for override in overrides), None))
