"""Finding the work that a click is about, and recording what the click says of it."""

from collections.abc import Sequence

from bot.core.errors import UserError
from bot.core.team import Team
from bot.core.work import Mark, Work
from bot.runtime.access import GONE, authorize
from bot.runtime.bot import Bot
from bot.runtime.refolding import refold
from bot.runtime.requests import Click, Request, Submission


async def mark_own(bot: Bot, request: Request, team: Team, marks: Sequence[Mark]) -> None:
    """Record what a person says, by a click or a form, of their own work or load."""
    channel, person = team.channel.id, request.person
    async with bot.ledger.begin(locking=channel) as tx:
        for each in marks:
            await tx.work.mark(channel, person, each, person, f"{request.key}:{each.kind}")
        await refold(tx, channel, [person])


async def own_work(bot: Bot, request: Click | Submission) -> tuple[Team, Work]:
    """Load the work that a click is about, and check that it is the clicker's own."""
    team, work = await open_work(bot, request)
    require_owner(request, work)
    return team, work[0]


async def open_work(bot: Bot, request: Click | Submission) -> tuple[Team, list[Work]]:
    """Load the work that a click is about, and check that the person may act in its channel."""
    ids = request.subject.split(",")
    async with bot.ledger.begin() as tx:
        channel = await tx.work.channel_of(ids)
        work = await tx.work.some(channel, ids) if channel else {}
    if not work:
        raise UserError(GONE)
    return await authorize(bot, request, channel), list(work.values())


def require_owner(request: Click | Submission, work: list[Work]) -> None:
    if any(each.owner != request.person for each in work):
        raise UserError("Only the person whose work this is can do that.")
