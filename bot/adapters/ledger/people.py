"""People, and the channels that they are in."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from sqlalchemy import delete, select, update
from sqlalchemy.dialects.postgresql import insert

from bot.adapters.ledger.store import Store, among, dump
from bot.adapters.ledger.tables import members, people
from bot.core.people import Person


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
        known = await self._locked(profile.id)
        if known:
            profile = replace(_with_wishes(profile, known), preferences=known.preferences)
        if profile != known:
            await self.save(profile)
        return profile

    async def amend(self, person: str, edit: Callable[[Person], Person]) -> None:
        if known := await self._locked(person):
            await self.save(edit(known))

    async def erased(self) -> list[Person]:
        """Those who have had their data erased at some time."""
        query = select(people.c.body).where(people.c.body["erased_at"].astext.is_not(None))
        return await self._all(Person, query)

    async def in_no_channel(self) -> list[Person]:
        return await self._all(
            Person, select(people.c.body).where(people.c.id.not_in(select(members.c.person)))
        )

    async def purge(self, person: Person) -> None:
        """Of someone who has opted out or erased, that much stays, under no name, so that it goes on holding."""
        await self._db.execute(delete(people).where(people.c.id == person.id))
        if person.opted_at or person.erased_at:
            await self.save(_with_wishes(Person(person.id, ""), person))

    async def members(self, channel: str) -> set[str]:
        query = select(members.c.person).where(members.c.channel == channel, members.c.present)
        return set(await self._db.scalars(query))

    async def present_in(self, person: str) -> list[str]:
        query = select(members.c.channel).where(members.c.person == person, members.c.present)
        return list(await self._db.scalars(query.order_by(members.c.channel)))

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

    async def _locked(self, person: str) -> Person | None:
        return await self._one(Person, select(people.c.body).where(people.c.id == person).with_for_update())


def _with_wishes(profile: Person, known: Person) -> Person:
    return replace(profile, opted_out=known.opted_out, opted_at=known.opted_at, erased_at=known.erased_at)
