"""Reading conversations."""

import re
from bisect import bisect_left, bisect_right
from datetime import timedelta
from decimal import Decimal

from standup_pm.sandbox.slack.errors import SlackError
from standup_pm.sandbox.slack.methods.call import Call
from standup_pm.sandbox.slack.objects import channel_json
from standup_pm.sandbox.slack.workspace import Channel, Json, ts_of

_TYPES = {"public_channel": "channels", "private_channel": "groups", "im": "im", "mpim": "mpim"}


def history(call: Call) -> Json:
    channel = _readable(call)
    window = _in_window(call, channel.timeline)
    visible = _visible(call, window)
    # Given only `oldest`, Slack starts from that end. Each page is newest first all the same.
    from_oldest = bool(_bound(call, "oldest")) and not _bound(call, "latest")
    page, paging = call.page(visible, _most(call), backwards=not from_oldest)
    limited = {"is_limited": True} if len(visible) < len(window) else {}
    return {"messages": _messages(call, channel, sorted(page, reverse=True)), **paging, **limited}


def replies(call: Call) -> Json:
    channel = _readable(call)
    if not (parent := channel.messages.get(call.text("ts"))):
        raise SlackError("thread_not_found")
    page, paging = call.page(_in_window(call, parent.replies), _most(call))
    # The parent leads every page, whatever the window.
    return {"messages": _messages(call, channel, [parent.ts, *page]), **paging}


def info(call: Call) -> Json:
    channel = call.channel()
    call.needs(f"{channel.family}:read")
    return {"channel": channel_json(call.slack.workspace, channel)}


def members(call: Call) -> Json:
    channel = call.channel()
    call.needs(f"{channel.family}:read")
    page, paging = call.page(sorted(channel.members))
    return {"members": page, **paging}


def open_dm(call: Call) -> Json:
    return {"channel": {"id": call.dm("users").id}}


def list_all(call: Call) -> Json:
    return _listing(call, member=None)


def list_joined(call: Call) -> Json:
    return _listing(call, call.person().id if call.optional("user") else call.slack.workspace.bot.id)


def _listing(call: Call, member: str | None) -> Json:
    workspace = call.slack.workspace
    types = [name.strip() for name in (call.optional("types") or "public_channel").split(",")]
    for name in types:
        if name not in _TYPES:
            raise SlackError("invalid_types", name)
        call.needs(f"{_TYPES[name]}:read")
    found = [
        channel.id
        for channel in workspace.channels.values()
        if channel.family in map(_TYPES.get, types)
        and (channel.kind == "channel" or workspace.bot.id in channel.members)
        and (member is None or member in channel.members)
    ]
    page, paging = call.page(sorted(found))
    return {"channels": [channel_json(workspace, workspace.channels[id]) for id in page], **paging}


def _readable(call: Call) -> Channel:
    channel = call.joined_channel()
    call.needs(f"{channel.family}:history")
    return channel


def _most(call: Call) -> int:
    return 15 if call.slack.faults.fifteen_messages else 999


def _in_window(call: Call, timestamps: list[str]) -> list[str]:
    oldest, latest = _bound(call, "oldest"), _bound(call, "latest")
    first, last = (bisect_left, bisect_right) if call.flag("inclusive") else (bisect_right, bisect_left)
    return timestamps[first(timestamps, oldest) : last(timestamps, latest) if latest else None]


def _visible(call: Call, timestamps: list[str]) -> list[str]:
    if (days := call.slack.faults.visible_days) is None:
        return timestamps
    earliest = (call.slack.clock() - timedelta(days=days)).timestamp()
    return [ts for ts in timestamps if float(ts) >= earliest]


def _bound(call: Call, name: str) -> str:
    """The argument `oldest` or `latest` as a ts that sorts, or an empty string if it is not set."""
    value = str(call.args.get(name) or "0")
    if not re.fullmatch(r"\d{1,10}(\.\d{1,6})?", value):
        raise SlackError(f"invalid_ts_{name}", value)
    return ts_of(int(Decimal(value) * 10**6)) if Decimal(value) else ""


def _messages(call: Call, channel: Channel, timestamps: list[str]) -> list[Json]:
    return [channel.messages[ts].as_json(call.flag("include_all_metadata")) for ts in timestamps]
