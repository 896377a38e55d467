"""People, and the channels that they are in."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from sqlalchemy import select, update
from sqlalchemy.dialects.postgresql import insert

from bot.adapters.ledger.store import Store, among, dump
from bot.adapters.ledger.tables import members, people
from bot.domain.people import Person


class People(Store):
    async def get(self, person: str) -> Person | None:
        return await self._one(Person, select(people.c.body).where(people.c.id == person))

    async def some(self, ids: Iterable[str]) -> dict[str, Person]:
        found = await self._all(Person, select(people.c.body).where(among(people.c.id, ids)))
        return {person.id: person for person in found}

    async def save(self, person: Person) -> None:
        await self._upsert(people, [{"id": person.id, "body": dump(person)}])

    async def update_profile(self, profile: Person) -> Person:
        """Takes what Slack says of a person, and keeps what they have told the bot."""
        known = await self._one(
            Person, select(people.c.body).where(people.c.id == profile.id).with_for_update()
        )
        if known:
            profile = replace(
                profile, preferences=known.preferences, opted_out=known.opted_out, erased_at=known.erased_at
            )
        if profile != known:
            await self.save(profile)
        return profile

    async def members(self, channel: str) -> set[str]:
        query = select(members.c.person).where(members.c.channel == channel, members.c.present)
        return set(await self._db.scalars(query))

    async def active_in(self, channel: str) -> set[str]:
        query = select(members.c.person).where(
            members.c.channel == channel, members.c.last_active.is_not(None)
        )
        return set(await self._db.scalars(query))

    async def set_present(self, channel: str, ids: Iterable[str], present: bool) -> None:
        rows = [{"channel": channel, "person": person, "present": present} for person in sorted(ids)]
        await self._upsert(members, rows)

    async def set_members(self, channel: str, ids: Collection[str]) -> None:
        gone = update(members).where(members.c.channel == channel, ~among(members.c.person, ids))
        await self._db.execute(gone.where(members.c.present).values(present=False))
        await self.set_present(channel, set(ids) - await self.members(channel), True)

    async def note(self, channel: str, ids: Iterable[str]) -> None:
        """The channel's records name these people, members or not."""
        if rows := [{"channel": channel, "person": person, "present": False} for person in sorted(ids)]:
            await self._db.execute(insert(members).on_conflict_do_nothing(), rows)
