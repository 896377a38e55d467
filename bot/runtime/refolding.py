"""Working out a person's tasks and blockers afresh, after any of their inputs has changed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.adapters.ledger import Transaction
from bot.adapters.threads import run_in_thread
from bot.core.agenda import Duty
from bot.core.records import Record, RecordKind
from bot.core.work import UNTITLED, Assignment, Mark, MarkKind, State, Work, WorkKind
from bot.tracking.fold import follow
from bot.tracking.proposals import Proposal, Verdict


async def refold(tx: Transaction, channel: str, people: Iterable[str | None]) -> None:
    """The transaction must hold the channel's lock."""
    touched: set[str] = set()
    for person in sorted(filter(None, set(people))):
        touched |= await _refold_one(tx, channel, person)
    if touched:
        await tx.agenda.add(Duty.REMEMBER, channel)
        digest = await tx.digests.latest(channel)
        if digest and touched & digest.plan.ids:
            await tx.agenda.add(Duty.REFRESH_DIGEST, channel, subject=digest.plan.day.isoformat())


async def _refold_one(tx: Transaction, channel: str, person: str) -> set[str]:
    updates = await tx.messages.updates(channel, person)
    proposals = await tx.proposals.binding(channel, person)
    given = [proposal for proposal in proposals if proposal.owner == person]
    assignments = [_assignment(proposal) for proposal in given]
    marks = [*await tx.work.marks(channel, person), *hand_overs(proposals, person)]
    links = await tx.work.links(channel, person)
    work, standing = await run_in_thread(follow, person, updates, assignments, marks, links)

    changed, gone = await tx.work.replace(channel, person, work)
    no_evidence = {each.id for each in changed if each.tentative or each.text == UNTITLED}
    await tx.records.remove(channel, gone | no_evidence)
    await tx.records.save(channel, [_record(each, given) for each in changed if each.id not in no_evidence])
    activity = [each.source.at for each in updates] + [each.source.at for each in assignments]
    activity += [ticket.opened for ticket in await tx.records.newest(channel, [RecordKind.TICKET], 1, person)]
    await tx.teams.set_standing(channel, person, standing, max(activity, default=None))
    return gone | {item for each in changed for item in each.item_ids}


def _assignment(proposal: Proposal) -> Assignment:
    # It counts from the verdict, though its link leads to the question.
    source = replace(proposal.source, at=proposal.decided_at or proposal.source.at)
    return Assignment(proposal.id, proposal.text, source, proposal.due)


def hand_overs(proposals: Sequence[Proposal], person: str) -> list[Mark]:
    return [
        Mark(MarkKind.HANDED_OVER, each.decided_at, each.decided_at.date(), each.takes_over.item_ids)
        for each in proposals
        if each.takes_over and each.decided_at and each.takes_over.owner == person != each.owner
    ]


def _record(work: Work, given: Sequence[Proposal]) -> Record:
    kind = RecordKind.VERDICT if work.assigned else RecordKind.TASK
    overrides = (p for p in given if p.verdict is Verdict.OVERRIDDEN and p.id in work.item_ids)
    return Record(
        id=work.id,
        kind=RecordKind.BLOCKER if work.kind is WorkKind.BLOCKER else kind,
        person=work.owner,
        text=work.text,
        opened=work.first.at,
        seen=work.latest.at,
        finished=work.ended if work.state is State.FINISHED else None,
        source=work.quoted,
        passed_over=next((override.suggested for override in overrides), None),
    )
