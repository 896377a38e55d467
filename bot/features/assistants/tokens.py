"""Making, revoking and checking a person's token."""

import secrets

from bot.core.errors import UserError
from bot.features.assistants import views
from bot.runtime import people
from bot.runtime.access import require_workspace_member
from bot.runtime.bot import Bot
from bot.runtime.requests import Click

PREFIX = "spm_"


async def make(bot: Bot, click: Click) -> None:
    """Show a new token, which takes the place of the old one only once it has been shown."""
    await require_workspace_member(bot, click.person)
    if not bot.mcp_url:
        raise UserError("The MCP server is off. Whoever runs me can turn it on: see docs/assistants.md.")
    token = PREFIX + secrets.token_urlsafe(32)
    await bot.slack.open_form(click.trigger, views.new_token(bot.mcp_url, token))
    async with bot.ledger.begin() as tx:
        await tx.tokens.replace(click.person, token, bot.clock())


async def revoke(bot: Bot, click: Click) -> None:
    await require_workspace_member(bot, click.person)
    async with bot.ledger.begin() as tx:
        await tx.tokens.revoke(click.person)


async def holder_of(bot: Bot, token: str) -> str | None:
    """Whose token it is. Slack is asked each time whether they are still here, since an event can be lost."""
    async with bot.ledger.begin() as tx:
        holder = await tx.tokens.holder(token)
    if holder is None:
        return None
    person = (await people.refreshed(bot, [holder])).get(holder)
    if person and person.active and not person.is_outsider:
        return holder
    async with bot.ledger.begin() as tx:
        await tx.tokens.revoke(holder)
    return None
