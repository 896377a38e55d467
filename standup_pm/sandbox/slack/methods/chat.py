"""Posting, changing and reacting to messages."""

import re

from standup_pm.sandbox.slack.blockkit import checked_blocks
from standup_pm.sandbox.slack.errors import SlackError
from standup_pm.sandbox.slack.methods.call import Call
from standup_pm.sandbox.slack.workspace import Channel, Json, Message

_UPDATE_TEXT_BYTES = 4000


def content(call: Call) -> Json:
    """The validated text, blocks and metadata of a message, whichever method sends it."""
    for name in ("attachments", "markdown_text"):
        if call.args.get(name):
            raise SlackError("invalid_arguments", f"the sandbox does not take {name}")
    found: Json = {"text": (call.optional("text") or "")[:40_000]}
    if blocks := call.json("blocks"):
        found["blocks"] = checked_blocks(blocks)
    elif not found["text"]:
        raise SlackError("no_text")
    match call.json("metadata"):
        case None:
            pass
        case {"event_type": str(kind), "event_payload": dict()} as metadata if re.fullmatch(r"\w+", kind):
            found["metadata"] = metadata
        case _:
            # Slack drops it, and posts all the same.
            call.slack.refuse("metadata", SlackError("invalid_metadata_format"))
    return found


def destination(call: Call, name: str = "channel") -> Channel:
    """The conversation to post in, which a call names by its id or by a person's."""
    channel = call.dm(name) if call.text(name) in call.slack.workspace.people else call.joined_channel(name)
    if channel.kind == "im" and not call.slack.manifest.messages_tab:
        raise SlackError("messages_tab_disabled")
    return channel


def post_message(call: Call) -> Json:
    channel, body, thread = destination(call), content(call), call.optional("thread_ts")
    if thread and call.flag("reply_broadcast"):
        body["subtype"] = "thread_broadcast"
    message = call.slack.post_as_bot(channel, body, thread)
    return {"channel": channel.id, "ts": message.ts, "message": message.as_json()}


def post_ephemeral(call: Call) -> Json:
    channel, person = call.joined_channel(), call.person()
    if person.id not in channel.members:
        raise SlackError("user_not_in_channel", person.id)
    message = call.slack.post_as_bot(channel, content(call), call.optional("thread_ts"), only_for=person.id)
    return {"message_ts": message.ts}


def update(call: Call) -> Json:
    message = _own(call, "cant_update_message")
    if (size := len((call.optional("text") or "").encode())) > _UPDATE_TEXT_BYTES:
        raise SlackError("msg_too_long", f"{size} bytes of text")
    call.slack.rewrite(message, {"blocks": []} | content(call))
    return {"channel": message.channel.id, "ts": message.ts, "message": message.as_json()}


def delete(call: Call) -> Json:
    message = _own(call, "cant_delete_message")
    call.slack.remove(message)
    return {"channel": message.channel.id, "ts": message.ts}


def permalink(call: Call) -> Json:
    message = call.message("message_ts")
    return {"channel": message.channel.id, "permalink": call.slack.permalink(message)}


def react(call: Call) -> Json:
    message, name, bot = call.message("timestamp"), call.text("name"), call.slack.workspace.bot.id
    if not re.fullmatch(r"[a-z0-9_+-]+", name):
        raise SlackError("invalid_name", name)
    if bot in message.reactions.get(name, ()):
        raise SlackError("already_reacted")
    message.reactions.setdefault(name, []).append(bot)
    return {}


def _own(call: Call, error: str) -> Message:
    """The message that a call names, which must be one of the app's own."""
    message = call.message()
    if message.body.get("subtype") == "tombstone":
        raise SlackError("message_not_found")
    if message.body.get("bot_id") != call.slack.bot_id:
        raise SlackError(error)
    return message
