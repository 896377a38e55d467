"""The reply to a message that tells the bot something, and asks nothing."""

from bot.adapters.slack.blocks import actions, context, message, note, section
from bot.adapters.slack.formatter import Formatter
from bot.core.origins import Origin
from bot.core.posts import Message
from bot.core.team import Team
from bot.core.updates import Kind
from bot.features import decisions, roles
from bot.features.readings import described
from bot.language.asking import Intent
from bot.language.concerns import asks_to_spare
from bot.language.people import with_bare_names
from bot.language.roles import kind_of_news
from bot.queries.decisions import decisions_by_id
from bot.queries.messages import stored_message
from bot.queries.teams import teams_of
from bot.queries.viewer import channel_viewer, person_viewer
from bot.runtime.bot import Bot
from bot.runtime.posting import post, reply
from bot.runtime.requests import Request
from bot.runtime.told import rule_id


async def replied_in_channel(bot: Bot, team: Team, request: Request, key: str) -> bool:
    """If a mention tells the bot something, say what was kept of it. It has been read by now."""
    if await roles.drop_if_told(bot, request, [team], request.text):
        return True
    kind = kind_of_news(with_bare_names(request.text, team.people.values())[0], request.person, team.today)
    if kind is Intent.CONCERN:
        await roles.heed(bot, request, [team], request.text)
    elif kind:
        noted = await _roles_and_rules(bot, team, request) or await _news(bot, team, request, kind)
        await post(bot, team.channel.id, key, noted, request.thread or request.ts)
    return kind is not None


async def replied_in_private(bot: Bot, request: Request) -> bool:
    """If a direct message or `/pm ask` tells the bot something, heed a concern, and keep nothing else."""
    if "?" in request.text and not asks_to_spare(request.text):
        return False
    teams = await teams_of(await person_viewer(bot, request.person))
    teams = [team for team in teams if request.is_direct or team.channel.id == request.channel]
    if await roles.drop_if_told(bot, request, teams, request.text):
        return True
    named, _ = with_bare_names(request.text, (each for team in teams for each in team.people.values()))
    kind = kind_of_news(named, request.person, bot.clock().date())
    if kind is Intent.CONCERN:
        await roles.heed(bot, request, teams, request.text)
    elif kind and request.ts:
        await reply(bot, request, _not_kept_in_private(bot))
    return kind is Intent.CONCERN or bool(kind and request.ts)


async def _roles_and_rules(bot: Bot, team: Team, request: Request) -> Message | None:
    fmt, id = bot.formatter(team), rule_id(team.channel.id, request.ts or "")
    lines, buttons = roles.noted(fmt, [role for role in team.roles if role.source.ts == request.ts])
    if decision := (await decisions_by_id(channel_viewer(bot, team.channel), team, [id])).get(id):
        rules, corrections = decisions.understood(fmt, decision)
        lines, buttons = rules or lines, corrections or buttons
    tags = _tags(fmt, request)
    return (
        message(section(":memo: Noted:", *(tags + line for line in lines)), actions(*buttons))
        if lines
        else None
    )


async def _news(bot: Bot, team: Team, request: Request, kind: Intent) -> Message:
    stored = await stored_message(channel_viewer(bot, team.channel), team, request.ts or "")
    fmt, decide = bot.formatter(team), bot.commands.decide
    items = [e for e in (stored.items if stored else ()) if not e.unsure and e.kind is not Kind.OVERLOADED]
    lines = [described(fmt, item) for item in items]
    if stored and stored.remembered:
        lines.insert(0, f"“{fmt.words(stored.remembered, 400)}”")
    if not lines:
        return note(
            f"I kept nothing, since that may be personal or not about work. `{decide}` would keep it."
        )
    no_role = "I took no new role or rule from it. Roles can be set in my Home tab. " * (kind is Intent.ROLE)
    return message(
        section(":memo: Noted:", *(_tags(fmt, request) + line for line in lines)),
        context(f"{no_role}To make it a standing decision or rule, use `{decide}`."),
    )


def _tags(fmt: Formatter, request: Request) -> str:
    return fmt.tag(Origin.MESSAGE, request.ts) + fmt.tag(Origin.AUTHOR, request.person)


def _not_kept_in_private(bot: Bot) -> Message:
    return note(
        "That reads as news and not a question, and I keep nothing that is said to me in private. Say it in "
        f"the channel, or use `{bot.commands.decide}` or `{bot.commands.pm} away`. If you meant to ask, end with “?”."
    )
