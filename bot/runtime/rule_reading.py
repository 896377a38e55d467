"""Reading a message by rule, and deciding what is kept of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.adapters.ledger.messages import StoredMessage
from bot.core.channels import Channel
from bot.core.ids import moment_of
from bot.core.people import Person
from bot.core.roles import Told
from bot.core.updates import Kind, Reading, Source, Update
from bot.language.announcements import announcements_in
from bot.language.asking import Intent
from bot.language.owners import declined_in
from bot.language.people import with_bare_names
from bot.language.reading import Surroundings, may_be_about_work, names_of, read, work_passages
from bot.language.roles import introduced_in, kind_of_news, may_be_an_introduction, tells_of_the_past, told_in

RULES = "rules/2"
# Older messages bear on nothing that is open, and are not worth a recall each.
FRESH = timedelta(days=14)
READ_BY_MODEL = timedelta(days=90)


def source_of(ts: str, thread: str | None, author: Person) -> Source:
    """The source of an update, with its day in its author's time zone."""
    at = moment_of(ts)
    return Source(ts, at, at.astimezone(author.zone).date(), thread)


def may_follow(person: Person) -> bool:
    """Whether the bot may keep the person's words, or anything about their work."""
    return not (person.is_bot or person.is_outsider or person.opted_out)


@dataclass(frozen=True)
class RuleReader:
    """Reads one channel's messages by rule."""

    channel: Channel
    surroundings: Surroundings
    now: datetime
    has_model: bool
    members: tuple[Person, ...]

    @classmethod
    def of(cls, channel: Channel, members: Iterable[Person], now: datetime, has_model: bool) -> "RuleReader":
        followed = tuple(filter(may_follow, members))
        return cls(
            channel, Surroundings(names_of(followed), channel.settings.questions), now, has_model, followed
        )

    def read(self, message: StoredMessage, author: Person, text: str) -> StoredMessage:
        """The message with its words and their reading. `only_what_is_needed` says what is stored of that."""
        source, in_thread = source_of(message.ts, message.thread, author), message.thread is not None
        reading = read(text, source.day, replace(self.surroundings, in_thread=in_thread))
        age, whole = self.now - source.at, self.channel.settings.conversation
        if whole:
            is_for_model = age < READ_BY_MODEL and (reading.is_update or in_thread or may_be_about_work(text))
        else:
            is_for_model = age < FRESH and reading.unsure
        remembered = work_passages(text, reading) if whole else ""
        told = (
            introduced_in(self._named(text), author.id, source)
            if whole and may_be_an_introduction(text)
            else Told()
        )
        if told:
            # What someone did before they came is not work here.
            reading = replace(
                reading, items=tuple(e for e in reading.items if not (e.unsure or tells_of_the_past(e.words)))
            )
        return replace(
            message,
            author=author.id,
            text=text,
            update=Update(source, reading, reader=RULES),
            remembered=remembered or None,
            awaits_model=is_for_model and self.has_model,
            awaits_links=age < FRESH,
            told=told,
            announced=announcements_in(text, source.day, remembered) if whole and not reading.full else (),
        )

    def read_as_told(
        self, message: StoredMessage, author: Person, text: str, is_an_update: bool
    ) -> StoredMessage:
        """Like `read`, for a mention of the bot. Nothing is kept of a question, or of a worry about a teammate."""
        source, named = source_of(message.ts, message.thread, author), self._named(text)
        kind = kind_of_news(named, author.id, source.day)
        if declined_in(text) is not None:
            # It names a task that is not the author's work, and may give days away as the reason.
            away = Reading(tuple(read(text, source.day).of(Kind.AWAY)))
            return replace(message, author=author.id, text="", update=Update(source, away, reader=RULES))
        if kind is Intent.ROLE:
            # "Kit does the backups" gives Kit no task, so it has no reading.
            message = self.read(message, author, text)
            found = message.told or told_in(named, author.id, source)
            return replace(message, update=None, awaits_model=False, told=found, announced=())
        return self.read(message, author, text) if is_an_update or kind is Intent.STATEMENT else message

    def _named(self, text: str) -> str:
        return with_bare_names(text, self.members)[0]


def only_what_is_needed(message: StoredMessage) -> StoredMessage:
    """The message without a reading that says nothing, and without its words if nothing rests on them."""
    update = message.update
    if message.author is None or (update and (update.reading.is_update or update.rejected)):
        return message
    strained = update if update and update.reading.strained else None
    if message.remembered or message.awaits_model or message.announced:
        return replace(message, update=strained, awaits_links=False)
    unkept = StoredMessage(message.ts, message.version, message.thread, imported=message.imported)
    return replace(unkept, author=message.author, text="", update=strained) if strained else unkept
