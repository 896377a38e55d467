"""What an app's manifest allows it to do."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

_HISTORY = ("channels:history", "groups:history", "im:history")
_READ = ("channels:read", "groups:read", "im:read")

# Any one of a method's scopes admits the call; the kind of conversation then decides which is needed.
METHOD_SCOPES: Mapping[str, tuple[str, ...]] = {
    "apps.connections.open": (),
    "auth.test": (),
    "blocks.validate": (),
    "chat.delete": ("chat:write",),
    "chat.getPermalink": (),
    "chat.postEphemeral": ("chat:write",),
    "chat.postMessage": ("chat:write",),
    "chat.update": ("chat:write",),
    "conversations.history": _HISTORY,
    "conversations.info": _READ,
    "conversations.list": _READ,
    "conversations.members": _READ,
    "conversations.open": ("im:write",),
    "conversations.replies": _HISTORY,
    "files.completeUploadExternal": ("files:write",),
    "files.delete": ("files:write",),
    "files.getUploadURLExternal": ("files:write",),
    "reactions.add": ("reactions:write",),
    "users.conversations": _READ,
    "users.info": ("users:read",),
    "users.list": ("users:read",),
    "views.open": (),
    "views.publish": (),
    "views.push": (),
    "views.update": (),
}

EVENT_SCOPES: Mapping[str, tuple[str, ...]] = {
    "app_home_opened": (),
    "app_mention": ("app_mentions:read",),
    "app_uninstalled": (),
    "channel_id_changed": ("channels:read", "groups:read"),
    "channel_left": ("channels:read",),
    "channel_rename": ("channels:read",),
    "group_left": ("groups:read",),
    "group_rename": ("groups:read",),
    "member_joined_channel": ("channels:read", "groups:read"),
    "member_left_channel": ("channels:read", "groups:read"),
    "message.channels": ("channels:history",),
    "message.groups": ("groups:history",),
    "message.im": ("im:history",),
    "tokens_revoked": (),
    "user_change": ("users:read",),
}


@dataclass(frozen=True)
class Manifest:
    """The scopes, events, commands and features that an app's manifest declares."""

    app_name: str
    bot_name: str
    scopes: frozenset[str]
    events: frozenset[str]
    commands: Mapping[str, Mapping[str, Any]]
    shortcuts: Mapping[str, str]  # callback id -> name
    interactive: bool
    home_tab: bool
    messages_tab: bool

    @classmethod
    def read(cls, manifest: Mapping[str, Any]) -> Self:
        """Reads a parsed manifest, and raises if it lacks Socket Mode or a scope that it needs."""
        features, settings = manifest.get("features", {}), manifest.get("settings", {})
        scopes = frozenset(manifest.get("oauth_config", {}).get("scopes", {}).get("bot", ()))
        events = frozenset(settings.get("event_subscriptions", {}).get("bot_events", ()))
        for event in sorted(events):
            if (needed := EVENT_SCOPES.get(event)) and scopes.isdisjoint(needed):
                raise ValueError(f"The manifest's event {event} needs the scope {' or '.join(needed)}")
        if (features.get("slash_commands") or features.get("shortcuts")) and "commands" not in scopes:
            raise ValueError("The manifest's commands and shortcuts need the scope commands")
        if not settings.get("socket_mode_enabled"):
            raise ValueError("The manifest must set settings.socket_mode_enabled")
        return cls(
            app_name=manifest["display_information"]["name"],
            bot_name=features["bot_user"]["display_name"],
            scopes=scopes,
            events=events,
            commands={command["command"]: command for command in features.get("slash_commands", ())},
            shortcuts={each["callback_id"]: each["name"] for each in features.get("shortcuts", ())},
            interactive=settings.get("interactivity", {}).get("is_enabled", False),
            home_tab=features.get("app_home", {}).get("home_tab_enabled", False),
            messages_tab=features.get("app_home", {}).get("messages_tab_enabled", False),
        )
