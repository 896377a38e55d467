"""The work that an imported ticket stands for."""

from dataclasses import replace
from datetime import datetime

from bot.core.updates import Source, SourceKind
from bot.core.work import Assignment, ImportedTicket, State, Work
from bot.tracking.tasks import assign
from bot.tracking.tracker import WorkTracker


def follow_ticket(ticket: ImportedTicket) -> Work:
    """Folds a ticket into a task that was assigned when it was created, and finished when it was resolved.

    Each ticket is folded alone, so it is never paired with other work and adds nothing to its owner's refolds.
    """

    def source(at: datetime) -> Source:
        return Source("", at, at.date(), kind=SourceKind.TICKET, key=ticket.key)

    task = assign(WorkTracker(ticket.owner, {}), Assignment(ticket.id, ticket.title, source(ticket.created)))
    if ticket.resolved:
        resolution = source(ticket.resolved)
        task.change(latest=resolution, quoted=resolution)
        task.end(State.FINISHED, resolution.at, resolution)
    return replace(task.result(), evidence_only=True)
