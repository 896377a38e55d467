"""The parts of a message, each under its heading."""

from dataclasses import dataclass
from enum import StrEnum

from bot.language.reading.lines import Line


class Section(StrEnum):
    """The kind of heading that a line is under."""

    DONE = "done"
    DOING = "doing"
    BLOCKER = "blocker"
    AWAY = "away"
    OTHER = "other"
    """Notes, thanks, mood: nothing under it is a task."""
    PROSE = "prose"
    """Under no heading, so each sentence has to speak for itself."""


ANSWERS = (Section.DONE, Section.DOING, Section.BLOCKER)
"""A standup's three questions, in their usual order."""


class Certainty(StrEnum):
    """How a heading's section was found."""

    KNOWN = "known"
    """By its words, or by the channel's settings."""
    PRESUMED = "presumed"
    """By its place in a form."""
    DOUBTFUL = "doubtful"
    """By its place alone, in what may not be a form."""


@dataclass(frozen=True)
class Heading:
    """A label that opens a section, such as "Yesterday:"."""

    section: Section
    label: str
    weak: bool = False
    """It could be something else ("T:", "Friday:", "Any blockers?"), so it counts only beside another."""
    certainty: Certainty = Certainty.KNOWN


@dataclass(frozen=True)
class Part:
    """A line, or one of several stretches of a line that each have a heading."""

    line: Line
    written: str
    text: str
    """What follows the heading."""
    heading: Heading | None = None
    mark: Section | None = None
    """What its check box or emoji says. Unlike a heading, that does not carry on to the next line."""
