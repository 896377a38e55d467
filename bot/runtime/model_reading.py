"""Having the model read the messages that wait for it."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import structlog

from bot.adapters.ledger import LEDGER_UNAVAILABLE, Transaction
from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.model.client import ModelUnavailable
from bot.adapters.model.prompt import Rejected
from bot.adapters.slack.client import SlackUnavailable
from bot.core.agenda import Chore, ChoreKind
from bot.core.channels import Channel
from bot.core.ids import moment_of, ts_of
from bot.core.team import Team
from bot.runtime import batches
from bot.runtime.bot import Bot
from bot.runtime.intake import acknowledge, reaction_to, unerased
from bot.runtime.reading_batch import Batch, Said
from bot.runtime.reading_prompt import ReadPrompt
from bot.runtime.readings import replace_readings
from bot.runtime.rule_reading import READ_BY_MODEL, may_follow, source_of

log = structlog.get_logger()

# The subject of a chore that reads a batch at once, however small it is.
AT_ONCE = "now"
LOOK_SECONDS = 0.05
REPLIES_SHOWN = 2
BATCHES_BEFORE_A_DIGEST = 3


async def read_batch(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    """The chore that has the model read one batch. While it cannot, the rules' reading stands."""
    waiting = await _waiting(bot, channel)
    due = batches.due_at(waiting, bot.clock())
    if due and (due <= bot.clock() or chore.subject == AT_ONCE):
        try:
            await _read_or_probe(bot, channel, batches.next_batch(waiting, bot.clock()))
        except ModelUnavailable as error:
            return None if chore.subject == AT_ONCE else error.retry_at
        due = batches.due_at(await _waiting(bot, channel), bot.clock())
    return None if chore.subject == AT_ONCE else due


async def read_before_digest(bot: Bot, channel: Channel) -> None:
    """Reads what is waiting, as far as the quota allows."""
    with suppress(ModelUnavailable):
        for _ in range(BATCHES_BEFORE_A_DIGEST if bot.model else 0):
            if waiting := await _waiting(bot, channel):
                await _read(bot, channel, batches.next_batch(waiting, bot.clock()))


async def read_before_answer(bot: Bot, team: Team) -> Team:
    """The team once its newest messages have been read, or as it is if that takes longer than a person should wait."""
    channel = team.channel.id
    if bot.model is None:
        return team
    async with bot.ledger.begin() as tx:
        if not await tx.messages.count_awaiting_model(channel, ts_of(team.now - batches.LIVE)):
            return team
        await tx.agenda.add(ChoreKind.READ_PROSE, channel, subject=AT_ONCE)
    deadline = asyncio.get_running_loop().time() + bot.reading_seconds
    while asyncio.get_running_loop().time() < deadline:
        await asyncio.sleep(LOOK_SECONDS)
        async with bot.ledger.begin() as tx:
            if not await tx.agenda.has(ChoreKind.READ_PROSE, channel, AT_ONCE):
                break
    return await bot.team(team.channel)


async def _waiting(bot: Bot, channel: Channel) -> list[StoredMessage]:
    async with bot.ledger.begin() as tx:
        return await tx.messages.awaiting_model(channel.id, batches.LOOKED_AT)


async def _read_or_probe(bot: Bot, channel: Channel, messages: Sequence[StoredMessage]) -> None:
    """Reads a batch. If the server fails on it, one message alone shows whether the server or a message is at fault."""
    try:
        await _read(bot, channel, messages)
    except ModelUnavailable:
        if len(messages) == 1 or _is_paused(bot):
            raise
        probe = random.choice(messages)
        await _read(bot, channel, [probe])
        await _read(bot, channel, [each for each in messages if each is not probe], server_works=True)


def _is_paused(bot: Bot) -> bool:
    return bot.model is not None and bot.model.reading_resumes is not None


async def _read(
    bot: Bot, channel: Channel, messages: Sequence[StoredMessage], server_works: bool = False
) -> None:
    """Reads a batch. If no reply can be used, each half is tried, and in the end the rules' reading stands."""
    try:
        async with bot.ledger.begin() as tx:
            batch = await _with_context(tx, channel, messages)
        tries = 2 if len(messages) == 1 else 1
        read = await bot.model.read(ReadPrompt(batch), tries) if bot.model and batch.messages else {}
        await _apply(bot, channel, messages, read)
    except LEDGER_UNAVAILABLE:
        raise
    except Exception as error:
        if isinstance(error, ModelUnavailable) and (_is_paused(bot) or not server_works):
            raise
        if len(messages) > 1:
            for half in messages[: len(messages) // 2], messages[len(messages) // 2 :]:
                await _read(bot, channel, half, server_works)
            return
        if not isinstance(error, Rejected | ModelUnavailable):
            log.exception("message_unread", channel=channel.id, ts=messages[0].ts)
        await _apply(bot, channel, messages, {})


async def _with_context(tx: Transaction, channel: Channel, messages: Sequence[StoredMessage]) -> Batch:
    """The batch with what the model needs to understand it, and may be shown."""
    now, start = tx.clock(), moment_of(messages[0].ts)
    team = await tx.teams.get(channel, now)
    people = {id: person for id, person in team.people.items() if may_follow(person)}

    def said(message: StoredMessage) -> Said:
        return Said(message, source_of(message.ts, message.thread, people[message.author or ""]))

    current = [said(e) for e in messages if e.author in people and now - moment_of(e.ts) < READ_BY_MODEL]
    work = [each for each in await tx.work.alive_since(channel.id, start) if each.first.at < start]
    work = [each for each in work if not (team.has_opted_out(each.owner) or each.routine)]
    if not channel.settings.conversation:
        authors = {each.author for each in current}
        return Batch(current, people, [each for each in work if each.owner in authors], whole=False)

    threads = {each.thread for each in messages if each.thread}
    earlier = [*(await tx.messages.some(channel.id, threads)).values()]
    replies = [each for each in await tx.messages.replies(channel.id, threads) if each.ts < messages[0].ts]
    for thread in threads:
        earlier += [each for each in replies if each.thread == thread][-REPLIES_SHOWN:]
    stamps = {each.ts for each in messages}
    shown = [said(each) for each in earlier if each.text and each.author in people and each.ts not in stamps]
    decisions = await tx.decisions.standing_at(channel.id, start)
    return Batch(current, people, work, shown, [e for e in decisions if e.by in people])


async def _apply(
    bot: Bot, channel: Channel, messages: Sequence[StoredMessage], read: dict[str, StoredMessage]
) -> None:
    """Stores the model's readings of the messages that have not changed meanwhile."""
    async with bot.ledger.begin(locking=channel.id) as tx:
        before = await tx.messages.some(channel.id, (each.ts for each in messages))
        settled = []
        for message in messages:
            now = before.get(message.ts)
            if now and now.awaits_model and (now.text, now.update) == (message.text, message.update):
                settled.append(replace(read.get(now.ts, now), version=now.version, awaits_model=False))
        settled = await unerased(tx, channel.id, settled)
        # The model has said which work each item is about, so memory's guesses at that are dropped.
        await tx.work.unlink_later(
            channel.id, [i.id for each in settled if each.ts in read for i in each.items]
        )
        await replace_readings(tx, channel.id, settled, before)
    for message in settled:
        is_new = moment_of(message.ts) >= max(channel.joined_at, bot.clock() - batches.LIVE)
        if is_new and reaction_to(message) != reaction_to(before[message.ts]):
            with suppress(SlackUnavailable):
                await acknowledge(bot, channel, message)
