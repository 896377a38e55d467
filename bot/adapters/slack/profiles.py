"""A person, from Slack's user object."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from bot.core.people import Person
from bot.core.text import storable
from bot.core.trackers import fingerprint
from bot.language.schedules import is_zone

_AWAY_EMOJI = {":palm_tree:", ":face_with_thermometer:", ":desert_island:", ":beach_with_umbrella:"}
_AWAY_STATUS = re.compile(r"\b(?:ooo|pto|out of (?:the )?office|vacation\w*|holiday|on leave|sick)\b", re.I)


def person_from(user: Mapping[str, Any], home_team: str | None = None) -> Person:
    profile = user.get("profile") or {}
    given = (profile.get("display_name"), profile.get("real_name"), user.get("real_name"), user.get("name"))
    name, *aliases = dict.fromkeys(storable(each) for each in given if each) or [user["id"]]
    teams = {user.get("team_id") or home_team, *(user.get("enterprise_user") or {}).get("teams", ())}
    expires, email = profile.get("status_expiration"), profile.get("email")
    return Person(
        id=user["id"],
        name=name,
        aliases=tuple(aliases),
        title=storable(profile.get("title") or "").strip(),
        email_key=fingerprint("email", email) if email and user.get("is_email_confirmed", True) else "",
        timezone=user["tz"] if is_zone(user.get("tz") or "") else "UTC",
        active=not user.get("deleted"),
        is_bot=bool(user.get("is_bot")) or user["id"] == "USLACKBOT",
        is_admin=bool(user.get("is_admin") or user.get("is_owner")),
        is_outsider=bool(user.get("is_stranger") or (home_team and home_team not in teams)),
        out_of_office=profile.get("status_emoji") in _AWAY_EMOJI
        or bool(_AWAY_STATUS.search(profile.get("status_text") or "")),
        status_expires=datetime.fromtimestamp(expires, UTC) if expires else None,
    )
