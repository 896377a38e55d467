"""What the bot has been told about who does which work: roles, and standing rules."""

from dataclasses import dataclass
from datetime import date

from bot.core.ids import stable_id
from bot.core.updates import Source

ANY_WORK = "any new work"
"""The area of a rule that holds for every task."""


@dataclass(frozen=True)
class Role:
    """What someone does or knows, as it was told to the bot, introduced, set in a form or given as a title."""

    person: str
    text: str
    areas: tuple[str, ...]
    """The kinds of work that the text names."""
    by: str
    source: Source

    @property
    def id(self) -> str:
        return stable_id("role", self.person, self.source.ts, self.text)


@dataclass(frozen=True)
class Rule:
    """A standing rule that keeps a person on an area of work, or off it."""

    person: str
    keeps_on: bool
    area: str
    """As it was written, so it may list several."""
    until: date | None = None
    since: date | None = None

    def holds(self, day: date) -> bool:
        """Whether the rule is in force on that day."""
        return (self.since or day) <= day <= (self.until or day)


@dataclass(frozen=True)
class Told:
    """What one message tells of who does which work."""

    roles: tuple[Role, ...] = ()
    given_up: tuple[Role, ...] = ()
    """Roles that their person is said to have no longer."""
    rules: tuple[Rule, ...] = ()
    words_of_rules: str = ""
    """The sentences that state the rules."""

    def __bool__(self) -> bool:
        return bool(self.roles or self.given_up or self.rules)


def area_record_id(person: str, area: str) -> str:
    return stable_id("area", person, area)
