"""The values of controls, as a person gives them and as Slack reports them."""

import re
from typing import Any

from standup_pm.sandbox.slack.mrkdwn import with_emoji
from standup_pm.sandbox.slack.workspace import Json, Workspace

# Where each kind of control reports its value, and where it takes its initial one.
_KEYS = {
    "checkboxes": ("selected_options", "initial_options"),
    "datepicker": ("selected_date", "initial_date"),
    "multi_static_select": ("selected_options", "initial_options"),
    "multi_users_select": ("selected_users", "initial_users"),
    "number_input": ("value", "initial_value"),
    "overflow": ("selected_option", ""),
    "plain_text_input": ("value", "initial_value"),
    "radio_buttons": ("selected_option", "initial_option"),
    "static_select": ("selected_option", "initial_option"),
    "timepicker": ("selected_time", "initial_time"),
    "users_select": ("selected_user", "initial_user"),
}
_FORMATS = {"datepicker": r"\d{4}-\d\d-\d\d", "timepicker": r"([01]\d|2[0-3]):[0-5]\d"}


def same_label(shown: str, asked: str) -> bool:
    """Compares two labels, ignoring case and any emoji or punctuation around the words."""

    def core(label: str) -> str:
        return re.sub(r"^\W+|\W+$", "", with_emoji(label)).casefold() or label

    return core(shown) == core(asked)


def initial_state(control: Json) -> Json:
    """What Slack reports for a control that nobody has touched."""
    key, initial = _KEYS[control["type"]]
    return {
        "type": control["type"],
        key: control.get(initial, [] if key in ("selected_options", "selected_users") else None),
    }


def state(workspace: Workspace, control: Json, given: Any) -> Json:
    """What Slack reports for a control that was given a value.

    An option is given by its label or value, a person by name or id, and several as a list.
    """
    key, _ = _KEYS[control["type"]]
    value: Any
    if key == "selected_options":
        value = [_option(control, each) for each in ([given] if isinstance(given, str) else given or ())]
    elif key == "selected_users":
        value = [_person(workspace, each) for each in ([given] if isinstance(given, str) else given or ())]
    elif given in (None, ""):
        value = None
    elif key == "selected_option":
        value = _option(control, given)
    elif key == "selected_user":
        value = _person(workspace, given)
    else:
        value = str(given)
    return {"type": control["type"], key: value}


def input_error(block: Json, entered: Json) -> str | None:
    """The error that Slack's client shows for an input before the app hears of it, if any."""
    control = block["element"]
    value = entered[_KEYS[control["type"]][0]]
    if not value:
        return None if block.get("optional") else "Please complete this required field."
    if control["type"] in _FORMATS and not re.fullmatch(_FORMATS[control["type"]], value):
        return "Please enter a valid date or time."
    if control["type"] == "number_input":
        if not re.fullmatch(r"-?\d+(\.\d+)?" if control["is_decimal_allowed"] else r"-?\d+", value):
            return "Please enter a valid number."
        if (
            not float(control.get("min_value", "-inf"))
            <= float(value)
            <= float(control.get("max_value", "inf"))
        ):
            return "This number is out of range."
    longest = control.get("max_length") or control.get("max_selected_items") or 3000
    if not control.get("min_length", 0) <= len(value) <= longest:
        return "This is too short or too long."
    return None


def _option(control: Json, given: object) -> Json:
    options: list[Json] = control["options"]
    by_value = (option for option in options if option["value"] == given)
    by_label = (option for option in options if same_label(option["text"]["text"], str(given)))
    if option := next(by_value, None) or next(by_label, None):
        return option
    raise LookupError(f"{given!r} is not one of the options")


def _person(workspace: Workspace, given: str) -> str:
    for person in workspace.people.values():
        if given.removeprefix("@") in (person.id, person.name):
            return person.id
    raise LookupError(f"Nobody is called {given!r}")
