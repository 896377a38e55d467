"""The buttons on a risk: resolved, not a risk, still blocked and undo, and the private messages about a wait."""

from bot.adapters.ledger import Transaction
from bot.adapters.slack.blocks import actions, answered, message, note, section
from bot.core.agenda import Chore, ChoreKind
from bot.core.errors import UserError
from bot.core.team import Team
from bot.core.work import Mark, MarkKind, State
from bot.features.digest import risk_views
from bot.runtime.bot import Bot
from bot.runtime.marks import open_work, require_owner
from bot.runtime.posting import redraw, reply, send_direct
from bot.runtime.refolding import STILL_NEWS, refold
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
        require_owner(click, work)
    channel = team.channel.id
    async with bot.ledger.begin(locking=channel) as tx:
        for each in work:
            said = Mark(kind, team.now, team.today, each.item_ids)
            await tx.work.mark(channel, each.owner, said, click.person, click.key)
        await refold(tx, channel, (each.owner for each in work))
        in_a_digest = await _refresh(tx, channel, click)
    undo = (
        None if kind is MarkKind.STILL_OPEN else actions(risk_views.undo_button([each.id for each in work]))
    )
    if click.is_direct:
        await redraw(bot, click, message(*answered(click.blocks, _OUTCOMES[kind]).blocks, undo))
    elif not in_a_digest:
        await reply(bot, click, message(section(_OUTCOMES[kind]), undo))


async def undo(bot: Bot, click: Click) -> None:
    """Take back the last click on **Resolved** or **Not a risk**."""
    team, work = await open_work(bot, click)
    channel = team.channel.id
    async with bot.ledger.begin(locking=channel) as tx:
        for each in work:
            last = await tx.work.last_click(channel, each)
            if last and last.mark.kind in (MarkKind.FINISHED, MarkKind.NOT_A_RISK):
                await tx.work.remove_mark(channel, last.id)
        await refold(tx, channel, (each.owner for each in work))
        in_a_digest = await _refresh(tx, channel, click)
    if not in_a_digest:
        await redraw(bot, click, note("Undone. It is open again, as it was."))


async def _refresh(tx: Transaction, channel: str, click: Click) -> bool:
    """Has the digest that was clicked on redrawn, and returns whether the click was on one."""
    if digest := await tx.digests.posted_as(channel, click.ts or ""):
        await tx.agenda.add(ChoreKind.REFRESH_DIGEST, channel, subject=digest.plan.day.isoformat())
    return digest is not None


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


async def tell_waiter(bot: Bot, team: Team, chore: Chore) -> None:
    """Tell a person privately that a teammate's word has ended their wait."""
    async with bot.ledger.begin() as tx:
        work = (await tx.work.some(team.channel.id, [chore.subject])).get(chore.subject)
    if (
        work
        and work.state is State.FINISHED
        and work.ended_in
        and team.now - work.ended_in.at < 2 * STILL_NEWS
    ):
        await send_direct(
            bot, chore.person, f"over:{work.id}", risk_views.wait_is_over(bot.formatter(team), work)
        )
