"""Having reminders planned afresh, after a change that may move them."""

from bot.adapters.ledger import Transaction
from bot.core.agenda import ChoreKind


async def replan_channel(tx: Transaction, channel_id: str) -> None:
    """Has a channel's reminders planned again, if it collects standups."""
    channel = await tx.channels.get(channel_id)
    if channel and channel.settings.collecting and not channel.left_at:
        await tx.agenda.hasten(ChoreKind.PLAN_REMINDERS, channel.id)


async def replan_person(tx: Transaction, person: str) -> None:
    """Has reminders planned again in each of a person's channels."""
    for channel in await tx.people.present_in(person):
        await replan_channel(tx, channel)
