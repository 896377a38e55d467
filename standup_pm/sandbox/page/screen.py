"""All that one person has on screen, as JSON for the page to draw."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from standup_pm.sandbox.slack import SlackSandbox
from standup_pm.sandbox.slack.composer import as_typed
from standup_pm.sandbox.slack.mrkdwn import rich_text, with_emoji
from standup_pm.sandbox.slack.seen import containers
from standup_pm.sandbox.slack.sent import View
from standup_pm.sandbox.slack.workspace import Channel, Json, Message, Person

_NEWEST = 500


def screen(
    slack: SlackSandbox, now: datetime, person: str | None, channel: str | None, thread: str | None
) -> Json:
    """Describes what a person sees in a channel, with the open thread, form and Home tab.

    An unknown person or channel falls back to the first. The channel `dm` is the one with the bot.
    """
    workspace = slack.workspace
    people = {id: each for id, each in workspace.people.items() if not each.bot and not each.deactivated}
    viewer = people.get(person or "") or next(iter(people.values()))
    dm = workspace.dm(viewer.id)
    channels = {
        id: each
        for id, each in workspace.channels.items()
        if each.kind == "channel" or (each.kind == "group" and viewer.id in each.members)
    }
    place = (
        dm if channel in ("dm", dm.id) else channels.get(channel or "") or next(iter(channels.values()), dm)
    )
    parent = place.messages.get(thread or "")
    timeline = _with_ephemerals(place, place.timeline[-_NEWEST:], viewer, None)
    replies = [parent, *_with_ephemerals(place, parent.replies, viewer, parent.ts)] if parent else []
    local = now.astimezone(ZoneInfo(viewer.tz))
    return {
        "clock": f"{local:%a} {local.day} {local:%b, %H:%M %Z}",
        "person": viewer.id,
        "people": [{"id": id, "name": each.name} for id, each in people.items()],
        "names": {id: workspace.name_of(id) for id in (*workspace.people, *channels)},
        "channels": [{"id": id, "name": each.name} for id, each in channels.items()],
        "channel": {"id": place.id, "name": place.name, "dm": place is dm, "members": len(place.members)},
        "dm_count": sum(message.body.get("user") != viewer.id for message in dm.messages.values()),
        "messages": [_message(slack, message, viewer) for message in timeline],
        "thread": [_message(slack, message, viewer) for message in replies],
        "home": _view(slack.home(viewer.id)),
        "modal": _view(slack.modal(viewer.id)),
    }


def _with_ephemerals(
    place: Channel, timestamps: list[str], viewer: Person, thread: str | None
) -> list[Message]:
    private = [each for each in place.ephemerals if (each.only_for, each.thread) == (viewer.id, thread)]
    return sorted([*(place.messages[ts] for ts in timestamps), *private], key=lambda message: message.ts)


def _message(slack: SlackSandbox, message: Message, viewer: Person) -> Json:
    body, workspace = message.body, slack.workspace
    at = datetime.fromtimestamp(float(message.ts), ZoneInfo(viewer.tz))
    own = body.get("user") == viewer.id and body.get("subtype") != "channel_join"
    replies = _with_ephemerals(message.channel, message.replies, viewer, message.ts)
    author = body.get("username") or workspace.name_of(body["user"])
    attachments = [
        {"title": each.get("title", ""), "rich": rich_text(each.get("text", ""))}
        for each in body.get("attachments", ())
    ]
    return {
        "ts": message.ts,
        "day": f"{at:%A}, {at.day} {at:%B}",
        "time": f"{at:%H:%M}",
        "user": body.get("user"),
        "author": slack.manifest.app_name if body.get("user") == slack.bot_user else author,
        "app": "bot_id" in body or body.get("user") == slack.bot_user,
        "subtype": body.get("subtype"),
        "ephemeral": message.only_for is not None,
        "edited": "edited" in body,
        "typed": as_typed(workspace, body["text"]) if own else None,
        "blocks": _parsed(message.blocks) or [{"type": "rich_text", "elements": rich_text(body["text"])}],
        "attachments": attachments,
        "files": body.get("files", []),
        "reactions": {name: len(people) for name, people in message.reactions.items()},
        "repliers": [reply.body.get("user") for reply in replies],
    }


def _view(view: View | None) -> Json | None:
    return _parsed(view.as_json()) if view else None


def _parsed(value: Any) -> Any:
    """Gives each text object its rich text, so that the page needs no parser of its own."""
    match value:
        case {"type": "mrkdwn" | "plain_text", "text": str(text)}:
            return {"type": "text_object", "text": with_emoji(text), "rich": containers(value)}
        case dict():
            return {key: _parsed(item) for key, item in value.items()}
        case list():
            return [_parsed(item) for item in value]
    return value
