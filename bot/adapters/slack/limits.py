"""Cutting a message down to what Slack will both post and let the bot edit."""

from collections.abc import Sequence

from bot.core.posts import Block

# `chat.update` refuses more than about 4,000 bytes of `text`, although `chat.postMessage` takes them.
TEXT_BYTES = 3500
# Slack documents 12,000 characters for markdown, and has been reported to refuse 11,341.
BLOCK_CHARACTERS = 10_500
CUT = "There is more than fits in a message, so the rest is left out."


def fitted_text(text: str) -> str:
    """A message's notification text, cut if need be outside any character, link or escape."""
    if len(encoded := text.encode()) <= TEXT_BYTES:
        return text
    kept = encoded[: TEXT_BYTES - len("…".encode())].decode(errors="ignore")
    for opening, closing in ("<>", "&;"):
        if kept.rfind(opening) > kept.rfind(closing):
            kept = kept[: kept.rfind(opening)]
    return f"{kept}…"


def fitted_blocks(blocks: Sequence[Block]) -> list[Block]:
    """As many of the first blocks as fit, and a note in the place of any others."""
    kept = list(blocks)
    if _characters(kept) <= BLOCK_CHARACTERS:
        return kept
    while _characters(kept) + len(CUT) > BLOCK_CHARACTERS:
        kept.pop()
    return [*kept, {"type": "context", "elements": [{"type": "plain_text", "text": CUT}]}]


def _characters(value: object) -> int:
    """Counts all the text in blocks, the labels of buttons and menus included."""
    if isinstance(value, dict):
        text = value.get("text")
        return len(text) if isinstance(text, str) else _characters(list(value.values()))
    return sum(map(_characters, value)) if isinstance(value, list) else 0
