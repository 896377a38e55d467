"""What a person asked for, and where they can be answered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.core.posts import Block
from bot.tracking.proposals import Original


@dataclass(frozen=True, kw_only=True)
class Request:
    """Something that a person asked of the bot, and where they can be answered."""

    key: str
    """An id that is the same on every attempt. Ids and the keys of posts are made from it."""
    person: str
    channel: str = ""
    """Where they were, which may be a direct message. It is empty in a form or on Home."""
    text: str = ""
    ts: str | None = None
    """The message that they wrote or clicked on."""
    thread: str | None = None
    response_url: str | None = None
    trigger: str = ""
    original: Original | None = None
    """The message that `text` is from, if it was not typed in a command or a form."""

    @property
    def is_direct(self) -> bool:
        return self.channel.startswith("D")


@dataclass(frozen=True, kw_only=True)
class Click(Request):
    """A request made with a button or a menu."""

    subject: str
    choice: str = ""
    """A button's value, or what was picked in a menu."""
    blocks: Sequence[Block] = ()
    ephemeral: bool = False


@dataclass(frozen=True, kw_only=True)
class Submission(Request):
    """A request made by submitting a form."""

    subject: str
    values: Mapping[str, str] = field(default_factory=dict)
    """The values by field name. Several choices are joined with commas."""
