"""Being invited to a channel, and leaving it."""

from bot.adapters.slack.client import SlackRefused
from bot.core.agenda import WHEN_GONE, Chore, ChoreKind
from bot.core.calendar import Calendar
from bot.core.channels import Channel, ChannelSettings
from bot.core.data_counts import GRACE
from bot.runtime import people
from bot.runtime.bot import Bot
from bot.runtime.linked_tickets import poll_links
from bot.runtime.memory import AUDIT_EVERY
from bot.runtime.rebuilding import BANK_PREFIX
from bot.runtime.replanning import replan_channel


async def ensure_joined(bot: Bot, channel_id: str, met_through: str | None) -> Channel | None:
    """Returns the channel if the bot is in it, joining it first if the invitation's event never came."""
    return await bot.joined(channel_id) or await join(bot, channel_id, met_through)


async def join(bot: Bot, channel_id: str, inviter: str | None) -> Channel | None:
    """Records that the bot is in a channel and plans its first chores. Returns None if Slack says it is not."""
    name = await bot.slack.joined_channel_name(channel_id)
    if name is None:
        return None
    members = await bot.slack.members(channel_id)
    host = (await people.known(bot, [inviter])).get(inviter) if inviter else None
    now = bot.clock()
    settings = ChannelSettings(timezone=host.timezone if host else "UTC", conversation=True)
    new = Channel(channel_id, name, f"{BANK_PREFIX}{bot.identity.team}-{channel_id}".lower(), now, settings)
    async with bot.ledger.begin(locking=channel_id) as tx:
        is_new = await tx.channels.join(new)
        channel = await tx.channels.get(channel_id) or new
        if is_new:
            await tx.people.set_members(channel_id, members)
            await tx.agenda.add(ChoreKind.INTRODUCE, channel_id)
            await tx.agenda.add(ChoreKind.CATCH_UP, channel_id)
            await tx.agenda.add(ChoreKind.AUDIT_MEMORY, channel_id, at=now + AUDIT_EVERY)
            first_digest = Calendar.of(channel.settings).next_at(channel.settings.digest_at, now)
            await tx.agenda.add(ChoreKind.DIGEST, channel_id, at=first_digest)
            await poll_links(tx, channel_id)
    return channel


async def leave(bot: Bot, channel_id: str) -> None:
    """Records that the bot has left a channel, and plans the purge of its data."""
    async with bot.ledger.begin(locking=channel_id) as tx:
        await tx.channels.leave(channel_id, bot.clock())
        await tx.agenda.cancel(channel_id, set(ChoreKind) - WHEN_GONE)
        if (channel := await tx.channels.get(channel_id)) and channel.left_at:
            await tx.agenda.add(ChoreKind.PURGE, channel_id, at=channel.left_at + GRACE)


async def leave_if_removed(bot: Bot, channel_id: str) -> None:
    """Leaves a channel if Slack confirms the removal, whose event may be older than a new invitation."""
    if await bot.slack.joined_channel_name(channel_id) is None:
        await leave(bot, channel_id)


async def leave_all(bot: Bot) -> None:
    async with bot.ledger.begin() as tx:
        channels = await tx.channels.joined()
    for channel in channels:
        await leave(bot, channel)


async def leave_all_if_uninstalled(bot: Bot) -> None:
    """Leaves every channel if the app is uninstalled. That cuts the connection, so its event may never come."""
    try:
        await bot.slack.identify()
    except SlackRefused as refusal:
        if refusal.uninstalled:
            await leave_all(bot)


async def member_moved(bot: Bot, channel_id: str, person: str) -> None:
    """Records that someone joined or left. Events come in any order, so Slack is asked which it was."""
    if await bot.joined(channel_id):
        present = person in await bot.slack.members(channel_id)
        await people.known(bot, [person])
        async with bot.ledger.begin(locking=channel_id) as tx:
            await tx.people.set_present(channel_id, [person], present)
            await replan_channel(tx, channel_id)
            if present and await tx.linked.links(channel_id):
                await tx.agenda.add(ChoreKind.MATCH_ACCOUNTS, channel_id)


async def renamed(bot: Bot, channel_id: str, name: str) -> None:
    async with bot.ledger.begin() as tx:
        await tx.channels.rename(channel_id, name)


async def id_changed(bot: Bot, old: str, new: str) -> None:
    """Moves a channel's data to the new id that Slack has given it."""
    async with bot.ledger.begin(locking=old) as tx:
        await tx.channels.change_id(old, new)
    if channel := await bot.joined(new):
        async with bot.ledger.begin() as tx:
            await tx.agenda.add(ChoreKind.CATCH_UP, new)
            if not await tx.agenda.due_at(ChoreKind.DIGEST, new):
                digest = Calendar.of(channel.settings).next_at(channel.settings.digest_at, bot.clock())
                await tx.agenda.add(ChoreKind.DIGEST, new, at=digest)


async def resume(bot: Bot, chore: Chore) -> None:
    """Makes up for the invitations, removals and messages that came while the bot was down or cut off."""
    present = await bot.slack.channels_of(bot.identity.user)
    async with bot.ledger.begin() as tx:
        remembered = set(await tx.channels.joined())
        if bot.offered.feeds or await tx.feeds.states():
            await tx.agenda.add(ChoreKind.READ_LEAVE)
    for channel in remembered & present:
        async with bot.ledger.begin() as tx:
            await tx.agenda.add(ChoreKind.CATCH_UP, channel)
            await tx.agenda.add(ChoreKind.AUDIT_MEMORY, channel)
            await poll_links(tx, channel)
    for channel in remembered - present:
        await leave_if_removed(bot, channel)
    for channel in present - remembered:
        await join(bot, channel, None)
