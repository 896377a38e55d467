"""A post of the bot's, without the lines and names that it may no longer show."""

import re
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy

from bot.adapters.slack.blocks import MOST_BLOCKS, context, escape, message
from bot.adapters.slack.tracing import texts_in
from bot.core.origins import Quotation
from bot.core.posts import Block, Message
from bot.tracking.erasure import SOMEONE

REMOVED = "_[removed]_"
WHY = "What is marked as removed came from a message that has since been edited, deleted or erased."
_NOTE_ID = "redacted"
_BULLET = re.compile(r"(?:&gt; |• |\d+\. )?")


def redacted(blocks: Sequence[Block], stale: Collection[Quotation], names: Mapping[str, str]) -> Message:
    """A post without its `stale` lines. A line that only names an erased person loses just the name, from `names`.

    Every line keeps its place, since the post's other quotations are known by theirs.
    """
    blocks = deepcopy([block for block in blocks if block.get("block_id") != _NOTE_ID])
    removed = False
    for block in blocks:
        for part in texts_in(block):
            lines = part["text"].split("\n")
            for each in stale:
                if each.block == block.get("block_id") and each.line < len(lines):
                    lines[each.line] = _without(lines[each.line], names.get(each.origin))
            part["text"] = "\n".join(lines)
            removed |= REMOVED in part["text"]
    explained = removed and len(blocks) < MOST_BLOCKS
    return message(*blocks, context(WHY) | {"block_id": _NOTE_ID} if explained else None)


def _without(line: str, name: str | None) -> str:
    if name:
        line = re.sub(rf"(?<![^\W_]){re.escape(escape(name))}(?![^\W_])", SOMEONE, line)
        # If the name is not there, they have changed it since, and only the whole line is safe to take.
        if SOMEONE in line:
            return line
    bullet = _BULLET.match(line)
    return f"{bullet[0] if bullet else ''}{REMOVED}"
