"""Slack's workspace exports."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from zoneinfo import ZoneInfo

from bot.adapters.files.archive import JsonFile, json_files
from bot.adapters.files.channel_folders import channels_of_folders
from bot.adapters.files.lines import Line, Said
from bot.adapters.files.notices import notify, quoted
from bot.adapters.slack.markup import Json, string
from bot.adapters.slack.messages import SlackMessage, member_named, posted
from bot.core.errors import UserError
from bot.core.people import Person
from bot.core.text import with_names

_CHANNEL_LISTS = ("channels.json", "groups.json")
_USER_LISTS = ("org_users.json", "users.json")
_DIRECT_LISTS = ("dms.json", "mpims.json")
_ZIP_START = b"PK\x03\x04"
_SPREADSHEETS = (".xlsx", ".xlsm", ".ods", ".numbers")


@dataclass(frozen=True)
class ExportedChannel:
    """One channel of a Slack export, with its messages."""

    id: str
    name: str
    members: tuple[str, ...]
    messages: list[SlackMessage]
    """They are in time order. An app's post has an `author` if its name for them fits exactly one member."""


@dataclass(frozen=True)
class Export:
    """The people and the channels of a Slack export."""

    people: dict[str, Person]
    channels: list[ExportedChannel]


def is_export(path: Path) -> bool:
    """Whether the path is a ZIP or a folder, and so is to be read as a Slack export."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(4) == _ZIP_START or path.suffix.lower() == ".zip"
    return path.is_dir()


def read_export(path: Path, encoding: str | None = None) -> Export:
    """The channels of an export, zipped or unpacked, with a notice of all that is left out.

    Direct messages are never opened, and so neither is a folder that fits no channel.
    """
    with json_files(path, encoding) as files:
        folders: defaultdict[PurePosixPath, list[JsonFile]] = defaultdict(list)
        for file in files:
            folders[file.path.parent].append(file)
        roots = [file.path.parent for file in files if file.path.name in _CHANNEL_LISTS]
        if not roots and path.suffix.lower() in _SPREADSHEETS:
            raise UserError(f"{path}: is a spreadsheet, which cannot be read as it is. Save it as CSV.")
        if not roots:
            raise UserError(
                f"{path}: has no channels.json, so it is not a Slack export. Give the ZIP that Slack made."
            )
        root = min(roots, key=lambda folder: len(folder.parts))
        people = {person.id: person for person in map(_person, _listed(folders[root], _USER_LISTS))}
        listings = _listed(folders[root], _CHANNEL_LISTS)
        names = {
            each["id"]: unicodedata.normalize("NFC", string(each, "name").strip() or each["id"])
            for each in listings
        }
        owners = channels_of_folders(
            [each.name for each in folders if each != root and each.parent == root], names
        )
        days: dict[str, list[JsonFile]] = {id: [] for id in names}
        for folder, id in owners.items():
            days[id] += folders.pop(root / folder)
        left_out: Counter[str] = Counter()
        channels = [
            _channel(each, names[each["id"]], days[each["id"]], people, left_out) for each in listings
        ]
    for notice in _unread(folders, root, [names[id] for id in names if not days[id]]):
        notify(f"{path}: {notice}")
    for reason, count in left_out.items():
        notify(f"{path}: left out {reason} ({count:,} of them).")
    return Export(people, channels)


def _unread(
    folders: Mapping[PurePosixPath, list[JsonFile]], root: PurePosixPath, without_files: list[str]
) -> Iterator[str]:
    """Notices of the folders and files that belong to no channel, and of the channels that have none."""
    beside = [file.path.name for file in folders[root]]
    if strays := [str(folder) for folder in folders if folder != root]:
        direct = " Direct messages are never read." if set(beside) & set(_DIRECT_LISTS) else ""
        yield (
            f"left out the folders that fit no listed channel: {quoted(strays)}.{direct}"
            " If one is a channel's, rename it to that channel's name or id."
        )
    if without_files:
        yield f"found no messages for these channels: {quoted(without_files)}."
    if unused := [name for name in beside if name not in _CHANNEL_LISTS + _USER_LISTS]:
        yield f"left out the files that are in no channel's folder: {quoted(unused)}."


def _objects(file: JsonFile) -> list[Json]:
    value = file.load()
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise UserError(f"{file.name}: not a list of objects, as Slack writes it. Download the export again.")
    return value


def _listed(files: Iterable[JsonFile], names: tuple[str, ...]) -> list[Json]:
    """The entries of the files with these names, one for each id."""
    listed: dict[str, Json] = {}
    for file in (file for file in files if file.path.name in names):
        for number, each in enumerate(_objects(file), 1):
            if not string(each, "id"):
                raise UserError(f'{file.name}: entry {number} has no "id". Download the export again.')
            listed[each["id"]] = each
    return list(listed.values())


def _person(user: Json) -> Person:
    profile = user["profile"] if isinstance(user.get("profile"), Mapping) else {}
    spellings = (
        string(profile, "display_name"),
        string(profile, "real_name"),
        string(user, "real_name"),
        string(user, "name"),
    )
    name, *aliases = [*dict.fromkeys(filter(None, map(str.strip, spellings)))] or [user["id"]]
    return Person(
        id=user["id"],
        name=name,
        timezone=_known_zone(string(user, "tz")),
        active=not user.get("deleted"),
        is_bot=bool(user.get("is_bot")) or user["id"] == "USLACKBOT",
        is_admin=bool(user.get("is_admin")),
        aliases=tuple(aliases),
    )


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        return "UTC"


def _channel(
    listing: Json, name: str, days: list[JsonFile], people: dict[str, Person], left_out: Counter[str]
) -> ExportedChannel:
    """Read one channel. Unlisted authors are added to `people`, and skipped messages counted in `left_out`."""
    listed = listing.get("members")
    members = tuple(each for each in listed if isinstance(each, str)) if isinstance(listed, list) else ()
    candidates = [people[each] for each in members if each in people] or list(people.values())
    messages: dict[str, SlackMessage] = {}
    for raw in (raw for day in days for raw in _objects(day)):
        if (message := posted(raw, people)) is None:
            left_out["notices, apps' posts that are not standups, and entries that are not messages"] += 1
            continue
        # PostgreSQL cannot store a NUL, which some tools pad texts with.
        message = replace(message, text=message.text.replace("\0", ""))
        if message.author_name:
            message = replace(message, author=member_named(message.author_name, candidates))
        if message.author and message.author not in people:
            people[message.author] = _person({"id": message.author, "profile": raw.get("user_profile")})
        if not message.author:
            left_out["standups posted by an app whose author is not exactly one member"] += 1
        elif people[message.author].is_bot:
            left_out["bots' messages"] += 1
        elif not message.text.strip():
            left_out["messages with no words, such as a file alone"] += 1
        if message.ts in messages:
            left_out["second copies of a message"] += 1
        messages[message.ts] = message
    return ExportedChannel(
        listing["id"], name, members, sorted(messages.values(), key=lambda each: float(each.ts))
    )


def unique_names(export: Export) -> dict[str, str]:
    """A name for each person's id, as a log knows people only by name. A second Sam is "Sam 2"."""
    names: dict[str, str] = {}
    taken = {"pm", "here", "channel", "everyone"}
    for person in export.people.values():
        name, number = person.name, 1
        while name.casefold() in taken:
            number += 1
            name = f"{person.name} {number}"
        taken.add(name.casefold())
        names[person.id] = name
    return names


def as_log(export: Export) -> list[Line]:
    """What people wrote in every channel, in time order."""
    names = unique_names(export)
    messages = sorted(
        (
            (channel, message, message.author)
            for channel in export.channels
            for message in channel.messages
            if message.author and message.text.strip() and not export.people[message.author].is_bot
        ),
        key=lambda each: float(each[1].ts),
    )
    lines: list[Line] = []
    seen: set[str] = set()
    for number, (channel, message, author) in enumerate(messages, 1):
        own, parent = (f"{channel.id}/{ts}" for ts in (message.ts, message.thread))
        text = with_names(message.text, lambda person: f"@{names.get(person, 'someone')}")
        lines.append(
            Said(
                message.at,
                names[author],
                text,
                channel.name,
                own,
                parent if parent in seen else None,
                number=number,
            )
        )
        seen.add(own)
    return lines
