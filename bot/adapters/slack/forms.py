"""Modal forms."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from bot.adapters.slack.actions import Form
from bot.adapters.slack.blocks import plain
from bot.core.posts import Block

View = dict[str, Any]


def form(kind: Form, subject: str, title: str, submit: str, *blocks: Block) -> View:
    """A modal form. `subject` comes back with its submission."""
    return {
        "type": "modal",
        "callback_id": kind,
        "private_metadata": subject,
        "title": plain(title),
        "submit": plain(submit),
        "close": plain("Cancel"),
        "blocks": list(blocks),
    }


def field(name: str, label: str, element: Block, hint: str = "", optional: bool = False) -> Block:
    block = {
        "type": "input",
        "block_id": name,
        "label": plain(label),
        "element": element | {"action_id": name},
        "optional": optional,
    }
    return block | ({"hint": plain(hint)} if hint else {})


def date_picker(initial: date | None) -> Block:
    return {"type": "datepicker"} | ({"initial_date": initial.isoformat()} if initial else {})


def option(value: str, label: str) -> Block:
    return {"text": plain(label), "value": value}


def one_of(labels: Mapping[str, str], value: str) -> Block:
    """Radio buttons, from their labels by value."""
    options = [option(*each) for each in labels.items()]
    return {"type": "radio_buttons", "options": options, "initial_option": option(value, labels[value])}


def people_picker(initial: Sequence[str]) -> Block:
    return {"type": "multi_users_select"} | ({"initial_users": list(initial)} if initial else {})


def text_box(initial: str = "", longest: int = 3000, multiline: bool = True) -> Block:
    element = {"type": "plain_text_input", "multiline": multiline, "max_length": longest}
    return element | ({"initial_value": initial[:longest]} if initial else {})
