"""A message of the bot's own, ready to send."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from bot.core.origins import Quotation

Block = dict[str, Any]


class PostKind(StrEnum):
    DIGEST = "digest"
    NUDGE = "nudge"
    ASSIGN = "assign"
    ANSWER = "answer"
    OTHER = "other"


@dataclass(frozen=True)
class Message:
    text: str
    """For notifications and screen readers. Already escaped."""
    blocks: Sequence[Block]
    kind: PostKind = PostKind.OTHER
    claims: Mapping[str, Any] = field(default_factory=dict)
    """What it says, as ids, to be kept with the record of the post."""
    quotations: Sequence[Quotation] = ()

    def under(self, key: str) -> "Message":
        """The same message with `key` as the id of its first block, which is how it is posted."""
        first, *rest = self.blocks
        moved = [replace(e, block=key) if e.block == first.get("block_id") else e for e in self.quotations]
        return replace(self, blocks=[first | {"block_id": key}, *rest], quotations=moved)


@dataclass(frozen=True)
class File:
    name: str
    title: str
    content: bytes = field(repr=False)
    alt_text: str | None = None
    """For a picture."""
    quotations: Sequence[Quotation] = ()
