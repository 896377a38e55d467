"""Block Kit within Slack's limits. Text that comes here is already mrkdwn; see `Formatter` for people's words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.adapters.slack.actions import Action
from bot.adapters.slack.tracing import CLOSE, OPEN, texts_in, untagged, visible
from bot.core.posts import Block, Message, PostKind

MOST_BLOCKS = 50
LONGEST_SECTION = 3000
# Slack refuses a message at about 13,000 characters in all, though it documents no such limit.
LONGEST_MESSAGE = 12_000
LONGEST_SUMMARY = 3500
CUT = "_There is more than fits in a message, so the rest is left out._"


def escape(text: str) -> str:
    text = text.replace(OPEN, "").replace(CLOSE, "")
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def mrkdwn(text: str) -> dict[str, Any]:
    # Without `verbatim`, Slack would turn a quoted "@channel" into a ping.
    return {"type": "mrkdwn", "text": _fitted(text), "verbatim": True}


def plain(text: str) -> dict[str, Any]:
    return {"type": "plain_text", "text": text}


def section(*lines: str | None, accessory: Block | None = None) -> Block:
    block = {"type": "section", "text": mrkdwn("\n".join(filter(None, lines)))}
    return block | ({"accessory": accessory} if accessory else {})


def sections(lines: Iterable[str]) -> list[Block]:
    """As few sections as hold the lines whole."""
    groups: list[str] = []
    for line in lines:
        if groups and len(visible(groups[-1] + line)) < LONGEST_SECTION:
            groups[-1] += "\n" + line
        else:
            groups.append(line)
    return [section(group) for group in groups]


def length_as_read(text: str) -> int:
    """The number of characters that a reader sees, for whom a link is its label."""
    return len(re.sub(r"<[^|>]*\||&(?:amp|lt|gt)(?=;)|>", "", visible(text)))


def context(*lines: str) -> Block:
    return {"type": "context", "elements": [mrkdwn("\n".join(lines))]}


def header(text: str) -> Block:
    return {"type": "header", "text": plain(text)}


def divider() -> Block:
    return {"type": "divider"}


def actions(*elements: Block) -> Block:
    return {"type": "actions", "elements": list(elements)}


def button(label: str, action: Action, subject: str, choice: str = "", style: str | None = None) -> Block:
    element = {"type": "button", "text": plain(label), "action_id": action.about(subject)}
    return element | ({"value": choice} if choice else {}) | ({"style": style} if style else {})


def menu(subject: str, entries: Mapping[str, Action]) -> Block:
    """Buttons, by their labels, folded away behind "…". Each entry's value is the id that it would have."""
    options = [{"text": plain(label), "value": action.about(subject)} for label, action in entries.items()]
    return {"type": "overflow", "action_id": options[0]["value"], "options": options}


def person_menu(label: str, action: Action, subject: str) -> Block:
    return {"type": "users_select", "placeholder": plain(label), "action_id": action.about(subject)}


def message(
    *parts: Block | None, kind: PostKind = PostKind.OTHER, claims: Mapping[str, Any] | None = None
) -> Message:
    """A message of these blocks, cut to fit, with its notification text and a note of what each line quotes."""
    blocks, quotations = untagged(within_limits([part for part in parts if part]))
    summary = _fitted("\n".join(filter(None, map(_text_of, blocks))), LONGEST_SUMMARY)
    return Message(summary, blocks, kind, claims or {}, quotations)


def note(text: str) -> Message:
    """A message of one section."""
    return message(section(text))


def answered(blocks: Sequence[Block], outcome: str) -> Message:
    """A message with its buttons replaced by what came of them."""
    return message(*(block for block in blocks if block["type"] == "section"), context(outcome))


def within_limits(
    blocks: Sequence[Block], most: int = MOST_BLOCKS, room: int = LONGEST_MESSAGE
) -> list[Block]:
    """The first blocks that fit, and a note in the place of any others."""
    for number, block in enumerate(blocks):
        room -= len(_text_of(block))
        if room < 0 or (number == most - 1 and len(blocks) > most):
            return [*blocks[:number], context(CUT)]
    return list(blocks)


def _text_of(block: Block) -> str:
    return visible(" ".join(part["text"] for part in texts_in(block)))


def _fitted(text: str, limit: int = LONGEST_SECTION) -> str:
    """The text, cut to the limit if need be, outside any link, escape or tag."""
    if len(visible(text)) <= limit:
        return text
    kept = text[: limit - len(CUT) - 2]
    for opening, closing in (("<", ">"), ("&", ";"), (OPEN, CLOSE)):
        if kept.rfind(opening) > kept.rfind(closing):
            kept = kept[: kept.rfind(opening)]
    return f"{kept}…\n{CUT}"


def misread_button(label: str, channel: str, ts: str, item: str, action: Action = Action.MISREAD) -> Block:
    """A button that rejects, or restores, one item of a message's reading."""
    return button(label, action, f"{channel},{ts},{item}")
