"""What memory holds: a sentence for each piece of work, decision and verdict, and the messages about work."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bot.core.ids import stable_id
from bot.core.updates import Source
from bot.core.work import State, Work, WorkKind


class RecordKind(StrEnum):
    """What a record is about."""

    TASK = "task"
    """Work that someone reported."""
    VERDICT = "verdict"
    """Work that someone was given."""
    TICKET = "ticket"
    """A row of a tracker's export."""
    BLOCKER = "blocker"
    DECISION = "decision"
    MESSAGE = "message"
    """A message about work, in its own words, without its personal passages."""
    AREA = "area"
    """A kind of work that a role or a standing rule names, so that a task can be found to be in it."""


_IN_REPLY = "\n(Re: "
EXPERIENCE = (RecordKind.TASK, RecordKind.VERDICT, RecordKind.TICKET)
EXTRACTED = (*EXPERIENCE, RecordKind.BLOCKER, RecordKind.DECISION)


@dataclass(frozen=True, slots=True)
class Record:
    """One sentence in a channel's bank, with whose it is and when."""

    id: str
    kind: RecordKind
    person: str
    text: str
    opened: datetime
    seen: datetime
    """The last time that anything was heard of it."""
    finished: datetime | None = None
    source: Source | None = None
    """The message or ticket that `text` is from."""
    passed_over: str | None = None
    """The person who had been suggested, if the team chose someone else."""


def message_record_id(ts: str) -> str:
    return stable_id("message", ts)


def as_reply(text: str, parent: str) -> str:
    """A reply's text, with enough of its thread's first message to make sense alone."""
    return f"{text}{_IN_REPLY}{parent})"


def split_reply(text: str) -> tuple[str, str]:
    """A message record's own words, and those that it repeats of its thread's first message."""
    own, _, parent = text.partition(_IN_REPLY)
    return own, parent.removesuffix(")")


def work_record(work: Work, passed_over: str | None = None) -> Record:
    """The record that memory holds for a task or a blocker."""
    if work.kind is WorkKind.BLOCKER:
        kind = RecordKind.BLOCKER
    elif work.evidence_only:
        kind = RecordKind.TICKET
    else:
        kind = RecordKind.VERDICT if work.assigned else RecordKind.TASK
    finished = work.ended if work.state is State.FINISHED else None
    return Record(
        work.id,
        kind,
        work.owner,
        work.text,
        work.first.at,
        work.latest.at,
        finished,
        work.quoted,
        passed_over,
    )


@dataclass(frozen=True, slots=True)
class Hit:
    """A record that memory recalled, by id. Only the ledger says whether it still holds."""

    id: str
    semantic: float = 0.0
    keyword: float = 0.0
