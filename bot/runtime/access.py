"""Who may ask the bot for what. Every command, click and form comes through here."""

from bot.core.channels import Channel
from bot.core.errors import UserError
from bot.core.people import Person
from bot.core.team import Team
from bot.core.text import mentioned
from bot.runtime import people
from bot.runtime.bot import Bot
from bot.runtime.membership import ensure_joined
from bot.runtime.requests import Click, Request, Submission

GONE = "That is no longer in my records; its message may have been edited or deleted."


async def authorize(bot: Bot, request: Request, channel_id: str | None = None) -> Team:
    """Check that a person may act in a channel, and return its team. The channel is the request's own unless given."""
    channel = await _channel(bot, request, channel_id or request.channel)
    await require_workspace_member(bot, request.person)
    await people.introduced(bot, channel.id, mentioned(request.text))
    team = await bot.team(channel)
    # Typing in a channel shows membership, but a button can be pressed from a preview or an old message.
    if request.person not in team.members or isinstance(request, Click | Submission):
        members = await bot.slack.members(channel.id)
        if request.person not in members:
            raise UserError("Only members of that channel can do this. Join it first.")
        if members != team.members:
            async with bot.ledger.begin(locking=channel.id) as tx:
                await tx.people.set_members(channel.id, members)
            team = await bot.team(channel)
    return team


async def require_workspace_member(bot: Bot, person_id: str) -> Person:
    """The person, unless they are from another organisation."""
    person = (await people.known(bot, [person_id])).get(person_id)
    if person is None or person.is_outsider:
        raise UserError("I work only for people in my own workspace. Please ask one of them to do this.")
    return person


async def require_admin(bot: Bot, person_id: str, to: str) -> None:
    """Refuse anyone but a workspace admin. Slack is asked each time, since the role may just have been taken away."""
    person = (await people.refreshed(bot, [person_id])).get(person_id)
    if not (person and person.is_admin and person.active) or person.is_outsider:
        raise UserError(f"Only an admin of this workspace can {to}, since it destroys data for everybody.")


async def with_assignee(bot: Bot, team: Team, person_id: str) -> Team:
    """Check that a person can be given work in this team, and return the team with them in it."""
    person = (await people.introduced(bot, team.channel.id, [person_id])).get(person_id)
    if person is None or person.is_bot or person.is_outsider or not person.active:
        raise UserError("Work can go only to an active person in this workspace. Pick someone else.")
    if person.opted_out:
        raise UserError(f"{person.name} has asked me not to keep track of their work. Ask them directly.")
    if person_id not in team.members:
        if person_id not in await bot.slack.members(team.channel.id):
            raise UserError(f"{person.name} is not in this channel. Invite them first, or pick someone else.")
        async with bot.ledger.begin() as tx:
            await tx.people.set_present(team.channel.id, [person_id], True)
    return await bot.team(team.channel)


async def _channel(bot: Bot, request: Request, channel_id: str) -> Channel:
    if channel_id.startswith("D"):
        raise UserError(
            "That belongs to a team's channel. Use it in the channel where you post your updates."
        )
    if channel := await ensure_joined(bot, channel_id, request.person):
        return channel
    raise UserError("I'm not in this channel. Add me with `/invite` and my name, and then try again.")
