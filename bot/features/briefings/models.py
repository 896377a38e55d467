"""What a briefing consists of."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.updates import Period
from bot.language.asking import Intent
from bot.tracking.facts import Fact


@dataclass(frozen=True)
class Wanted:
    """Which briefing, about whom and since when."""

    kind: Intent
    reader: str
    days: Period
    person: str = ""


@dataclass(frozen=True)
class Line:
    """One entry: our own words in plain text with mentions, a fact, or both."""

    fact: Fact | None = None
    before: str = ""
    after: str = ""
    brief: bool = False
    """The fact is shown without its person and verb, which the heading or `before` gives."""
    refers_back: bool = False
    """The fact stands elsewhere in the briefing, so its first words are enough."""
    latest: Fact | None = None
    """The latest word on the fact."""
    suggested: Fact | None = None
    """The evidence for someone who could take the work."""
    resting_on: Sequence[Fact] = ()
    """The facts whose words `before` repeats."""


@dataclass(frozen=True)
class Section:
    """A heading with its entries, most needed first."""

    heading: str
    lines: Sequence[Line]
    if_empty: str = ""
    """Without it, an empty section is left out."""
    least: int = 1
    """How many entries it shows before another section gets more."""


@dataclass(frozen=True)
class Briefing:
    """One channel's briefing."""

    title: str
    sections: Sequence[Section]
