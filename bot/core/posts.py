"""A message of the bot's own, ready to send."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from bot.core.origins import Quotation

Block = dict[str, Any]


class PostKind(StrEnum):
    """The kinds of post that the ledger tells apart."""

    DIGEST = "digest"
    NUDGE = "nudge"
    ASSIGN = "assign"
    ANSWER = "answer"
    OTHER = "other"


@dataclass(frozen=True)
class Message:
    """The text and blocks of a post, with what the ledger keeps about it."""

    text: str
    """The text for notifications and screen readers, already escaped."""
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
    """A file for the bot to upload."""

    name: str
    title: str
    content: bytes = field(repr=False)
    alt_text: str | None = None
    """The description of a picture, for those who cannot see it."""
    quotations: Sequence[Quotation] = ()
