"""Tracing each line of a post to what it was made from, so that the line can be taken back.

A view builds its text from pieces that carry invisible tags. `untagged` takes the tags out of the finished blocks
and reports which line each was on, so no view has to keep count.
"""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from bot.core.ids import stable_id
from bot.core.origins import Quotation
from bot.core.posts import Block

# Unicode reserves these two for a program's internal use, and they are dropped from people's words.
OPEN, CLOSE = "\ufdd0", "\ufdd1"
_TAG = re.compile(rf"{OPEN}(\w+) (\w+){CLOSE}")


def tag(channel: str, *origins: str) -> str:
    """Invisible tags for a line. They go before its words, so that they outlast any cut that leaves some of those."""
    return "".join(f"{OPEN}{channel} {origin}{CLOSE}" for origin in origins)


def visible(text: str) -> str:
    """The text without its tags."""
    return _TAG.sub("", text)


def tags_in(text: str) -> list[tuple[str, str]]:
    """The channel and the origin of each tag, without repeats."""
    return list(dict.fromkeys(_TAG.findall(text)))


def texts_in(block: Block) -> Iterator[dict[str, Any]]:
    """The text objects that make up a block's own words, its buttons aside."""
    parts = block["elements"] if block["type"] == "context" else [block.get("text", {})]
    return (part for part in parts if "text" in part)


def untagged(blocks: Sequence[Block]) -> tuple[list[Block], list[Quotation]]:
    """The blocks as Slack is to get them, and their quotations. A block that had tags is given an id."""
    clean, quotations = deepcopy(list(blocks)), []
    for number, block in enumerate(clean):
        for part in texts_in(block):
            if OPEN in part["text"]:
                block_id = block.setdefault("block_id", stable_id(number, part["text"]))
                for line, text in enumerate(part["text"].split("\n")):
                    quotations += [Quotation(block_id, line, *found) for found in tags_in(text)]
                part["text"] = visible(part["text"])
    return clean, quotations
