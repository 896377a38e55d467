"""Setting a person's working hours, outside of which the bot does not message them."""

from dataclasses import replace

from bot.features.hours import views
from bot.features.hours.rules import changed
from bot.runtime.access import require_workspace_member
from bot.runtime.bot import Bot
from bot.runtime.posting import reply
from bot.runtime.replanning import replan_person
from bot.runtime.requests import Request


async def set_hours(bot: Bot, request: Request) -> None:
    """Handle `/pm hours`, which sets a person's hours for every channel, or with no text shows them."""
    person = await require_workspace_member(bot, request.person)
    today = bot.clock().astimezone(person.zone).date()
    if request.text:
        person = replace(person, preferences=changed(person.preferences, request.text, today))
        async with bot.ledger.begin() as tx:
            await tx.people.amend(person.id, lambda known: replace(known, preferences=person.preferences))
            await tx.agenda.bring_forward(person.id)
            await replan_person(tx, person.id)
    await reply(bot, request, views.hours(person, today, bot.commands))
