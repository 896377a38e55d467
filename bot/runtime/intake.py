"""Taking messages into the ledger, and out of it again."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import timedelta

from bot.adapters.ledger import Transaction
from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.slack.client import SlackRefused
from bot.adapters.slack.messages import SlackMessage, member_named
from bot.adapters.threads import run_in_thread
from bot.core.absences import Notice
from bot.core.agenda import ChoreKind
from bot.core.channels import Channel
from bot.core.ids import moment_of
from bot.core.origins import Origin
from bot.core.people import Person
from bot.core.text import mentioned, storable
from bot.core.updates import Item, Reading, Source, Update
from bot.language.matching import identify, with_corrected_items
from bot.language.questions import may_be_news, without_mention
from bot.language.reading import read
from bot.runtime import people
from bot.runtime.bot import Bot
from bot.runtime.refolding import refold
from bot.runtime.retitling import follow_deletions, follow_edits
from bot.runtime.withdrawing import withdrawing
from bot.tracking.erasure import text_without, update_without
from bot.tracking.proposals import Original

NOTED = "memo"
# Older messages bear on nothing that is open, and are not worth the model's quota or a recall each.
FRESH = timedelta(days=14)
# So many characters are read before Slack has its acknowledgement, on the event loop.
READ_BEFORE_ACK = 1500


async def acknowledge(bot: Bot, channel: Channel, ts: str) -> None:
    """Reacts to an update, to show that it was noted."""
    if not channel.settings.paused:
        # It has reacted already, or the message is gone: neither matters.
        with suppress(SlackRefused):
            await bot.slack.react(channel.id, ts, NOTED)


async def ingest(bot: Bot, channel: Channel, batch: Sequence[SlackMessage], imported: bool = False) -> int:
    """Reads and stores the messages that are new or newer, and returns how many of them are updates."""
    await follow_edits(bot, channel.id, batch)
    async with bot.ledger.begin() as tx:
        stored = await tx.messages.some(channel.id, (posted.ts for posted in batch))
    batch = [posted for posted in batch if _is_newer(posted, stored.get(posted.ts))]
    batch = [posted for posted in batch if channel.lets_keep(moment_of(posted.ts), bot.clock())]
    if not batch:
        return 0
    authors = await _authors(bot, channel, batch)
    messages = await run_in_thread(lambda: [_read(bot, each, authors.get(each.ts)) for each in batch])
    await people.introduced(bot, channel.id, (p for each in messages for p in mentioned(each.text or "")))
    async with bot.ledger.begin(locking=channel.id) as tx:
        return await store(tx, channel, [replace(message, imported=imported) for message in messages])


async def store(tx: Transaction, channel: Channel, messages: Sequence[StoredMessage]) -> int:
    """Stores messages that have been read, and returns how many changed updates. It needs the channel's lock."""
    messages = await _unerased(tx, channel.id, messages)
    before = await tx.messages.some(channel.id, (message.ts for message in messages))
    newer = {each.ts: each for each in messages if _is_newer(each, before.get(each.ts))}
    # An unfurl or a reply also counts as a change to Slack. What the model read in the same text stands.
    same = {ts for ts, each in newer.items() if ts in before and _says_the_same(before[ts], each)}
    await tx.messages.save(channel.id, [replace(before[ts], version=newer[ts].version) for ts in same])
    changed = [
        with_ids(_with_model_items(each, before.get(ts)), before.get(ts))
        for ts, each in newer.items()
        if ts not in same
    ]
    await replace_edited(tx, channel.id, changed, before)
    if any(message.awaits_model for message in changed):
        await tx.agenda.add(ChoreKind.READ_PROSE, channel.id)
    return sum(message.update is not None for message in changed)


async def remove(bot: Bot, channel: Channel, stamps: Collection[str]) -> None:
    """Forgets deleted messages, and all that was made from their words."""
    if not stamps:
        return
    links = [Origin.MESSAGE.of(ts) for ts in stamps]
    async with bot.ledger.begin(locking=channel.id) as tx, withdrawing(tx, channel.id, links):
        before = await tx.messages.some(channel.id, stamps)
        if decisions := await tx.decisions.remove_from(channel.id, stamps):
            await tx.records.remove(channel.id, decisions)
            await tx.agenda.add(ChoreKind.REMEMBER, channel.id)
        await replace_readings(tx, channel.id, [StoredMessage(ts, ts, deleted=True) for ts in stamps], before)
        await follow_deletions(tx, channel.id, stamps)


async def replace_edited(
    tx: Transaction, channel: str, messages: Sequence[StoredMessage], before: Mapping[str, StoredMessage]
) -> None:
    """Like `replace_readings`, for edits by the authors, whose old words are also withdrawn."""
    had_words = any(before[each.ts].update for each in messages if each.ts in before)
    async with withdrawing(tx, channel) if had_words else nullcontext():
        await replace_readings(tx, channel, messages, before)


async def replace_readings(
    tx: Transaction, channel: str, messages: Sequence[StoredMessage], before: Mapping[str, StoredMessage]
) -> None:
    """Saves the messages, and corrects everything that was derived from what they said before."""
    await tx.messages.save(channel, messages)
    earlier = [before[message.ts] for message in messages if message.ts in before]
    kept = {item.id for item in _items(messages)}
    if earlier:
        await tx.absences.withdraw(channel, (message.ts for message in earlier))
        await tx.work.unlink(channel, {item.id for item in _items(earlier)} - kept)
    for message in earlier:
        if message.author and (dropped := {item.id for item in _items([message])} - kept):
            await tx.work.unmark(channel, message.author, dropped)
    for message in messages:
        if message.author and message.update:
            await tx.absences.add(message.author, _notices(message.update), channel, message.ts)
            if message.update.reading.back or message.update.reading.called_off:
                await tx.agenda.bring_forward(message.author)
    await refold(tx, channel, (message.author for message in (*messages, *earlier) if message.update))


def with_ids(message: StoredMessage, earlier: StoredMessage | None) -> StoredMessage:
    """Gives a message's items their ids, keeping those that they had in its earlier version."""
    if not message.update:
        return message
    was = earlier.update.reading if earlier and earlier.update else None
    reading = identify(message.update.reading, f"{message.author}/{message.ts}", was)
    return replace(message, update=replace(message.update, reading=reading))


def _with_model_items(message: StoredMessage, earlier: StoredMessage | None) -> StoredMessage:
    """Keeps what the model read through a correction of typos, so that the clicks on it are kept too."""
    if not (message.awaits_model and message.text and earlier and earlier.text and earlier.update):
        return message
    update = message.update or replace(earlier.update, reading=Reading())
    reading = with_corrected_items(update.reading, message.text, earlier.update.reading, earlier.text)
    return replace(message, update=replace(update, reading=reading)) if reading.is_update else message


def message_without(person: str, message: StoredMessage) -> StoredMessage:
    """The message without its mentions of a person who has been erased."""
    text = message.text and text_without(person, message.text)
    return replace(message, text=text, update=message.update and update_without(person, message.update))


def source_of(ts: str, thread: str | None, author: Person) -> Source:
    """The source of an update, with its day in its author's time zone."""
    at = moment_of(ts)
    return Source(ts, at, at.astimezone(author.zone).date(), thread)


def original_of(posted: SlackMessage) -> Original:
    """Identifies the message that a task takes its words from."""
    return Original(posted.ts, posted.thread, posted.version, posted.author)


def is_question(bot: Bot, posted: SlackMessage) -> bool:
    """Whether a message mentions the bot, and is more than an update that is addressed to it."""
    if bot.identity.user not in mentioned(posted.text) or posted.by_app:
        return False
    text = without_mention(posted.text, bot.identity.user)
    if "?" in text:
        return True
    reading = read(text[:READ_BEFORE_ACK], moment_of(posted.ts).date())
    return not (reading.full or (reading.is_update and may_be_news(text)))


async def _unerased(
    tx: Transaction, channel_id: str, messages: Sequence[StoredMessage]
) -> list[StoredMessage]:
    """Leaves out what has been erased. It runs under the lock, since an erasure can come during the reading."""
    channel = await tx.channels.get(channel_id)
    named = await tx.people.some(
        {p for each in messages for p in (each.author, *mentioned(each.text or "")) if p}
    )

    def allowed(message: StoredMessage) -> StoredMessage:
        written, author = moment_of(message.ts), named.get(message.author or "")
        if author and not (author.lets_keep(written) and author.lets_keep(moment_of(message.version))):
            return StoredMessage(message.ts, message.version, message.thread)
        for person in mentioned(message.text or ""):
            if person in named and named[person].has_erased(written):
                message = message_without(person, message)
        return message

    return [allowed(each) for each in messages if channel and not channel.has_erased(moment_of(each.ts))]


def _says_the_same(before: StoredMessage, after: StoredMessage) -> bool:
    return (before.text, before.uncredited) == (after.text, after.uncredited)


def _is_newer(message: SlackMessage | StoredMessage, stored: StoredMessage | None) -> bool:
    if stored and stored.update and stored.update.answers:
        return False  # Slack has only the bot's own rendering of what the form said.
    return stored is None or (not stored.deleted and float(message.version) > float(stored.version))


async def _authors(bot: Bot, channel: Channel, batch: Sequence[SlackMessage]) -> dict[str, Person]:
    """The author of each message whose author is known, by ts."""
    ids = {posted.ts: posted.author for posted in batch}
    if named := [posted for posted in batch if posted.author_name and not posted.author]:
        members = await people.known(bot, await bot.slack.members(channel.id))
        ids |= {posted.ts: member_named(posted.author_name or "", members.values()) for posted in named}
    known = await people.introduced(bot, channel.id, filter(None, ids.values()))
    return {ts: known[author] for ts, author in ids.items() if author in known}


def _may_keep(author: Person, ts: str) -> bool:
    return author.lets_keep(moment_of(ts)) and not (author.is_bot or author.is_outsider)


def _read(bot: Bot, posted: SlackMessage, author: Person | None) -> StoredMessage:
    unkept = StoredMessage(posted.ts, posted.version, posted.thread)
    if author is None:
        return replace(unkept, uncredited=posted.by_app)
    if not _may_keep(author, posted.ts) or is_question(bot, posted):
        return unkept
    source, text = source_of(posted.ts, posted.thread, author), storable(posted.text)
    if bot.identity.user in mentioned(text):
        text = without_mention(text, bot.identity.user)
    reading = read(text, source.day)
    fresh = bot.clock() - source.at < FRESH
    awaits_model = reading.unsure and fresh and bot.model is not None
    if not reading.is_update and not awaits_model:
        return unkept
    update = Update(source, reading) if reading.is_update else None
    return replace(
        unkept, author=author.id, text=text, update=update, awaits_model=awaits_model, awaits_links=fresh
    )


def _items(messages: Iterable[StoredMessage]) -> set[Item]:
    return {item for message in messages if message.update for item in message.update.reading.items}


def _notices(update: Update) -> list[Notice]:
    at, reading = update.source.at, update.reading
    away = [Notice(at, item.away.first, item.away.last) for item in reading.items if item.away]
    called_off = [Notice(at, days.first, days.last, called_off=True) for days in reading.called_off]
    return called_off + (away or [Notice(at, update.source.day, None)] * reading.back)
