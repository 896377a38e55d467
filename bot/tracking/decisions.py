"""What a team has decided, and the standing rules among it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bot.core.updates import Source
from bot.language.matching import shared_words
from bot.language.reading import content_words
from bot.language.wording import wording

_DECIDING = re.compile(r"\b(?:decid|decision|agreed)\w*", re.I)


@dataclass(frozen=True)
class Rule:
    """A standing rule that keeps a person on an area of work, or off it."""

    person: str
    keeps_on: bool
    area: str
    until: date | None = None

    def holds(self, today: date) -> bool:
        """Whether the rule is still in force."""
        return self.until is None or today <= self.until

    def names(self, task: str) -> bool:
        """Whether the task uses most of the words of the area, or of one area in a list."""
        words = set(content_words(task))
        areas = (set(content_words(area)) for area in re.split(r",|/| and | or ", self.area))
        return any(2 * len(area & words) > len(area) for area in areas)

    def covers(self, similar_work: Sequence[str]) -> bool:
        """Whether a task is in the area because most of the work that is like it names the area."""
        naming = sum(map(self.names, similar_work))
        return naming > 1 and 2 * naming > len(similar_work)


@dataclass(frozen=True)
class Decision:
    """Something that a team decided, in the words of the person who recorded it."""

    id: str
    channel: str
    text: str
    by: str
    source: Source
    rule: Rule | None = None
    standing: bool = True
    replaced_by: str | None = None
    heard: bool = False
    """It was made in conversation, so its source is a person's message and not the bot's post."""
    contradicts: str | None = None
    """The decision recorded by command that a heard one would replace, were it not outranked."""


def on_the_same_subject(a: Decision, b: Decision) -> bool:
    """Whether two decisions settle one matter, going by their words. In one thread, it takes fewer."""
    in_one_thread = (a.source.thread or a.source.ts) == (b.source.thread or b.source.ts)
    shared = shared_words(*(_DECIDING.sub("", each.text) for each in (a, b)))
    shorter = min(len(wording(a.text).subject), len(wording(b.text).subject))
    return shared >= 2 and (in_one_thread or 2 * shared >= shorter)
