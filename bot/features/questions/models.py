"""What was found for a question."""

from dataclasses import dataclass

from bot.core.updates import Period
from bot.tracking.availability import Obstacle
from bot.tracking.facts import Claim, Fact


@dataclass(frozen=True)
class Answer:
    """The facts that answer a question, and the model's wording of them if there is one."""

    facts: tuple[Fact, ...] = ()
    """Most telling first."""
    absences: tuple[tuple[str, Period], ...] = ()
    loads: tuple[str, ...] = ()
    """The people whose reported load is part of the answer."""
    obstacles: tuple[Obstacle, ...] = ()
    lead: str = ""
    """Our own words on how the facts answer the question, where that is not obvious."""
    task: str = ""
    """The title of the task that the question is about, which the lead and the claims may repeat."""
    asked_in: str | None = None
    """The ts of the question, whose words the claims may repeat."""
    asked_by: str | None = None
    hints: tuple[str, ...] = ()
    """Memory's own conclusions, for the model to consider."""
    claims: tuple[Claim, ...] = ()
    memory_behind: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.facts or self.absences or self.loads or self.obstacles or self.lead)
