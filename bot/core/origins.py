"""What a line of a post was made from, as a fingerprint that can be stored without keeping anyone's words."""

from dataclasses import dataclass
from enum import StrEnum

from bot.core.ids import stable_id


class Origin(StrEnum):
    """The kinds of thing that a line can come from."""

    WORDS = "w"
    """The wording of a task, a blocker, a decision or a reason."""
    MESSAGE = "m"
    """A message, by its ts, that the line links to or follows from."""
    NAME = "n"
    """A person whom the line names."""
    AUTHOR = "a"
    """A person whose words the line repeats, where the ledger does not keep those words."""

    def of(self, value: str) -> str:
        """The fingerprint of one such thing."""
        return self.value + stable_id(value)

    def is_kind_of(self, fingerprint: str) -> bool:
        return fingerprint.startswith(self.value)


@dataclass(frozen=True, slots=True)
class Quotation:
    """One line of a post, with one thing in a channel's ledger that it repeats or rests on."""

    block: str
    line: int
    channel: str
    origin: str
