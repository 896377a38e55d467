"""Having the model read what the rules could not."""

import random
from dataclasses import replace
from datetime import datetime

import structlog

from bot.adapters.ledger import LEDGER_UNAVAILABLE
from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.model.client import Model, ModelUnavailable
from bot.adapters.model.prompt import Rejected
from bot.adapters.slack.client import SlackUnavailable
from bot.core.agenda import Chore, ChoreKind
from bot.core.channels import Channel
from bot.core.ids import moment_of
from bot.core.team import Team
from bot.core.updates import Reading, Update
from bot.runtime.bot import Bot
from bot.runtime.intake import FRESH, acknowledge, replace_readings, source_of, with_ids
from bot.runtime.reading_prompt import BetterReading, ReadPrompt

log = structlog.get_logger()


async def read_prose(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    """The chore that has the model read one waiting message. If that fails, the rules' reading stands meanwhile."""
    async with bot.ledger.begin() as tx:
        waiting = await tx.messages.awaiting_model(channel.id)
    if not waiting:
        return None
    team = await bot.team(channel)
    try:
        try:
            await _read(bot, team, waiting[-1])
        except ModelUnavailable:
            # It may be this one message that the model fails on.
            if len(waiting) == 1:
                raise
            await _read(bot, team, random.choice(waiting[:-1]))
    except ModelUnavailable as error:
        return error.retry_at
    return bot.clock() if len(waiting) > 1 else None


async def _read(bot: Bot, team: Team, message: StoredMessage) -> None:
    worthwhile = bot.clock() - moment_of(message.ts) < FRESH
    try:
        better = await _ask(bot.model, team, message) if bot.model and worthwhile else None
        await _apply(bot, team, message, better)
    except (ModelUnavailable, SlackUnavailable, *LEDGER_UNAVAILABLE):
        raise
    except Exception as error:
        if not isinstance(error, Rejected):
            log.exception("message_unread", channel=team.channel.id, ts=message.ts)
        await _apply(bot, team, message, None)


async def _ask(model: Model, team: Team, message: StoredMessage) -> BetterReading:
    update = _update(team, message)
    theirs = [work for work in team.work if work.owner == message.author and work.first.at < update.source.at]
    return await model.read(ReadPrompt(message.text or "", update, theirs))


def _update(team: Team, message: StoredMessage) -> Update:
    author = team.people[message.author or ""]
    return message.update or Update(source_of(message.ts, message.thread, author), Reading())


async def _apply(bot: Bot, team: Team, message: StoredMessage, better: BetterReading | None) -> None:
    channel = team.channel
    update = message.update
    if better and better.reading.is_update:
        update = replace(_update(team, message), reading=better.reading)
    read = replace(message, update=update, awaits_model=False, awaits_links=True)
    read = with_ids(read, message) if update else StoredMessage(message.ts, message.version, message.thread)
    items = read.update.reading.items if read.update else ()
    same_as = better.same_as if better else {}
    async with bot.ledger.begin(locking=channel.id) as tx:
        before = await tx.messages.some(channel.id, [message.ts])
        if message.ts not in before or before[message.ts].text != message.text:
            return
        links = {item.id: same_as[item.text] for item in items if item.text in same_as}
        await tx.work.link(channel.id, message.author or "", links)
        await replace_readings(tx, channel.id, [replace(read, version=before[message.ts].version)], before)
        await tx.agenda.add(ChoreKind.REMEMBER, channel.id)
    if update and not message.update and moment_of(message.ts) >= channel.joined_at:
        await acknowledge(bot, channel, message.ts)
