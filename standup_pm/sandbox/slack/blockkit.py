"""Block Kit's shapes and limits."""

import copy
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from standup_pm.sandbox.slack.errors import SlackError
from standup_pm.sandbox.slack.workspace import Json

# Slack documents 12,000 characters for markdown, and has been reported to refuse 11,341.
_MESSAGE_CHARACTERS = 11_000


@dataclass(frozen=True)
class Text:
    """The rule for a text object: its longest length, and whether it must be plain text."""

    limit: int
    plain: bool = True


@dataclass(frozen=True)
class String:
    """The rule for a string: its longest length, and a pattern that it must match."""

    limit: int
    pattern: str = r"(?s).+"


@dataclass(frozen=True)
class Many:
    """The rule for a list of 1 to `limit` values, each of which follows the rule `of`."""

    of: "Rule"
    limit: int


@dataclass(frozen=True)
class Shape:
    """The rule for an object: its required and optional properties, each with its own rule."""

    required: dict[str, "Rule"]
    optional: dict[str, "Rule"] = field(default_factory=dict)


# A dict is a choice of shapes by their `type`.
Rule = Text | String | Many | Shape | dict[str, Shape] | type

_ID = String(255)
_URL = String(3000, r"\w+:\S+")
_STYLE = String(7, "primary|danger")
_USER = String(21, "[UW][A-Z0-9]+")
_NUMBER = String(255, r"-?\d+(\.\d+)?")
_CONFIRM = Shape(
    {"title": Text(100), "text": Text(300, plain=False), "confirm": Text(30), "deny": Text(30)},
    {"style": _STYLE},
)
_OPTION = Shape({"text": Text(75), "value": String(75)}, {"description": Text(75), "url": _URL})
_RICH_OPTION = Shape({"text": Text(75, False), "value": String(75)}, {"description": Text(75, False)})
_CONTROL: dict[str, Rule] = {"action_id": _ID, "confirm": _CONFIRM, "focus_on_load": bool}
_MENU = _CONTROL | {"placeholder": Text(150)}
_FIELD = _MENU | {"dispatch_action_config": dict}
_IMAGE: dict[str, Rule] = {"image_url": _URL, "slack_file": dict}

_ELEMENTS = {
    "button": Shape(
        {"text": Text(75)},
        _CONTROL | {"value": String(2000), "url": _URL, "style": _STYLE, "accessibility_label": String(75)},
    ),
    "checkboxes": Shape(
        {"options": Many(_RICH_OPTION, 10)}, _CONTROL | {"initial_options": Many(_RICH_OPTION, 10)}
    ),
    "datepicker": Shape({}, _MENU | {"initial_date": String(10, r"\d{4}-\d\d-\d\d")}),
    "image": Shape({"alt_text": String(2000)}, _IMAGE),
    "multi_static_select": Shape(
        {"options": Many(_OPTION, 100)},
        _MENU | {"initial_options": Many(_OPTION, 100), "max_selected_items": int},
    ),
    "multi_users_select": Shape({}, _MENU | {"initial_users": Many(_USER, 100), "max_selected_items": int}),
    "number_input": Shape(
        {"is_decimal_allowed": bool},
        _FIELD | {"initial_value": _NUMBER, "min_value": _NUMBER, "max_value": _NUMBER},
    ),
    "overflow": Shape({"options": Many(_OPTION, 5)}, _CONTROL),
    "plain_text_input": Shape(
        {},
        _FIELD
        | {"initial_value": String(3000, "(?s).*"), "multiline": bool, "min_length": int, "max_length": int},
    ),
    "radio_buttons": Shape({"options": Many(_RICH_OPTION, 10)}, _CONTROL | {"initial_option": _RICH_OPTION}),
    "static_select": Shape({"options": Many(_OPTION, 100)}, _MENU | {"initial_option": _OPTION}),
    "timepicker": Shape({}, _MENU | {"initial_time": String(5, r"([01]\d|2[0-3]):[0-5]\d"), "timezone": _ID}),
    "users_select": Shape({}, _MENU | {"initial_user": _USER}),
}
_TEXTS = {
    "plain_text": Shape({"text": String(3000)}, {"emoji": bool}),
    "mrkdwn": Shape({"text": String(3000)}, {"verbatim": bool}),
}


def _elements_but(*kinds: str) -> dict[str, Shape]:
    return {kind: shape for kind, shape in _ELEMENTS.items() if kind not in kinds}


def _block(required: dict[str, Rule], **optional: Rule) -> Shape:
    return Shape(required, {"block_id": _ID, **optional})


_TYPED = ("plain_text_input", "number_input")
_MULTIPLE = ("multi_static_select", "multi_users_select")
_BLOCKS = {
    "actions": _block({"elements": Many(_elements_but("image", *_MULTIPLE, *_TYPED), 25)}),
    "context": _block({"elements": Many(_TEXTS | {"image": _ELEMENTS["image"]}, 10)}),
    "divider": _block({}),
    "header": _block({"text": Text(150)}),
    "image": _block({"alt_text": String(2000)}, title=Text(2000), **_IMAGE),
    "input": _block(
        {"label": Text(2000), "element": _elements_but("button", "image", "overflow")},
        hint=Text(2000),
        optional=bool,
        dispatch_action=bool,
    ),
    "rich_text": _block({"elements": list}),
    "section": _block(
        {},
        text=Text(3000, plain=False),
        fields=Many(Text(2000, plain=False), 10),
        accessory=_elements_but(*_TYPED),
        expand=bool,
    ),
}
_VIEW: dict[str, Rule] = {
    "callback_id": String(255, ".*"),
    "external_id": _ID,
    "private_metadata": String(3000, "(?s).*"),
}
_VIEWS = {
    "home": Shape({"blocks": Many(_BLOCKS, 100)}, _VIEW),
    "modal": Shape(
        {"title": Text(24), "blocks": Many(_BLOCKS, 100)},
        _VIEW | {"submit": Text(24), "close": Text(24), "clear_on_close": bool, "notify_on_close": bool},
    ),
}


def checked_blocks(blocks: Any) -> list[Json]:
    """Validates a message's blocks, and returns them as Slack keeps them, with every id filled in."""
    if problem := next(_problems(blocks, Many(_BLOCKS, 50), "/blocks"), None) or next(
        _cross_field_problems(blocks), None
    ):
        raise SlackError("invalid_blocks", problem)
    if (size := _characters(blocks)) > _MESSAGE_CHARACTERS:
        raise SlackError("msg_blocks_too_long", f"{size} characters of text")
    return _with_ids(blocks)


def checked_view(view: Any, kind: str) -> Json:
    """Validates a modal or a Home tab, and returns it with every id filled in."""
    problem = next(_problems(view, {kind: _VIEWS[kind]}, "/view"), None) or next(
        _cross_field_problems(view["blocks"]), None
    )
    if problem:
        raise SlackError("invalid_arguments", problem)
    if kind == "modal" and "submit" not in view and any(block["type"] == "input" for block in view["blocks"]):
        raise SlackError("invalid_arguments", "/view: a modal with an input block needs submit")
    if len(json.dumps(view).encode()) > 250_000:
        raise SlackError("view_too_large")
    return {**view, "blocks": _with_ids(view["blocks"])}


def controls(block: Json) -> list[Json]:
    """The interactive elements of a block, such as its buttons, menus and fields."""
    elements = (
        block["elements"] if block["type"] == "actions" else [block.get("accessory") or block.get("element")]
    )
    return [element for element in elements if element and element["type"] != "image"]


def _problems(value: Any, rule: Rule, path: str) -> Iterator[str]:
    """Yields each way in which a value breaks a rule, with the path to the fault."""
    match rule, value:
        case type(), _ if isinstance(value, rule):
            pass
        case String(limit, pattern), str():
            if len(value) > limit:
                yield f"{path}: {len(value)} characters, at most {limit} allowed"
            elif not re.fullmatch(pattern, value):
                yield f"{path}: must match {pattern}" if value else f"{path}: must not be empty"
        case Text(limit, plain), dict():
            kinds = ["plain_text"] if plain else list(_TEXTS)
            shapes = {kind: Shape({"text": String(limit)}, _TEXTS[kind].optional) for kind in kinds}
            yield from _problems(value, shapes, path)
        case Many(of, limit), list():
            if not 1 <= len(value) <= limit:
                yield f"{path}: {len(value)} items, 1 to {limit} allowed"
            for index, item in enumerate(value):
                yield from _problems(item, of, f"{path}/{index}")
        case dict(), dict():
            if shape := rule.get(str(value.get("type"))):
                yield from _problems({key: value[key] for key in value if key != "type"}, shape, path)
            else:
                yield f"{path}: type {value.get('type')} is not allowed here"
        case Shape(required, optional), dict():
            yield from (f"{path}: {key} is missing" for key in required if key not in value)
            for key, item in value.items():
                if inner := required.get(key) or optional.get(key):
                    yield from _problems(item, inner, f"{path}/{key}")
                else:
                    yield f"{path}: {key} is not a known property"
        case _:
            yield f"{path}: must not be {type(value).__name__}"


def _cross_field_problems(blocks: list[Json]) -> Iterator[str]:
    """Yields each breach of a rule that spans several properties, such as an id that is used twice."""
    yield from _repeats(blocks, "block_id", "/blocks")
    for index, block in enumerate(blocks):
        path = f"/blocks/{index}"
        if block["type"] == "section" and not block.keys() & {"text", "fields"}:
            yield f"{path}: a section needs text or fields"
        if block["type"] == "image" and not block.keys() & _IMAGE.keys():
            yield f"{path}: an image needs image_url or slack_file"
        yield from _repeats(controls(block), "action_id", path)
        for control in controls(block):
            yield from _repeats(control.get("options", []), "value", path)
            initial = [control["initial_option"]] if "initial_option" in control else []
            if any(option not in control["options"] for option in control.get("initial_options", initial)):
                yield f"{path}: an initial option is not one of the options"


def _repeats(items: list[Json], key: str, path: str) -> Iterator[str]:
    counts = Counter(item[key] for item in items if key in item)
    return (f"{path}: {key} {value} is used twice" for value, count in counts.items() if count > 1)


def _characters(value: Any) -> int:
    if isinstance(value, dict):
        text = value.get("text")
        return len(text) if isinstance(text, str) else _characters(list(value.values()))
    return sum(map(_characters, value)) if isinstance(value, list) else 0


def _with_ids(blocks: list[Json]) -> list[Json]:
    blocks = copy.deepcopy(blocks)
    for index, block in enumerate(blocks):
        block.setdefault("block_id", f"=b{index}")
        for place, control in enumerate(controls(block)):
            control.setdefault("action_id", f"=a{place}")
    return blocks
