"""The reply to a message that tells the bot something, and asks nothing."""

from bot.adapters.slack.blocks import context, message, note, section
from bot.adapters.slack.formatter import Formatter
from bot.core.origins import Origin
from bot.core.posts import Message
from bot.core.team import Team
from bot.core.updates import Kind
from bot.features.readings import described
from bot.language.asking import Intent
from bot.queries.messages import stored_message
from bot.queries.viewer import channel_viewer
from bot.runtime.bot import Bot
from bot.runtime.posting import post, reply
from bot.runtime.requests import Request


async def say_what_was_noted(bot: Bot, team: Team, request: Request, key: str, kind: Intent) -> None:
    """Reply in the thread with what was kept of a mention, which has been read by now."""
    if kind is Intent.CONCERN:
        await reply(bot, request, _not_kept(bot.formatter(team)))
        return
    stored = await stored_message(channel_viewer(bot, team.channel), team, request.ts or "")
    fmt = bot.formatter(team)
    items = [e for e in (stored.items if stored else ()) if not e.unsure and e.kind is not Kind.OVERLOADED]
    lines = [described(fmt, item) for item in items]
    if stored and stored.remembered:
        lines.insert(0, f"“{fmt.words(stored.remembered, 400)}”")
    tags = fmt.tag(Origin.MESSAGE, request.ts) + fmt.tag(Origin.AUTHOR, request.person)
    noted = message(
        section(":memo: Noted:", *(tags + line for line in lines)),
        context(f"To make it a standing decision or rule, use `{bot.commands.decide}`."),
    )
    nothing = note(
        f"I kept nothing, since that may be personal or not about work. `{bot.commands.decide}` would keep it."
    )
    await post(bot, team.channel.id, key, noted if lines else nothing, request.thread or request.ts)


def told_in_private(bot: Bot) -> Message:
    return note(
        "That reads as news and not a question, and I keep nothing that is said to me in private. Say it in "
        f"the channel, or use `{bot.commands.decide}` or `{bot.commands.pm} away`. If you meant to ask, end with “?”."
    )


def _not_kept(fmt: Formatter) -> Message:
    return note(
        "I have not kept that, since I never repeat what one person tells me about another. "
        f"`{fmt.commands.pm} workload` shows who is on what."
    )
