"""People, conversations and files in the shapes that Slack's API gives them."""

import mimetypes
from collections.abc import Collection
from datetime import timedelta
from zoneinfo import ZoneInfo

from standup_pm.sandbox.slack.workspace import Channel, File, Json, Person, Workspace


def user_json(workspace: Workspace, person: Person, scopes: Collection[str]) -> Json:
    has_email = person.email is not None and "users:read.email" in scopes
    offset = workspace.clock().astimezone(ZoneInfo(person.tz)).utcoffset() or timedelta()
    return {
        "id": person.id,
        "team_id": workspace.team_of(person),
        "name": person.handle,
        "real_name": person.name,
        "deleted": person.deactivated,
        "tz": person.tz,
        "tz_offset": int(offset.total_seconds()),
        "is_admin": person.admin,
        "is_owner": False,
        "is_bot": person.bot,
        "is_app_user": False,
        "is_restricted": False,
        "is_ultra_restricted": False,
        "is_email_confirmed": person.email is not None,
        "profile": {
            "real_name": person.name,
            "display_name": person.name,
            "title": person.title,
            "status_text": person.status,
            "status_emoji": person.status_emoji,
            "status_expiration": person.status_expires,
            "team": workspace.team_of(person),
            **({"email": person.email} if has_email else {}),
        },
    }


def channel_json(workspace: Workspace, channel: Channel) -> Json:
    common = {"id": channel.id, "created": int(channel.created.timestamp()), "is_archived": False}
    if channel.kind == "im":
        return common | {"is_im": True, "user": channel.members[0]}
    return common | {
        "name": channel.name,
        "is_channel": True,
        "is_im": False,
        "is_mpim": False,
        "is_private": channel.kind == "group",
        "is_member": workspace.bot.id in channel.members,
        "is_shared": workspace.is_shared(channel),
        "is_ext_shared": workspace.is_shared(channel),
        "num_members": len(channel.members),
    }


def file_json(file: File) -> Json:
    if file.deleted:
        return {"id": file.id, "mode": "tombstone"}
    return {
        "id": file.id,
        "name": file.name,
        "title": file.title or file.name,
        "mimetype": mimetypes.guess_type(file.name)[0] or "application/octet-stream",
        "size": file.length,
        "alt_txt": file.alt_text,
    }
