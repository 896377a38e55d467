"""A message of the bot's own, ready to send."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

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


@dataclass(frozen=True)
class File:
    name: str
    title: str
    content: bytes = field(repr=False)
    alt_text: str | None = None
    """For a picture."""
