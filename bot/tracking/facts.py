"""A dated statement about one person, which an answer may repeat or cite."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from bot.core.records import Record, RecordKind
from bot.core.updates import Source
from bot.core.work import State, Work, WorkKind
from bot.tracking.decisions import Decision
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
    SAID = "said"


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


@dataclass(frozen=True)
class Claim:
    """A sentence of the model's that has passed our check, with what it rests on."""

    text: str
    cites: tuple[Fact, ...]


def work_fact(work: Work, proposal: Proposal | None = None) -> Fact:
    """The fact that a piece of work states. `proposal` is the one that assigned it, if any."""
    source = work.latest if work.is_open else work.quoted
    override = proposal if proposal and proposal.verdict is Verdict.OVERRIDDEN else None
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
    )


def record_fact(record: Record) -> Fact:
    """The fact that a record states, for when its work is not at hand."""
    status = Status.FINISHED if record.finished else Status.GIVEN
    status = {RecordKind.DECISION: Status.DECIDED, RecordKind.MESSAGE: Status.SAID}.get(record.kind, status)
    return Fact(record.id, record.person, status, record.text, record.seen, record.source)


def decision_fact(decision: Decision) -> Fact:
    return Fact(decision.id, decision.by, Status.DECIDED, decision.text, decision.source.at, decision.source)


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
    """Groups the facts about tasks by person, keeping the order of the evidence."""
    by_person: dict[str, list[Fact]] = {}
    for fact in evidence:
        if fact.status not in (Status.DECIDED, Status.SAID, Status.BLOCKED, Status.WAS_BLOCKED):
            by_person.setdefault(fact.person, []).append(fact)
    return by_person
