"""The work that an imported ticket stands for."""

from dataclasses import replace
from datetime import datetime

from bot.core.ids import stable_id
from bot.core.updates import Source, SourceKind
from bot.core.work import Assignment, ImportedTicket, State, Work
from bot.tracking.tasks import assign
from bot.tracking.tracker import WorkTracker


def evidence_id(key: str, prefix: str = "") -> str:
    """It depends only on the key, so that a ticket is the same whether it comes from a file or through a link."""
    return stable_id("ticket", prefix, key)


def follow_ticket(ticket: ImportedTicket) -> Work:
    """Folds a ticket into a task that was assigned when it was created, and finished when it was resolved.

    Each ticket is folded alone, so it is never paired with other work and adds nothing to its owner's refolds.
    """

    def source(at: datetime) -> Source:
        kind = SourceKind.PULL_REQUEST if ticket.is_pull else SourceKind.TICKET
        return Source("", at, at.date(), kind=kind, key=ticket.key, url=ticket.url)

    task = assign(WorkTracker(ticket.owner, {}), Assignment(ticket.id, ticket.title, source(ticket.created)))
    if ticket.resolved:
        resolution = source(ticket.resolved)
        task.change(latest=resolution, quoted=resolution)
        task.end(State.FINISHED, resolution.at, resolution)
    return replace(task.result(), evidence_only=True)
