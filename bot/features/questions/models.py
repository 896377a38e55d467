"""What was found for a question."""

from dataclasses import dataclass
from datetime import date

from bot.tracking.availability import Obstacle
from bot.tracking.facts import Claim, Fact


@dataclass(frozen=True)
class Answer:
    """Our own answer to a question, with the facts that it rests on."""

    lead: str = ""
    """The answer, in plain text with mentions. With `quotes_first`, the first fact completes it."""
    facts: tuple[Fact, ...] = ()
    """Most telling first."""
    quotes_first: bool = False
    is_list: bool = False
    """The facts are themselves the answer, and not just evidence for it."""
    is_counted: bool = False
    """The lead holds a count or a finding of none, which the model may cite."""
    more: tuple[Fact, ...] = ()
    """What else may bear on the question. Only the model is shown it."""
    about: tuple[Fact, ...] = ()
    """The facts whose words the lead repeats, besides the first."""
    day: date | None = None
    """The date that the answer gives, which a follow-up may call "then"."""
    loads: tuple[str, ...] = ()
    """The people whose reported load is part of the answer."""
    obstacles: tuple[Obstacle, ...] = ()
    hints: tuple[str, ...] = ()
    """Memory's own conclusions, for the model to consider."""
    memory_behind: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.facts or self.loads or self.obstacles or self.lead)


@dataclass(frozen=True)
class Worded:
    """The model's answer, as far as it has passed our check."""

    claims: tuple[Claim, ...]
    unknown: str
    """What it says that the evidence does not tell, if anything."""
    is_whole: bool = True
    """None of its sentences was dropped."""
