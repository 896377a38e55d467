"""Taking messages into the ledger, and out of it again."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.adapters.ledger import Transaction
from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.slack.client import SlackRefused
from bot.adapters.slack.messages import SlackMessage, member_named
from bot.adapters.threads import run_in_thread
from bot.core.agenda import ChoreKind
from bot.core.channels import Channel
from bot.core.ids import moment_of
from bot.core.origins import Origin
from bot.core.people import Person
from bot.core.text import mentioned, storable
from bot.core.updates import Basis, Kind
from bot.language.owners import declined_in, is_volunteering
from bot.language.questions import may_be_news, without_mention
from bot.language.reading import read
from bot.runtime import people
from bot.runtime.area_records import follow_areas
from bot.runtime.batches import plan_reading
from bot.runtime.bot import Bot
from bot.runtime.readings import replace_edited, replace_readings
from bot.runtime.retitling import follow_deletions, follow_edits
from bot.runtime.rule_reading import RuleReader, may_follow
from bot.runtime.succession import succeeding, with_model_items
from bot.runtime.withdrawing import withdrawing
from bot.tracking.erasure import text_without, update_without
from bot.tracking.proposals import Original

NOTED, PINNED = "memo", "pushpin"
# So many characters are read before Slack has its acknowledgement, on the event loop.
READ_BEFORE_ACK = 1500


def reaction_to(message: StoredMessage) -> str | None:
    """The emoji that shows how a message was understood: as an action item or a decision, or as an update."""
    if any(item.kind in (Kind.ACTION, Kind.DECISION) for item in message.items):
        return PINNED
    said = message.update and message.update.with_items(
        e for e in message.items if e.kind is not Kind.MENTION
    )
    return NOTED if said and said.reading.is_update else None


async def acknowledge(bot: Bot, channel: Channel, message: StoredMessage) -> None:
    """Reacts to a message, to show that it was noted."""
    if (emoji := reaction_to(message)) and not channel.settings.paused:
        # It has reacted already, or the message is gone: neither matters.
        with suppress(SlackRefused):
            await bot.slack.react(channel.id, message.ts, emoji)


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
    async with bot.ledger.begin() as tx:
        members = await tx.people.members_of(channel.id)
    reader = RuleReader.of(channel, members, bot.clock(), bot.model is not None)
    messages = await run_in_thread(lambda: [_read(bot, reader, each, authors.get(each.ts)) for each in batch])
    await people.introduced(bot, channel.id, (p for each in messages for p in mentioned(each.text or "")))
    async with bot.ledger.begin(locking=channel.id) as tx:
        return await store(tx, channel, [replace(message, imported=imported) for message in messages])


async def store(tx: Transaction, channel: Channel, messages: Sequence[StoredMessage]) -> int:
    """Stores messages that have been read, and returns how many changed updates. It needs the channel's lock."""
    messages = await unerased(tx, channel.id, messages)
    before = await tx.messages.some(channel.id, (message.ts for message in messages))
    newer = {each.ts: each for each in messages if _is_newer(each, before.get(each.ts))}
    # An unfurl or a reply also counts as a change to Slack. What the model read in the same text stands.
    same = {ts for ts, each in newer.items() if ts in before and _says_the_same(before[ts], each)}
    await tx.messages.save(channel.id, [replace(before[ts], version=newer[ts].version) for ts in same])
    changed = [
        succeeding(with_model_items(each, before.get(ts)), before.get(ts))
        for ts, each in newer.items()
        if ts not in same
    ]
    await replace_edited(tx, channel.id, changed, before)
    if any(message.awaits_model for message in changed):
        await plan_reading(tx, channel.id)
    return sum(reaction_to(message) is not None for message in changed)


async def remove(bot: Bot, channel: Channel, stamps: Collection[str]) -> None:
    """Forgets deleted messages, and all that was made from their words."""
    if not stamps:
        return
    links = [Origin.MESSAGE.of(ts) for ts in stamps]
    async with bot.ledger.begin(locking=channel.id) as tx, withdrawing(tx, channel.id, links):
        before = await tx.messages.some(channel.id, stamps)
        await replace_readings(tx, channel.id, [StoredMessage(ts, ts, deleted=True) for ts in stamps], before)
        if decisions := await tx.decisions.remove_from(channel.id, stamps):
            await tx.records.remove(channel.id, decisions)
            await follow_areas(tx, channel.id)
            await tx.agenda.add(ChoreKind.REMEMBER, channel.id)
        await follow_deletions(tx, channel.id, stamps)


def message_without(person: str, message: StoredMessage) -> StoredMessage:
    """The message without its mentions of a person who has been erased."""
    return replace(
        message,
        text=message.text and text_without(person, message.text),
        remembered=message.remembered and text_without(person, message.remembered),
        update=message.update and update_without(person, message.update),
        announced=tuple(replace(e, reason=text_without(person, e.reason)) for e in message.announced),
    )


def original_of(posted: SlackMessage) -> Original:
    """Identifies the message that a task takes its words from."""
    return Original(posted.ts, posted.thread, posted.version, posted.author)


def is_question(bot: Bot, posted: SlackMessage) -> bool:
    """Whether a message mentions the bot, and is more than an update that is addressed to it."""
    if bot.identity.user not in mentioned(posted.text) or posted.by_app:
        return False
    text = without_mention(posted.text, bot.identity.user)
    if "?" in text or declined_in(text) is not None or is_volunteering(text):
        return True
    reading = read(text[:READ_BEFORE_ACK], moment_of(posted.ts).date())
    plain = replace(reading, items=tuple(e for e in reading.items if e.is_own and e.basis is not Basis.GUESS))
    return not (reading.full or (plain.is_update and may_be_news(text)))


async def unerased(
    tx: Transaction, channel_id: str, messages: Sequence[StoredMessage]
) -> list[StoredMessage]:
    """Leaves out what may not be kept. It runs under the lock, since an erasure can come during the reading."""
    channel = await tx.channels.get(channel_id)
    named = await tx.people.some(
        {p for each in messages for p in (each.author, *each.people, *mentioned(each.text or "")) if p}
    )

    def allowed(message: StoredMessage) -> StoredMessage:
        written, author = moment_of(message.ts), named.get(message.author or "")
        if author and not (author.lets_keep(written) and author.lets_keep(moment_of(message.version))):
            return StoredMessage(message.ts, message.version, message.thread)
        for person in mentioned(message.text or ""):
            if person in named and named[person].has_erased(written):
                message = message_without(person, message)
        off_limits = {p.id for p in named.values() if not (may_follow(p) and p.lets_keep(written))}
        if message.update and message.update.concerns & off_limits:
            items = (item for item in message.items if item.about not in off_limits)
            return replace(message, update=message.update.with_items(items))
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


def _read(bot: Bot, reader: RuleReader, posted: SlackMessage, author: Person | None) -> StoredMessage:
    unkept = StoredMessage(posted.ts, posted.version, posted.thread)
    if author is None:
        return replace(unkept, uncredited=posted.by_app)
    if not (may_follow(author) and author.lets_keep(moment_of(posted.ts))):
        return unkept
    text = storable(posted.text)
    if bot.identity.user not in mentioned(text):
        return reader.read(unkept, author, text)
    text = without_mention(text, bot.identity.user)
    return reader.read_as_told(unkept, author, text, is_an_update=not is_question(bot, posted))
