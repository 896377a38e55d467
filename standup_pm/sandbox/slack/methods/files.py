"""Files: the three steps of an upload, and deletion."""

from aiohttp import web

from standup_pm.sandbox.slack.errors import SlackError
from standup_pm.sandbox.slack.methods.call import Call
from standup_pm.sandbox.slack.methods.chat import destination
from standup_pm.sandbox.slack.objects import file_json
from standup_pm.sandbox.slack.service import Service
from standup_pm.sandbox.slack.workspace import File, Json, random_id


def begin_upload(call: Call) -> Json:
    file = File(random_id("F"), call.text("filename"), call.number("length"), call.optional("alt_txt") or "")
    if not file.length:
        raise SlackError("invalid_arguments", "length must be more than 0")
    if len(file.alt_text) > 1000:
        raise SlackError("alt_txt_too_large")
    call.slack.workspace.files[file.id] = file
    return {"file_id": file.id, "upload_url": f"{call.slack.url}/upload/{file.id}"}


async def receive(slack: Service, request: web.Request) -> web.Response:
    """Takes a file's bytes at the address that `begin_upload` gave."""
    file = slack.workspace.files.get(request.match_info["file"])
    if file is None or file.completed:
        raise web.HTTPNotFound
    file.content = await request.read()
    return web.Response(text=f"OK - {len(file.content)}")


def complete_upload(call: Call) -> Json:
    files = [_uploaded(call, entry) for entry in call.json("files") or [{}]]
    shared = [file_json(file) for file in files]
    if call.optional("channel_id"):
        # Unlike a post, an upload cannot be addressed to a person's id.
        call.channel("channel_id")
        body = {"subtype": "file_share", "text": call.optional("initial_comment") or "", "files": shared}
        call.slack.post_as_bot(destination(call, "channel_id"), body, call.optional("thread_ts"))
    for file in files:
        file.completed = True
    return {"files": shared}


def delete(call: Call) -> Json:
    slack = call.slack
    if not (file := slack.workspace.files.get(call.text("file"))) or not file.completed:
        raise SlackError("file_not_found")
    if file.deleted:
        raise SlackError("file_deleted")
    if file.uploader:
        raise SlackError("cant_delete_file")
    file.deleted, file.content = True, None
    for channel in slack.workspace.channels.values():
        for message in channel.messages.values():
            shown = message.body.get("files", ())
            if any(each["id"] == file.id for each in shown):
                files = [file_json(file) if each["id"] == file.id else each for each in shown]
                slack.change(message, message.body | {"files": files})
    return {}


def _uploaded(call: Call, entry: Json) -> File:
    file = call.slack.workspace.files.get(entry.get("id", ""))
    if file is None or file.completed or len(file.content or b"") != file.length:
        raise SlackError("file_not_found", "unknown, already completed, or not of the stated length")
    file.title = entry.get("title") or file.name
    return file
