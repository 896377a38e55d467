"""What a channel's linked tickets add to its work."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.core.calendar import DAY
from bot.core.linked_tickets import LinkedTicket
from bot.core.team import Team
from bot.core.trackers import Stage
from bot.core.work import NOBODY, State, Work, WorkKind
from bot.language.ticket_keys import keys_in
from bot.language.wording import wording
from bot.queries.viewer import Viewer
from bot.queries.work import work_since
from bot.tracking.disagreements import Disagreement, disagreement
from bot.tracking.linked import TicketIndex

LATELY = 14 * DAY
# The owner of a ticket whose assignee is matched to no member. It reads as "someone".
ELSEWHERE = "elsewhere"


async def disagreements(viewer: Viewer, team: Team) -> list[tuple[Work, LinkedTicket, Disagreement]]:
    """Where an owner's word differs from a tracker that is being read without fault."""
    viewer.require(team.channel.id)
    current = {each.project.id for each in team.links if each.read_at and not each.fault}
    if not current:
        return []
    work = [each for each in await work_since(viewer, team, team.now - LATELY) if each.ticket_id]
    async with viewer.ledger(team.channel.id) as tx:
        tickets = await tx.linked.some(team.channel.id, (each.ticket_id or "" for each in work))
    pairs = ((each, tickets[each.ticket_id]) for each in work if each.ticket_id in tickets)
    return [
        (each, ticket, kind)
        for each, ticket in pairs
        if ticket.project in current and (kind := disagreement(team, each, ticket))
    ]


async def ticket_named(viewer: Viewer, team: Team, text: str) -> LinkedTicket | None:
    """The linked ticket whose key is in the text, if there is just one."""
    viewer.require(team.channel.id)
    if not (team.links and (keys := keys_in(text))):
        return None
    async with viewer.ledger(team.channel.id) as tx:
        ticket = TicketIndex(await tx.linked.named(team.channel.id, keys)).named_in(text)
    return ticket if ticket and not team.has_opted_out(ticket.owner or "") else None


async def ticket_titled(
    viewer: Viewer, team: Team, stems: Sequence[str], is_pull: bool
) -> LinkedTicket | None:
    """The one ticket or pull request, open or lately changed, whose title has all of these stems."""
    async with viewer.ledger(team.channel.id) as tx:
        tickets = await tx.linked.titled(team.channel.id, stems)
    found = [
        each
        for each in tickets
        if each.now.is_pull == is_pull and (each.now.stage.is_open or team.now - each.now.updated < LATELY)
        if set(stems) <= set(wording(each.now.title).subject) and not team.has_opted_out(each.owner or "")
    ]
    return found[0] if len(found) == 1 else None


async def with_title(viewer: Viewer, team: Team, text: str) -> str:
    """The text with the title of the ticket that it names after that key, unless it has that title already."""
    ticket = await ticket_named(viewer, team, text)
    if ticket is None or set(wording(ticket.now.title).subject) & set(wording(text).subject):
        return text
    titled, count = re.subn(
        rf"{re.escape(ticket.now.key)}\b", lambda _: ticket.label, text, count=1, flags=re.I
    )
    return titled if count else f"{ticket.label}: {text}"


async def open_or_changed(viewer: Viewer, team: Team, since: datetime) -> list[LinkedTicket]:
    async with viewer.ledger(team.channel.id) as tx:
        tickets = await tx.linked.open_or_changed(team.channel.id, since)
    return [each for each in tickets if not team.has_opted_out(each.owner or "")]


async def tickets_of(viewer: Viewer, team: Team, person: str) -> list[LinkedTicket]:
    viewer.require(team.channel.id)
    if not team.links:
        return []
    async with viewer.ledger(team.channel.id) as tx:
        return await tx.linked.of(team.channel.id, person)


async def work_in_targets(
    viewer: Viewer, team: Team, ids: Sequence[str], pieces: Sequence[Work]
) -> list[Work]:
    """The work for each ticket in these sprints or versions: that among `pieces`, or else the ticket as it stands."""
    async with viewer.ledger(team.channel.id) as tx:
        tickets = await tx.linked.named(team.channel.id, ids) if ids else []
    followed = {each.ticket_id: each for each in pieces if each.kind is WorkKind.TASK}
    wanted = (each for each in tickets if not (each.now.is_pull or team.has_opted_out(each.owner or "")))
    return [followed.get(each.id) or as_work(team, each) for each in wanted]


def as_work(team: Team, ticket: LinkedTicket) -> Work:
    """A ticket that is followed as nobody's work. Its tracker vouches for it, so it never counts as unheard of."""
    now, latest = ticket.now, ticket.source(ticket.steps[-1].at)
    owner = ticket.owner or (ELSEWHERE if now.assignee else NOBODY)
    work = Work(
        ticket.id,
        WorkKind.TASK,
        owner,
        ticket.label,
        latest,
        ticket.source(now.created),
        latest,
        (ticket.id,),
    )
    work = replace(work, due=now.due, assigned=True, confirmed=team.now, not_a_risk=owner == ELSEWHERE)
    state = {Stage.DONE: State.FINISHED, Stage.DROPPED: State.DROPPED}.get(now.stage)
    return replace(work, state=state, ended=latest.at, ended_in=latest) if state else work
