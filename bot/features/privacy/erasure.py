"""Taking one person out of the ledger and, through it, out of the banks."""

from dataclasses import replace
from functools import partial

from bot.adapters.ledger import Transaction
from bot.adapters.ledger.messages import StoredMessage
from bot.core.agenda import Chore, ChoreKind
from bot.core.channels import Channel
from bot.core.milestones import MilestoneEvent
from bot.core.origins import Origin
from bot.core.roles import Role
from bot.core.work import ImportedTicket, Mark
from bot.features.privacy import views
from bot.runtime.area_records import follow_areas
from bot.runtime.bot import Bot
from bot.runtime.intake import message_without
from bot.runtime.message_records import follow_messages
from bot.runtime.posting import edit
from bot.runtime.refolding import fold_tickets, hand_overs, refold
from bot.runtime.retitling import follow_deletions
from bot.runtime.withdrawing import retitle, still_stands, withdraw_from_posts, withdrawing
from bot.tracking import erasure
from bot.tracking.decisions import Decision
from bot.tracking.digests import DigestPlan
from bot.tracking.proposals import Proposal


async def erase_person(bot: Bot, person: str, delivery: str) -> None:
    """Erases a person from every channel. `delivery` is the key of the request for it."""
    # This is committed first. A message in flight then either sees it, or is stored before its channel's turn.
    async with bot.ledger.begin() as tx:
        await tx.people.amend(person, lambda known: known.erased(bot.clock()))
        channels = await tx.channels.held()
    theirs = [Origin.NAME.of(person), Origin.AUTHOR.of(person)]
    for channel in channels:
        async with bot.ledger.begin(locking=channel) as tx, withdrawing(tx, channel, theirs):
            await _erase_in(tx, channel, person)
    async with bot.ledger.begin() as tx:
        await tx.personal.erase_elsewhere(person, delivery)


async def retract(bot: Bot, channel: Channel, chore: Chore) -> None:
    """Replaces the post of an erased decision, which would go on saying that it is remembered."""
    await edit(bot, channel.id, chore.subject, views.decision_erased())


async def _erase_in(tx: Transaction, channel: str, person: str) -> None:
    await _redraw_digest(tx, channel, person)
    await _erase_decisions(tx, channel, person)
    touched = await _erase_messages(tx, channel, person)
    await _erase_titles(tx, channel, person)
    touched |= await _erase_proposals(tx, channel, person)
    await tx.personal.revise(Role, channel, person, partial(erasure.role_without, person))
    await tx.personal.revise(
        MilestoneEvent, channel, person, partial(erasure.milestone_event_without, person)
    )
    await follow_areas(tx, channel)
    touched |= {each.owner for each in await tx.work.open(channel) if each.ticket}
    await tx.personal.erase_in(channel, person)
    if await tx.personal.revise(Mark, channel, person, partial(erasure.mark_without, person)):
        touched |= await tx.people.active_in(channel)
    await refold(tx, channel, touched - {person})
    without = partial(erasure.ticket_without, person)
    mentioning = await tx.personal.revise(ImportedTicket, channel, person, without)
    await fold_tickets(tx, channel, [without(ticket) for ticket in mentioning])
    left = await tx.personal.records_naming(channel, person)
    await tx.records.save(channel, [erasure.record_without(person, record) for record in left])
    await tx.agenda.add(ChoreKind.REMEMBER, channel)
    if (found := await tx.channels.get(channel)) and person in found.settings.observers:
        observers = found.settings.observers - {person}
        await tx.channels.configure(channel, replace(found.settings, observers=observers))


async def _redraw_digest(tx: Transaction, channel: str, person: str) -> None:
    """Takes the person out of every stored digest, and has the latest one drawn again."""
    without = partial(erasure.plan_without, person, theirs=await tx.personal.work_ids(channel, person))
    latest = await tx.digests.latest(channel)
    await tx.personal.revise(DigestPlan, channel, person, without)
    if latest and (plan := without(latest.plan)) != latest.plan:
        await tx.digests.save(channel, replace(latest, plan=plan))
        await tx.agenda.add(ChoreKind.REFRESH_DIGEST, channel, subject=plan.day.isoformat())


async def _erase_decisions(tx: Transaction, channel: str, person: str) -> None:
    without = partial(erasure.decision_without, person)
    for decision in await tx.personal.revise(Decision, channel, person, without):
        if without(decision) is None:
            await tx.records.remove(channel, [decision.id])
            if not decision.heard:
                await tx.agenda.add(ChoreKind.RETRACT, channel, subject=decision.source.ts)


async def _erase_messages(tx: Transaction, channel: str, person: str) -> set[str | None]:
    """Marks their messages as deleted, so that no edit revives them, and takes their mentions out of others'.

    Returns the people whose work those messages bore on.
    """
    found = (await tx.messages.some(channel, await tx.personal.message_ids(channel, person))).values()
    left = [
        StoredMessage(each.ts, each.ts, deleted=True)
        if each.author == person
        else message_without(person, each)
        for each in found
    ]
    await tx.messages.save(channel, left)
    await follow_messages(tx, channel, left, {each.ts: each for each in found})
    deleted = [each.ts for each in left if each.deleted]
    await follow_deletions(tx, channel, deleted)
    await withdraw_from_posts(tx, channel, [Origin.MESSAGE.of(ts) for ts in deleted])
    return {each for message in found for each in message.people}


async def _erase_titles(tx: Transaction, channel: str, person: str) -> None:
    """Takes their words out of tasks' titles. A task that they only asked to hand over is in its owner's words."""
    wordings = await tx.wordings.all(channel)
    for proposal in await tx.proposals.worded_by(channel, person):
        if proposal.copied_from:
            # As with their updates, no edit of that message may bring the words back.
            ts = proposal.copied_from.ts
            await tx.messages.save(channel, [StoredMessage(ts, ts, deleted=True)])
        copied = proposal.takes_over and proposal.takes_over.copied and not proposal.copied_from
        if not (copied and still_stands(proposal.text, wordings)):
            await retitle(tx, replace(proposal, copied_from=None), None)


async def _erase_proposals(tx: Transaction, channel: str, person: str) -> set[str | None]:
    """Takes the person out of proposals, and returns the people whose work those bore on."""
    found = await tx.personal.revise(Proposal, channel, person, partial(erasure.proposal_without, person))
    # A task that a teammate handed to them does not go back to the teammate.
    for proposal in found:
        if proposal.owner == person and proposal.takes_over:
            giver = proposal.takes_over.owner
            for mark in hand_overs([proposal], giver):
                await tx.work.mark(channel, giver, mark, erasure.SOMEONE, proposal.id)
    return {party for proposal in found for party in proposal.parties}
