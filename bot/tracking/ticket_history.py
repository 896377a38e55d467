"""Turning a tracker's snapshots of a ticket into its history."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from bot.core.ids import stable_id
from bot.core.linked_tickets import LinkedTicket, Step, TicketWait
from bot.core.people import Person
from bot.core.text import shorten
from bot.core.trackers import Account, Snapshot, Stage

LONGEST_LABEL = 200
MOST_STEPS, MOST_WAITS = 40, 20


class Accounts:
    """Tells which person a tracker's account is: by a verified email address, or else by their own word."""

    def __init__(self, people: Iterable[Person]) -> None:
        everyone = list(people)
        self._verified: Mapping[str, Person] = {each.email_key: each for each in everyone if each.email_key}
        self._claimed = {key: each for each in everyone for key in each.preferences.account_keys}

    def person(self, account: Account) -> Person | None:
        found = (known[key] for known in (self._verified, self._claimed) for key in account if key in known)
        return next(found, None)

    def id(self, account: Account) -> str | None:
        person = self.person(account)
        return person.id if person and not (person.opted_out or person.is_outsider) else None


def ticket_id(project: str, id: str) -> str:
    return stable_id("linked", project, id)


def advanced(
    project: str, before: LinkedTicket | None, now: Snapshot, accounts: Accounts, seen: datetime
) -> LinkedTicket:
    """The ticket with a new snapshot, which was `seen` then. The same snapshot twice changes nothing."""
    label = shorten(f"{now.key} {' '.join(now.title.split())}", LONGEST_LABEL)
    owner, steps = accounts.id(now.assignee), before.steps if before else ()
    if not steps:
        steps = (Step(now.created, now.stage if now.stage.is_open else Stage.TODO, owner, now.due),)
    elif before and before.now.assignee == now.assignee and before.owner != owner:
        # The ticket has not changed hands. It is the account that has been matched, or unmatched.
        steps = tuple(replace(each, owner=owner) if each.owner == before.owner else each for each in steps)
    if (last := steps[-1]) != Step(last.at, now.stage, owner, now.due):
        at = now.closed if now.closed and not now.stage.is_open and now.stage != last.stage else now.updated
        steps = (*steps[:1], *steps[1:][2 - MOST_STEPS :], Step(max(last.at, at), now.stage, owner, now.due))
    is_live = now.stage is Stage.DOING or (now.stage is Stage.TODO and now.due is not None)
    is_followed = bool(owner and is_live and not now.is_pull) or bool(before and before.is_followed)
    ticket = LinkedTicket(ticket_id(project, now.id), project, label, now, steps, is_followed=is_followed)
    return replace(ticket, waits=tuple(_waits(before, ticket, accounts, seen))[-MOST_WAITS:])


def _waits(
    before: LinkedTicket | None, ticket: LinkedTicket, accounts: Accounts, seen: datetime
) -> Iterator[TicketWait]:
    """The waits that it has had, and those that have begun. Work that nobody has started is not held up."""
    now = ticket.now
    holds = {each.id: each for each in now.holds if now.stage is Stage.DOING}
    # Closing the ticket that blocks it does not touch this one, so that is known only from when it is seen.
    changed = now.updated if not before or now.updated > before.now.updated else seen
    for wait in before.waits if before else ():
        hold = None if wait.ended else holds.pop(wait.hold, None)
        yield (
            replace(wait, on=accounts.id(hold.reviewer))
            if hold
            else replace(wait, ended=wait.ended or changed)
        )
    for hold in holds.values():
        text = f"{now.key} is blocked by {hold.blocker}" if hold.blocker else f"Review of {ticket.label}"
        since = hold.since or changed
        id = stable_id(ticket.id, hold.id, since)
        yield TicketWait(
            id, hold.id, shorten(text, LONGEST_LABEL), since, not hold.blocker, accounts.id(hold.reviewer)
        )
