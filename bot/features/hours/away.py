"""Saying that one is away, or back. It holds in every channel, so it works anywhere."""

from bot.adapters.slack.blocks import note
from bot.adapters.slack.formatter import period_words
from bot.core.absences import Notice, correcting
from bot.core.errors import UserError
from bot.language.reading import parse_absence
from bot.runtime.access import require_workspace_member
from bot.runtime.bot import Bot
from bot.runtime.posting import reply
from bot.runtime.replanning import replan_person
from bot.runtime.requests import Request


async def away(bot: Bot, request: Request) -> None:
    """Handle `/pm away`, which records the days of an absence."""
    person, now = await require_workspace_member(bot, request.person), bot.clock()
    today = now.astimezone(person.zone).date()
    period = parse_absence(request.text, today)
    if period is None or period.last < today:
        pm = bot.commands.pm
        raise UserError(
            f"I need days that are still to come, as in `{pm} away until Friday` or `{pm} away from 3 May until 7 May`."
        )
    async with bot.ledger.begin() as tx:
        known = (await tx.absences.of([person.id], now)).get(person.id, ())
        await tx.absences.add(person.id, correcting(known, period, now))
        await tx.agenda.bring_forward(person.id)
        await replan_person(tx, person.id)
    text = f"You're away {period_words(period, today)}. I won't suggest you for work or message you then."
    await reply(bot, request, note(f"{text} If plans change: `{bot.commands.pm} back`."))


async def back(bot: Bot, request: Request) -> None:
    """Handle `/pm back`, which ends today's absence or else calls off the next one."""
    person, now = await require_workspace_member(bot, request.person), bot.clock()
    today = now.astimezone(person.zone).date()
    async with bot.ledger.begin() as tx:
        absences = (await tx.absences.of([person.id], now)).get(person.id, ())
        period = next((each for each in absences if each.last >= today), None)
        if period:
            await tx.absences.add(person.id, [Notice(now, max(today, period.first), None)])
            await tx.agenda.bring_forward(person.id)
    text = "I didn't have you down as away."
    if period:
        text = (
            "Welcome back."
            if today in period
            else f"I've called off your absence {period_words(period, today)}."
        )
    await reply(bot, request, note(text))
