"""Asking the owner of a task for a new title, once its words have been deleted or erased."""

from bot.adapters.slack.blocks import note
from bot.core.agenda import Chore
from bot.core.team import Team
from bot.core.work import UNTITLED, Work
from bot.features.home import views
from bot.runtime.bot import Bot
from bot.runtime.posting import edit, send_direct


async def ask_for_title(bot: Bot, team: Team, chore: Chore) -> None:
    for work in team.tasks(chore.person):
        if chore.subject in work.item_ids and work.text == UNTITLED:
            await send_direct(
                bot, chore.person, f"title:{work.id}", views.needs_title(bot.formatter(team), work)
            )


async def replace_title_request(bot: Bot, work: Work, outcome: str) -> None:
    """Put `outcome` in the place of the message that asked for this task's title, if there is one."""
    async with bot.ledger.begin() as tx:
        asked = await tx.posts.get(f"title:{work.id}")
    if asked and asked.ts:
        await edit(bot, await bot.slack.direct_channel(work.owner), asked.ts, note(outcome))
