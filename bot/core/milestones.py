"""What people have said and done about a channel's milestones and sprints."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from bot.core.updates import Source

LONGEST_NAME, LONGEST_REASON = 80, 300


class Change(StrEnum):
    """What can happen to a milestone, or to a channel's sprints."""

    DATED = "dated"
    """It sets a milestone, or moves one."""
    MOVED = "moved"
    """It gives a new date to something that is a milestone only if that is known already."""
    MET = "met"
    DROPPED = "dropped"
    DENIED = "denied"
    """The messages in `ids` were misheard."""
    ADDED = "added"
    REMOVED = "removed"
    SPRINT_STARTED = "sprint_started"
    SPRINT_GOAL = "sprint_goal"
    SPRINT_STOPPED = "sprint_stopped"


@dataclass(frozen=True)
class Announcement:
    """What a message, a command or a click says of a milestone."""

    change: Change
    name: str = ""
    """As it was put, which may be only "the launch". For a sprint, it is the goal."""
    day: date | None = None
    earlier_day: date | None = None
    """The date that it is said to move from."""
    reason: str = ""
    milestone: str = ""
    """The id of the milestone, if it was picked and not named."""
    ids: tuple[str, ...] = ()
    """The work that is added or removed, the messages that are denied, or a tracker's target."""
    length: int = 0
    """In days, weekends included: how long a sprint lasts, or how far a milestone moves if no `day` is given."""


@dataclass(frozen=True)
class MilestoneEvent:
    """An announcement, with who made it and where."""

    id: str
    said: Announcement
    by: str
    source: Source
    """Its ts is empty for a click that left no post."""
    heard: bool = False
    """It was read in conversation or in a decision, and so may be a misreading."""
    project: str = ""
    """The linked project whose sprint, version or the like it is about."""
