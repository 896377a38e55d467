"""The buttons on a risk: resolved, not a risk, still blocked, and asking the person waited on."""

from bot.adapters.slack.blocks import note
from bot.core.agenda import Chore, ChoreKind
from bot.core.errors import UserError
from bot.core.team import Team
from bot.core.work import Mark, MarkKind
from bot.features.digest import risk_views
from bot.runtime.bot import Bot
from bot.runtime.marks import _require_owner, open_work
from bot.runtime.posting import replace_buttons, reply, send_direct
from bot.runtime.refolding import refold
from bot.runtime.requests import Click
from bot.tracking.risks import quiet_blockers

_OUTCOMES = {
    MarkKind.FINISHED: "Marked as resolved.",
    MarkKind.NOT_A_RISK: "Not a risk, then. I won't raise it again.",
    MarkKind.STILL_OPEN: "Thanks. It goes back in the digest.",
}


async def mark(bot: Bot, click: Click, kind: MarkKind) -> None:
    """Record a click on **Resolved**, **Not a risk** or **Still blocked**, and redraw the digest."""
    team, work = await open_work(bot, click)
    if kind is MarkKind.STILL_OPEN:
        _require_owner(click, work)
    channel = team.channel.id
    async with bot.ledger.begin(locking=channel) as tx:
        for each in work:
            said = Mark(kind, team.now, team.today, each.item_ids)
            await tx.work.mark(channel, each.owner, said, click.person, click.key)
        await refold(tx, channel, (each.owner for each in work))
        digest = await tx.digests.posted_as(channel, click.ts or "")
        if digest:
            await tx.agenda.add(ChoreKind.REFRESH_DIGEST, channel, subject=digest.plan.day.isoformat())
    if click.is_direct:
        await replace_buttons(bot, click, _OUTCOMES[kind])
    elif not digest:
        await reply(bot, click, note(_OUTCOMES[kind]))


async def ask_waited_on(bot: Bot, click: Click) -> None:
    """Handle the button that has the bot ask the person whom a blocker waits on."""
    team, (work, *_) = await open_work(bot, click)
    if not work.is_open or not work.waiting_on or not team.may_message(work.waiting_on):
        raise UserError("There is nobody to ask any more: the blocker is over, or I may not write to them.")
    async with bot.ledger.begin() as tx:
        await tx.agenda.add(ChoreKind.ASK_WAITED_ON, team.channel.id, work.waiting_on, work.id)
    name = bot.formatter(team).name(work.waiting_on)
    await reply(
        bot, click, note(f"I'll ask {name} privately, in their working hours and at most once a day.")
    )


async def tell_waited_on(bot: Bot, team: Team, chore: Chore) -> None:
    """Tell a person privately that a teammate is waiting on them."""
    if work := next((each for each in team.work if chore.subject in each.item_ids), None):
        await send_direct(
            bot,
            chore.person,
            f"waited:{work.id}:{team.today}",
            risk_views.waited_on(bot.formatter(team), work),
        )


async def ask_if_still_blocked(bot: Bot, team: Team, chore: Chore) -> None:
    """Ask the owner of a blocker that has gone unmentioned whether it still holds."""
    if work := next((each for each in quiet_blockers(team) if each.id == chore.subject), None):
        await send_direct(
            bot, chore.person, f"quiet:{work.id}", risk_views.still_blocked(bot.formatter(team), work)
        )
