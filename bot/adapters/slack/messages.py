"""What a Slack message says, and whose words they are."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.adapters.slack.markup import Json, blocks_text, objects, plain_text, string
from bot.core.people import Person
from bot.core.text import MENTION
from bot.language.reading import has_standup_headings
from bot.language.word_lists import fold

__all__ = ["METADATA_TYPE", "SlackMessage", "app_sender", "member_named", "plain_text", "posted"]

# It marks the bot's own posts.
METADATA_TYPE = "standup_pm_post"
_WRITTEN = (None, "thread_broadcast", "file_share", "me_message", "bot_message")
_TS = re.compile(r"\d{1,10}(?:\.\d{1,9})?")
_REPORT = "(?:(?:daily|weekly) )?(?:stand-?up(?: update| report)?|update|check-?in|report|status|response)"
_STANDUP = re.compile(r"stand-?up|check-?in|checked in|\ban update\b", re.IGNORECASE)
_POSTED = "(?:has |just )?(?:posted|submitted|shared|completed|filled (?:in|out)|checked in|answered)"
_FROM = f"(?:{_REPORT} (?:from|by|for|of)|(?:submitted|posted) by|(?:name|from|who) ?:):?"
_WHO = r"(?P<who><@\w+>|[^\W\d][^\n<>:|]{0,60}?)"
# Workflow Builder's own first line, in which the form can have any name.
_SUBMISSION = re.compile(r"(?:.* )?submission from (?P<who><@\w+>)[.:]?", re.IGNORECASE)
_BY = "(?:from|by|von|de|por|par|来自)"
_BYLINES = tuple(
    re.compile(byline, re.IGNORECASE)
    for byline in (
        rf"{_WHO} {_POSTED}\b.*",
        rf".*(?:stand-?up|check-?in|daily).* {_BY} (?P<who><@\w+>)[.:!]?",
        rf"(?:here(?:'s| is) )?{_WHO}['’]s {_REPORT}\b.*",
        rf"(?:.{{0,40}} )?{_FROM} {_WHO}(?: (?:for|on) .*|[.:!]?)",
        rf"(?:{_REPORT} ?[:|–—-] )?(?P<who><@\w+>) ?[:|–—-]?(?: {_REPORT}:?)?",
    )
)


@dataclass(frozen=True)
class SlackMessage:
    """A message as plain text, with its author."""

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


def posted(message: Json, people: Mapping[str, Person] | None = None) -> SlackMessage | None:
    """A message from an event, history or an export.

    None for notices, for this bot's own posts, and for other apps' posts but standups. `people` tells
    whether an `app_sender` is a person. Without it they count as one, unless their post credits someone.
    """
    ts, user = string(message, "ts"), string(message, "user")
    if message.get("subtype") not in _WRITTEN or not _TS.fullmatch(ts) or user == "USLACKBOT":
        return None
    metadata, edited = message.get("metadata"), message.get("edited")
    if isinstance(metadata, Mapping) and metadata.get("event_type") == METADATA_TYPE:
        return None
    parent = string(message, "thread_ts")
    thread = parent if parent and parent != ts else None
    version = (string(edited, "ts") if isinstance(edited, Mapping) else "") or ts
    text = blocks_text(message) or plain_text(string(message, "text"))
    said = SlackMessage(ts, thread, version, text, user)
    if user and not message.get("bot_id") and message.get("subtype") != "bot_message":
        # A person's attachments are link previews and forwarded messages: other people's words.
        return said
    answers = (line for attachment in objects(message, "attachments") for line in _attachment(attachment))
    said = replace(said, text="\n".join(filter(None, [text, *answers])))
    standup = _app_standup(message, said)
    if not app_sender(message) or (standup and standup.author):
        return standup
    if people is None:
        return standup if standup and standup.author_name else said
    return said if user in people and not people[user].is_bot else standup


def app_sender(message: Json) -> str | None:
    """The user for whom an app sent the message. Only their profile says whether that is a person or a bot."""
    sent_by_app = message.get("bot_id") and message.get("subtype") != "bot_message"
    return string(message, "user") or None if sent_by_app else None


def _app_standup(message: Json, said: SlackMessage) -> SlackMessage | None:
    """The post as a standup that an app relays, with no author if it names none. None if it is no standup."""
    # Forms often show each answer as a quote under its question.
    text = re.sub(r"(?m)^> ?", "", said.text)
    byline, _, rest = text.partition("\n")
    who = _credited(byline)
    text = rest if who else text
    # "Noor completed deploy 41" is a byline too, so only one that names a standup vouches for the rest.
    if not has_standup_headings(text, at_least=1 if who and _STANDUP.search(byline) else 2):
        return None
    who = who or _credited(plain_text(string(message, "text")).partition("\n")[0]) or _shown_name(message)
    if mention := MENTION.fullmatch(who):
        return replace(said, text=text, author=mention[1], by_app=True)
    return replace(said, text=text, author=None, author_name=who or None, by_app=True)


def _attachment(attachment: Json) -> Iterator[str]:
    if any(attachment.get(key) for key in ("from_url", "is_share", "is_app_unfurl", "is_msg_unfurl")):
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
    # "Today: get an update from @Noor" is an answer, however much it looks like a byline.
    is_answer = ":" in line.rstrip(":") and has_standup_headings(line, at_least=1)
    bylines = () if is_answer else (_SUBMISSION, *_BYLINES)
    matches = (byline.fullmatch(line) for byline in bylines)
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
