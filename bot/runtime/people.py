"""Keeping up with who people are, and which channels they are in."""

from collections.abc import Iterable

from bot.core.channels import Channel
from bot.core.people import Person
from bot.runtime.area_records import follow_areas
from bot.runtime.bot import Bot
from bot.runtime.replanning import replan_channel, replan_person

# In a larger channel, people are looked up only as they take part.
MEMBERS_LOOKED_UP = 100


async def known(bot: Bot, ids: Iterable[str]) -> dict[str, Person]:
    """These people, fetched from Slack if they are new. An id that Slack does not know is left out."""
    wanted = set(ids)
    async with bot.ledger.begin() as tx:
        # The row of someone who was purged has no profile.
        people = {id: person for id, person in (await tx.people.some(wanted)).items() if person.name}
    return people | await refreshed(bot, wanted - people.keys())


async def refreshed(bot: Bot, ids: Iterable[str]) -> dict[str, Person]:
    """Fetches these people from Slack and stores their profiles."""
    people = {}
    for person in sorted(ids):
        if profile := await bot.slack.person(person, bot.identity.team):
            async with bot.ledger.begin() as tx:
                people[person] = await tx.people.update_profile(profile)
    return people


async def introduced(bot: Bot, channel: str, ids: Iterable[str]) -> dict[str, Person]:
    """Like `known`, for people whom the channel's records are about to name."""
    if not (wanted := set(ids)):
        return {}
    people = await known(bot, wanted)
    async with bot.ledger.autocommit() as tx:
        await tx.people.note(channel, people)
    return people


async def refresh_members(bot: Bot, channel: Channel) -> None:
    """Checks against Slack who has left or been deactivated, since events can be lost."""
    members = await bot.slack.members(channel.id)
    async with bot.ledger.begin(locking=channel.id) as tx:
        await tx.people.set_members(channel.id, members)
        active = await tx.people.active_in(channel.id)
    await refreshed(bot, active & members)
    if len(members) <= MEMBERS_LOOKED_UP:
        await known(bot, members)
    async with bot.ledger.begin(locking=channel.id) as tx:
        await follow_areas(tx, channel.id)
        await tx.concerns.remove_lapsed(channel.id, bot.clock())
        await replan_channel(tx, channel.id)


async def profile_changed(bot: Bot, person: str) -> None:
    """Fetches a changed profile from Slack. The event's copy is not used, since events come in any order."""
    async with bot.ledger.begin() as tx:
        met = await tx.people.get(person)
    if met and met.name:
        changed = (await refreshed(bot, [person])).get(person, met)
        async with bot.ledger.begin() as tx:
            await replan_person(tx, person)
            channels = await tx.people.present_in(person) if changed.title or met.title else []
        for channel in channels:
            async with bot.ledger.begin(locking=channel) as tx:
                await follow_areas(tx, channel)
