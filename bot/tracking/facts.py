"""A dated statement about one person, which an answer may repeat or cite."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum

from bot.core.records import Record, RecordKind, message_record_id, split_reply
from bot.core.roles import Role
from bot.core.updates import Period, Source
from bot.core.work import State, Work, WorkKind
from bot.tracking.decisions import Decision
from bot.tracking.milestones.fold import Milestone
from bot.tracking.proposals import Proposal, Verdict


class Status(StrEnum):
    """What a fact says that its person did. Each value is the verb that is shown."""

    WORKING = "is on"
    WORKED = "worked on"
    FINISHED = "finished"
    FINISHED_LATE = "finished after its date"
    GIVEN = "was given"
    HANDED_OVER = "handed over"
    BLOCKED = "is held up"
    WAS_BLOCKED = "was held up"
    DECIDED = "decided"
    REPLACED = "had decided, before that was replaced,"
    SAID = "said"
    HAS_ROLE = "is known for"
    SET_DATE = "set the date of"
    MOVED_DATE = "moved"
    MARKED_DONE = "marked as done"
    DROPPED = "dropped"
    SET_GOAL = "set the sprint's goal"
    AWAY = "is away"
    COUNTED = "counted"
    """It is no person's doing, but what a look-up has worked out."""


UNLINKED = (Status.AWAY, Status.COUNTED)
_DOING = (Status.WORKING, Status.WORKED, Status.FINISHED, Status.FINISHED_LATE, Status.GIVEN)


@dataclass(frozen=True)
class Fact:
    """A dated statement about one person, with its source."""

    id: str
    person: str
    status: Status
    text: str
    at: datetime
    source: Source | None = None
    due: date | None = None
    solution: str | None = None
    chosen_over: str | None = None
    reason: str | None = None
    waiting_on: str | None = None
    since: Source | None = None
    """Where work was first reported, if that was on an earlier day."""
    away: Period | None = None
    back: date | None = None
    risk: str = ""
    """What is wrong with the work, in a word or two."""
    ticket: Source | None = None
    """The linked ticket, where the source is something else."""
    excerpt: str = ""
    """The part of `text` to show, where that is not all of it."""
    replying_to: str = ""
    """The part of `text` that repeats the first message of its thread."""

    @property
    def words(self) -> str:
        """What is shown of the text."""
        return self.excerpt.removesuffix(".") or self.text

    @property
    def day(self) -> date:
        return self.source.day if self.source else self.at.date()

    @property
    def thread(self) -> str:
        """The thread that its source is in, or would start. Without a message, that is only itself."""
        return (self.source and (self.source.thread or self.source.ts)) or self.id


@dataclass(frozen=True)
class Claim:
    """A sentence of the model's that has passed our check, with what it rests on."""

    text: str
    cites: tuple[Fact, ...]


def work_fact(work: Work, proposal: Proposal | None = None) -> Fact:
    """The fact that a piece of work states. `proposal` is the one that assigned it, if any."""
    source = work.latest if work.is_open else (work.is_cleared and work.ended_in) or work.quoted
    # Who was away or busy is no evidence, and may be private.
    override = (
        proposal
        if proposal and proposal.verdict is Verdict.OVERRIDDEN and not proposal.is_a_stand_in
        else None
    )
    return Fact(
        work.id,
        work.owner,
        _status(work),
        work.text,
        source.at,
        source,
        due=work.due if work.is_open else None,
        solution=work.solution,
        chosen_over=override.suggested if override else None,
        reason=override.reason if override else None,
        waiting_on=work.waiting_on,
        ticket=work.ticket if source.ts and (work.first.ts or work.first.day >= source.day) else None,
        since=work.first if work.first.day < source.day else None,
    )


def record_fact(record: Record) -> Fact:
    """The fact that a record states, for when its work is not at hand."""
    status = Status.FINISHED if record.finished else Status.GIVEN
    status = {RecordKind.DECISION: Status.DECIDED, RecordKind.MESSAGE: Status.SAID}.get(record.kind, status)
    own, parent = split_reply(record.text) if status is Status.SAID else ("", "")
    return Fact(
        record.id,
        record.person,
        status,
        record.text,
        record.seen,
        record.source,
        excerpt=own,
        replying_to=parent,
    )


def whole(fact: Fact) -> Fact:
    """The fact with all of its own words again."""
    return replace(fact, excerpt=split_reply(fact.text)[0])


def decision_fact(decision: Decision) -> Fact:
    status = Status.DECIDED if decision.standing else Status.REPLACED
    return Fact(decision.id, decision.by, status, decision.text, decision.source.at, decision.source)


def role_fact(role: Role) -> Fact:
    at, areas = role.source.at, ", ".join(role.areas)
    return Fact(role.id, role.person, Status.HAS_ROLE, role.text, at, role.source, excerpt=areas)


def date_facts(milestone: Milestone) -> list[Fact]:
    """Who gave a milestone each of its dates, and why, newest first."""
    facts = [
        Fact(
            message_record_id(event.source.ts) if event.source.ts else event.id,
            event.by,
            Status.MOVED_DATE if number else Status.SET_DATE,
            milestone.name,
            event.source.at,
            event.source,
            due=each.day,
            reason=event.said.reason if number else None,
        )
        for number, each in enumerate(milestone.dates)
        if (event := each.event)
    ]
    return facts[::-1]


def for_the_channel(fact: Fact, today: date) -> Fact:
    """The fact as evidence for an owner, which shows no date that was missed."""
    status = Status.FINISHED if fact.status is Status.FINISHED_LATE else fact.status
    return replace(fact, status=status, due=fact.due if fact.due and fact.due >= today else None)


def _status(work: Work) -> Status:
    if work.kind is WorkKind.BLOCKER:
        return Status.BLOCKED if work.is_open and not work.not_a_risk else Status.WAS_BLOCKED
    match work.state:
        case State.OPEN:
            return Status.GIVEN if work.assigned and len(work.item_ids) == 1 else Status.WORKING
        case State.FINISHED:
            late = work.assigned and work.due and work.ended_in and work.ended_in.day > work.due
            return Status.FINISHED_LATE if late else Status.FINISHED
        case State.HANDED_OVER:
            return Status.HANDED_OVER
        case State.DROPPED:
            return Status.WORKED


def experience(evidence: Sequence[Fact]) -> dict[str, list[Fact]]:
    """Groups the facts about tasks by person, in the order of the evidence. Work that was handed over shows none."""
    by_person: dict[str, list[Fact]] = {}
    for fact in evidence:
        if fact.status in _DOING:
            by_person.setdefault(fact.person, []).append(fact)
    return by_person
