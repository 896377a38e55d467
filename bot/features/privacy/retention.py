"""Erasing a channel's data: as it ages, at an admin's word, and after the bot has gone."""

from datetime import datetime, timedelta

import structlog

from bot.adapters.ledger import Ledger, Transaction
from bot.adapters.memory.client import Memory
from bot.adapters.slack.blocks import note
from bot.adapters.slack.client import SlackRefused
from bot.core.agenda import Chore, ChoreKind
from bot.core.calendar import DAY
from bot.core.channels import Channel
from bot.core.data_counts import GRACE
from bot.core.origins import Origin
from bot.features.privacy import views
from bot.runtime import membership
from bot.runtime.access import authorize, require_admin
from bot.runtime.area_records import follow_areas
from bot.runtime.bot import Bot
from bot.runtime.linked_tickets import forget_project
from bot.runtime.message_records import follow_expired_parents
from bot.runtime.posting import post, redraw, reply, was_sent
from bot.runtime.refolding import refold
from bot.runtime.requests import Click, Request
from bot.runtime.withdrawing import withdraw_from_posts
from bot.tracking.fit import DEFAULT_WEIGHTS

log = structlog.get_logger()

ERASING = "erase a channel's data"
TIME_TO_PURGE = timedelta(minutes=5)


async def expire(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    """Erases what is older than the channel's retention period, and runs daily for as long as it has one."""
    now = bot.clock()
    async with bot.ledger.begin(locking=channel.id) as tx:
        days = (await tx.channels.get(channel.id) or channel).settings.retention_days
        if days is None:
            return None
        until = now - days * DAY
        await tx.channels.seal(channel.id, until)
        await tx.expiry.erase_absences(channel.id, until)
        await tx.expiry.erase_quotations(channel.id, until)
        await _erase_until(tx, channel.id, until)
    return now + DAY


async def ask_to_erase(bot: Bot, request: Request) -> None:
    """Asks an admin to confirm the erasure of a channel's data."""
    team = await authorize(bot, request)
    await require_admin(bot, request.person, ERASING)
    async with bot.ledger.begin() as tx:
        counts = await tx.expiry.held_until(team.channel.id, team.now)
    await reply(bot, request, views.confirm_channel_erasure(team.channel, counts))


async def erase(bot: Bot, click: Click) -> None:
    """Erases a channel's data once an admin has confirmed it."""
    team = await authorize(bot, click, click.subject)
    await require_admin(bot, click.person, ERASING)
    channel, key = team.channel.id, f"erased:{click.key}"
    if not await was_sent(bot, key):
        async with bot.ledger.begin(locking=channel) as tx:
            await tx.channels.seal(channel, now := bot.clock())
            await _erase_all(tx, channel, now)
            quoted = await tx.quotations.all_origins(channel)
            await withdraw_from_posts(tx, channel, [e for e in quoted if not Origin.NAME.is_kind_of(e)])
        await post(bot, channel, key, views.channel_erased(bot.formatter(team), click.person))
    await redraw(bot, click, note("Erased."))


async def purge(bot: Bot, channel: Channel, chore: Chore) -> None:
    """Deletes a channel at the end of its grace period. Slack is asked first, as a new invitation can be missed."""
    try:
        await membership.ensure_joined(bot, channel.id, None)
    except SlackRefused as refusal:
        if not refusal.token_is_dead:
            raise
    await purge_if_due(bot.ledger, bot.memory, channel.id, bot.clock())


async def purge_if_due(ledger: Ledger, memory: Memory, channel_id: str, now: datetime) -> None:
    """Deletes a channel and its bank if its grace period is over. It needs no Slack, which may refuse the bot."""
    # The ledger goes first and by itself, so that it is erased on time even while Hindsight is unavailable.
    async with ledger.begin(locking=channel_id) as tx:
        if await _overdue(tx, channel_id, now):
            await _erase_all(tx, channel_id, now)
            await tx.channels.forget_reading(channel_id)
            # The whole bank goes next. Removing its records one by one is only for if that fails.
            await tx.agenda.add(ChoreKind.REMEMBER, channel_id, at=now + TIME_TO_PURGE)
    async with ledger.begin(locking=channel_id) as tx:
        if channel := await _overdue(tx, channel_id, now):
            await memory.erase(channel.bank)
            await tx.channels.purge(channel)
            for person in await tx.people.in_no_channel():
                await tx.personal.erase_elsewhere(person.id)
                await tx.people.purge(person)
            if not await tx.channels.held():
                await tx.expiry.erase_traffic()
            log.info("channel_purged", channel=channel_id)


async def _overdue(tx: Transaction, channel_id: str, now: datetime) -> Channel | None:
    channel = await tx.channels.get(channel_id)
    return channel if channel and channel.left_at and channel.left_at + GRACE <= now else None


async def _erase_all(tx: Transaction, channel: str, now: datetime) -> None:
    for link in await tx.linked.links(channel):
        await forget_project(tx, channel, link.project.id)
    await tx.expiry.erase_absences(channel, None)
    await tx.channels.set_weights(channel, DEFAULT_WEIGHTS)
    # Slack's clock can be ahead of ours, and so can the dates in an import.
    await _erase_until(tx, channel, now + 365 * DAY)


async def _erase_until(tx: Transaction, channel: str, until: datetime) -> None:
    await refold(tx, channel, await tx.expiry.erase_until(channel, until))
    await follow_expired_parents(tx, channel, await tx.expiry.threads_until(channel, until))
    await follow_areas(tx, channel)
    await tx.expiry.tidy(channel)
    await tx.agenda.add(ChoreKind.REMEMBER, channel)
