"""What a Slack message says, and whose words they are."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.adapters.slack.markup import Json, blocks_text, objects, plain_text, string
from bot.domain.people import Person
from bot.domain.reading import has_standup_headings
from bot.domain.reading.language import fold
from bot.domain.text import MENTION

__all__ = ["Posted", "member_named", "plain_text", "posted"]

_WRITTEN = (None, "thread_broadcast", "file_share", "me_message", "bot_message")
_TS = re.compile(r"\d{1,10}(?:\.\d{1,9})?")
_REPORT = "(?:(?:daily|weekly) )?(?:stand-?up(?: update| report)?|update|check-?in|report|status|response)"
_STANDUP = re.compile(r"stand-?up|check-?in|checked in|\ban update\b", re.IGNORECASE)
_POSTED = "(?:has |just )?(?:posted|submitted|shared|completed|filled (?:in|out)|checked in|answered)"
_FROM = f"(?:{_REPORT} (?:from|by|for|of)|(?:submitted|posted) by|(?:name|from|who) ?:):?"
_WHO = r"(?P<who><@\w+>|[^\W\d][^\n<>:|]{0,60}?)"
_BYLINES = tuple(
    re.compile(byline, re.IGNORECASE)
    for byline in (
        rf"{_WHO} {_POSTED}\b.*",
        rf"(?:here(?:'s| is) )?{_WHO}['’]s {_REPORT}\b.*",
        rf"(?:.{{0,40}} )?{_FROM} {_WHO}(?: (?:for|on) .*|[.:!]?)",
        rf"(?:{_REPORT} ?[:|–—-] )?(?P<who><@\w+>) ?[:|–—-]?(?: {_REPORT}:?)?",
    )
)


@dataclass(frozen=True)
class Posted:
    ts: str
    thread: str | None
    """The ts of its parent, if it is a reply."""
    version: str
    """The ts of its last edit, or else its own."""
    text: str
    author: str | None
    author_name: str | None = None
    """An app named the author, by name only."""
    by_app: bool = False

    @property
    def at(self) -> datetime:
        return datetime.fromtimestamp(float(self.ts), UTC)


def posted(message: Json) -> Posted | None:
    """A message from an event, history or an export. None for notices, and for apps' posts but standups."""
    ts, user = string(message, "ts"), string(message, "user")
    if message.get("subtype") not in _WRITTEN or not _TS.fullmatch(ts) or user == "USLACKBOT":
        return None
    parent, edited = string(message, "thread_ts"), message.get("edited")
    thread = parent if parent and parent != ts else None
    version = (string(edited, "ts") if isinstance(edited, Mapping) else "") or ts
    if user and not message.get("bot_id") and message.get("subtype") != "bot_message":
        # A person's attachments are link previews and forwarded messages: other people's words.
        return Posted(ts, thread, version, blocks_text(message) or plain_text(string(message, "text")), user)
    text = _app_text(message)
    byline, _, rest = text.partition("\n")
    who = _credited(byline)
    text = rest if who else text
    # "Noor completed deploy 41" is a byline too, so only one that names a standup vouches for the rest.
    if not has_standup_headings(text, at_least=1 if who and _STANDUP.search(byline) else 2):
        return None
    who = who or _credited(plain_text(string(message, "text")).partition("\n")[0]) or _shown_name(message)
    if mention := MENTION.fullmatch(who):
        return Posted(ts, thread, version, text, mention[1], by_app=True)
    return Posted(ts, thread, version, text, None, who or None, by_app=True)


def _app_text(message: Json) -> str:
    opening = blocks_text(message) or plain_text(string(message, "text"))
    answers = (line for attachment in objects(message, "attachments") for line in _attachment(attachment))
    # Forms often show each answer as a quote under its question.
    return re.sub(r"(?m)^> ?", "", "\n".join(filter(None, [opening, *answers])))


def _attachment(attachment: Json) -> Iterator[str]:
    if attachment.get("from_url") or attachment.get("is_share"):
        return
    yield plain_text(string(attachment, "pretext"))
    yield blocks_text(attachment)
    for answer in (attachment, *objects(attachment, "fields")):
        if question := plain_text(string(answer, "title")).strip("* "):
            yield f"*{question}*"
        yield plain_text(string(answer, "text") or string(answer, "value"))


def _credited(first_line: str) -> str:
    """The mention or name in a byline. A mention anywhere else is someone whom the author talks about."""
    line = " ".join(re.sub(r":[a-z0-9_+-]+:|\*", "", first_line[:300]).split())
    matches = (byline.fullmatch(line) for byline in _BYLINES)
    who = next((match["who"] for match in matches if match), "")
    return who if len(MENTION.findall(line)) <= 1 else ""


def _shown_name(message: Json) -> str:
    """Some apps post under the member's name. It counts only if it then matches exactly one member."""
    names = {string(attachment, "author_name") for attachment in objects(message, "attachments")} - {""}
    return names.pop() if len(names) == 1 else string(message, "username")


def member_named(name: str, people: Iterable[Person]) -> str | None:
    """The id of the one person whom `name` can mean, by any of their names or their first name."""

    def spelling(text: str) -> str:
        return " ".join(fold(text).lstrip("@").split())

    def names(person: Person) -> set[str]:
        whole = {spelling(each) for each in (person.name, *person.aliases)}
        return (whole | {each.partition(" ")[0] for each in whole}) - {""}

    matches = {person.id for person in people if not person.is_bot and spelling(name) in names(person)}
    return matches.pop() if len(matches) == 1 else None
