"""What happened to a piece of work, when, and on what evidence."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from bot.core.updates import Source


class EventKind(StrEnum):
    """The things that can happen to a task or a blocker."""

    ASSIGNED = "assigned"
    STARTED = "started"
    """Its owner first listed the task as current."""
    PROGRESSED = "progressed"
    FINISHED = "finished"
    DROPPED = "dropped"
    """It was given up, or left out of a full update."""
    LAPSED = "lapsed"
    """The bot stopped following it, after weeks without a mention or because too much was open."""
    HANDED_OVER = "handed_over"
    WAITS_ON = "waits_on"
    """The blocker was raised. `Work.waiting_on` says who is waited on."""
    WAIT_ENDED = "wait_ended"
    STILL_OPEN = "still_open"
    """A blocker was mentioned again, or a click confirmed the work."""
    REOPENED = "reopened"
    DATE_GIVEN = "date_given"
    DATE_MOVED = "date_moved"
    DATE_CORRECTED = "date_corrected"
    """A click changed or removed a date that had been misread, so the work did not slip."""
    REWORDED = "reworded"
    NOT_A_RISK = "not_a_risk"


@dataclass(frozen=True, slots=True)
class Event:
    """One entry of a timeline. It holds no words and no person's id, so erasure need not look inside it."""

    kind: EventKind
    at: datetime
    source: Source | None = None
    """The evidence, or None if that is a click."""
    old_due: date | None = None
    new_due: date | None = None
