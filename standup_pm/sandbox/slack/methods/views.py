"""Modals and the Home tab."""

import time

from standup_pm.sandbox.slack.blockkit import checked_blocks, checked_view
from standup_pm.sandbox.slack.errors import SlackError
from standup_pm.sandbox.slack.methods.call import Call
from standup_pm.sandbox.slack.sent import View
from standup_pm.sandbox.slack.service import Service
from standup_pm.sandbox.slack.workspace import Json


def open_modal(call: Call) -> Json:
    body, person = checked_view(call.json("view"), "modal"), _spend_trigger(call)
    call.slack.modals[person].clear()
    return {"view": push_modal(call.slack, person, body).as_json()}


def push(call: Call) -> Json:
    body, person = checked_view(call.json("view"), "modal"), _spend_trigger(call)
    if not call.slack.modals[person]:
        raise SlackError("not_found", "no modal is open")
    return {"view": push_modal(call.slack, person, body).as_json()}


def push_modal(slack: Service, person: str, body: Json) -> View:
    if len(slack.modals[person]) == 3:
        raise SlackError("push_limit_reached")
    slack.modals[person].append(view := slack.new_view(person, body))
    return view


def update(call: Call) -> Json:
    slack = call.slack
    if not (view := slack.views.get(call.text("view_id"))):
        raise SlackError("not_found", "unknown view")
    body = checked_view(call.json("view"), view.body["type"])
    if view is not slack.homes.get(view.person) and view not in slack.modals[view.person]:
        raise SlackError("not_found", "view_closed")
    return _show(call, view, body)


def publish(call: Call) -> Json:
    slack, person, body = call.slack, call.person("user_id").id, checked_view(call.json("view"), "home")
    if not slack.manifest.home_tab:
        raise SlackError("not_enabled")
    if person in slack.homes:
        return _show(call, slack.homes[person], body)
    slack.homes[person] = slack.new_view(person, body)
    return {"view": slack.homes[person].as_json()}


def validate(call: Call) -> Json:
    if view := call.json("view"):
        checked_view(view, "home" if view.get("type") == "home" else "modal")
    else:
        checked_blocks(call.json("blocks") or (call.json("message") or {}).get("blocks"))
    return {}


def _show(call: Call, view: View, body: Json) -> Json:
    if call.optional("hash") not in (None, view.hash):
        raise SlackError("hash_conflict")
    view.show(body)
    return {"view": view.as_json()}


def _spend_trigger(call: Call) -> str:
    """Marks the call's trigger as used, and returns the person whom it was issued for."""
    if not (trigger := call.slack.triggers.get(call.text("trigger_id"))):
        raise SlackError("invalid_trigger_id")
    if trigger.used:
        raise SlackError("exchanged_trigger_id")
    if time.monotonic() - trigger.issued > call.slack.faults.ack_seconds:
        raise SlackError("expired_trigger_id")
    trigger.used = True
    return trigger.person
