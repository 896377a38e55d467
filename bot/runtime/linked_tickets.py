"""Keeping a channel's work, evidence and milestones in step with the snapshots of its linked tickets."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from bot.adapters.ledger import Transaction
from bot.adapters.threads import run_in_thread
from bot.core.agenda import ChoreKind
from bot.core.calendar import DAY
from bot.core.channels import Channel
from bot.core.ids import stable_id
from bot.core.linked_tickets import LinkedTicket
from bot.core.milestones import LONGEST_NAME, Announcement, Change, MilestoneEvent
from bot.core.trackers import TRACKER, Project, Snapshot, Stage, Target
from bot.core.updates import Source, SourceKind
from bot.core.work import ImportedTicket
from bot.language.ticket_keys import keys_in
from bot.runtime.refolding import fold_tickets, refold
from bot.runtime.withdrawing import withdrawing
from bot.tracking.linked import keys_of
from bot.tracking.ticket_history import Accounts, advanced, ticket_id
from bot.tracking.tickets import evidence_id

TARGETS_AHEAD = 180 * DAY


async def store_snapshots(
    tx: Transaction, channel: Channel, project: Project, snapshots: Sequence[Snapshot]
) -> set[str]:
    """Stores what is new in them, under the channel's lock. Returns the people whose work is then to be folded."""
    now, accounts = tx.clock(), Accounts(await tx.people.members_of(channel.id))
    newest = {
        ticket_id(project.id, each.id): each for each in sorted(snapshots, key=lambda each: each.updated)
    }
    before = await tx.linked.some(channel.id, newest)

    def changed() -> list[LinkedTicket]:
        # A search can lag behind an edit, and so give an older state than the one that is held.
        current = (
            advanced(project.id, before.get(id), each, accounts, now)
            for id, each in newest.items()
            if _may_keep(channel, accounts, each, now)
            and not (id in before and before[id].now.updated > each.updated)
        )
        return [each for each in current if each != before.get(each.id)]

    tickets = await run_in_thread(changed)
    if not tickets:
        return set()
    await tx.linked.save(channel.id, tickets)
    await _follow_evidence(tx, channel.id, tickets)
    await _follow_targets(tx, channel.id, project, tickets)
    return await _concerned(tx, channel.id, [*tickets, *(before[e.id] for e in tickets if e.id in before)])


async def poll_links(tx: Transaction, channel: str) -> None:
    """Has each of the channel's links read now."""
    for link in await tx.linked.links(channel):
        await tx.agenda.add(ChoreKind.POLL, channel, subject=link.project.id)


async def forget_tickets(tx: Transaction, channel: str, gone: Sequence[LinkedTicket]) -> None:
    """Erases tickets that their tracker no longer has, and takes their titles out of the bot's posts."""
    if gone:
        async with withdrawing(tx, channel):
            await tx.linked.remove(channel, (each.id for each in gone))
            held = await tx.work.tickets.some(channel, (evidence_id(each.now.key) for each in gone))
            await _remove_evidence(tx, channel, [each.id for each in held if each.project])
            await refold(tx, channel, await _concerned(tx, channel, gone))


async def forget_project(tx: Transaction, channel: str, project: str) -> None:
    """Erases a link with all that came from it."""
    async with withdrawing(tx, channel):
        await _remove_evidence(tx, channel, [each.id for each in await tx.linked.unlink(channel, project)])
        await refold(tx, channel, await tx.people.active_in(channel))
    await tx.agenda.call_off(ChoreKind.POLL, channel, "", project)


def _may_keep(channel: Channel, accounts: Accounts, snapshot: Snapshot, now: datetime) -> bool:
    person = accounts.person(snapshot.assignee)
    return channel.lets_keep(snapshot.updated, now) and (person is None or person.lets_keep(snapshot.updated))


async def _concerned(tx: Transaction, channel: str, tickets: Sequence[LinkedTicket]) -> set[str]:
    """Those who have held these tickets, and those whose open work names one."""
    keys = {key for each in tickets for key in keys_of(each)}
    naming = (
        each.owner
        for each in await tx.work.open(channel)
        if not keys.isdisjoint(keys_in(" ".join(each.wordings)))
    )
    return {*naming, *(person for each in tickets for person in each.people)}


async def _follow_evidence(tx: Transaction, channel: str, tickets: Sequence[LinkedTicket]) -> None:
    """A member's finished ticket is evidence, unless it was followed as work and is evidence as that."""
    ids = {evidence_id(key) for each in tickets for key in (each.now.key, *each.now.other_keys)}
    held = {each.id: each for each in await tx.work.tickets.some(channel, ids)}
    wanted, gone = [], []
    for ticket in tickets:
        now, id = ticket.now, evidence_id(ticket.now.key)
        project = held[id].project if id in held else ticket.project
        if ticket.owner and now.stage is Stage.DONE and not ticket.is_followed:
            done = max(now.created, now.closed or now.updated)
            wanted.append(
                ImportedTicket(
                    id, now.key, ticket.owner, now.title, now.created, done, project, now.url, now.is_pull
                )
            )
        elif id in held and (project or ticket.is_followed):
            gone.append(id)
        gone += (each for each in map(evidence_id, now.other_keys) if each in held)
    await _remove_evidence(tx, channel, gone)
    if changed := [each for each in wanted if each != held.get(each.id)]:
        await tx.work.tickets.save(channel, changed)
        await fold_tickets(tx, channel, changed)
        await tx.agenda.add(ChoreKind.REMEMBER, channel)


async def _remove_evidence(tx: Transaction, channel: str, ids: Collection[str]) -> None:
    if ids:
        await tx.work.tickets.remove(channel, ids)
        await tx.records.remove(channel, ids)
        await tx.agenda.add(ChoreKind.REMEMBER, channel)


async def _follow_targets(
    tx: Transaction, channel: str, project: Project, tickets: Sequence[LinkedTicket]
) -> None:
    """Sets, moves and ends the milestones that stand for the tickets' sprints, versions and the like."""
    targets = {f"{project.id}/{each.id}": each for ticket in tickets for each in ticket.now.targets}
    if not targets:
        return
    now = tx.clock()
    events = sorted(await tx.milestones.events(channel), key=lambda each: each.source.at)
    latest = {event.said.ids[0]: event.said for event in events if event.project}
    source = Source("", now, now.date(), kind=SourceKind.TICKET, key=project.service)
    news = {id: said for id, each in targets.items() if (said := _news_of(id, each, latest.get(id), now))}
    await tx.milestones.save(
        channel,
        [
            MilestoneEvent(stable_id(id, now), e, TRACKER, source, project=project.id)
            for id, e in news.items()
        ],
    )


def _news_of(id: str, target: Target, known: Announcement | None, now: datetime) -> Announcement | None:
    name = " ".join(target.name.split())[:LONGEST_NAME]
    said = Announcement(Change.MET if target.is_over else Change.DATED, name, target.day, ids=(id,))
    if known is None:
        return said if not target.is_over and now.date() <= target.day <= now.date() + TARGETS_AHEAD else None
    return None if replace(known, day=target.day if target.is_over else known.day) == said else said
