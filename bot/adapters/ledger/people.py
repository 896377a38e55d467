"""People, and the channels that they are in."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from sqlalchemy import bindparam, delete, select, update

from bot.adapters.ledger.store import Store, among, among_parameter, dump, insertion
from bot.adapters.ledger.tables import members, people
from bot.core.people import Person

_GET = select(people.c.body).where(people.c.id == bindparam("person"))
_SOME = select(people.c.body).where(among_parameter(people.c.id, "ids"))
_NOTE = insertion(members, ("channel", "person", "present"), "DO NOTHING")
_MEMBERS = (
    select(people.c.body)
    .join(members, members.c.person == people.c.id)
    .where(members.c.channel == bindparam("in_channel"), members.c.present)
)


class People(Store):
    """People's profiles and choices, and their membership of channels."""

    async def get(self, person: str) -> Person | None:
        return await self._one(Person, _GET, person=person)

    async def some(self, ids: Iterable[str]) -> dict[str, Person]:
        found = await self._all(Person, _SOME, ids=wanted) if (wanted := list(ids)) else []
        return {person.id: person for person in found}

    async def save(self, person: Person) -> None:
        await self._upsert(people, [{"id": person.id, "body": dump(person)}])

    async def update_profile(self, profile: Person) -> Person:
        """Takes what Slack says of a person, and keeps what they have told the bot."""
        # Most profiles have not changed, and then no lock is needed.
        if (known := await self.get(profile.id)) and _merged(profile, known) == known:
            return known
        if known := await self._locked(profile.id):
            profile = _merged(profile, known)
        await self.save(profile)
        return profile

    async def amend(self, person: str, edit: Callable[[Person], Person]) -> None:
        """Changes a known person with `edit`, under a lock on their row."""
        if known := await self._locked(person):
            await self.save(edit(known))

    async def erased(self) -> list[Person]:
        """The people who have had their data erased at some time."""
        query = select(people.c.body).where(people.c.body["erased_at"].astext.is_not(None))
        return await self._all(Person, query)

    async def everyone(self) -> list[Person]:
        return await self._all(Person, select(people.c.body))

    async def in_no_channel(self) -> list[Person]:
        return await self._all(
            Person, select(people.c.body).where(people.c.id.not_in(select(members.c.person)))
        )

    async def purge(self, person: Person) -> None:
        """Deletes a person. An opt-out or the time of an erasure stays, under no name, so that it still holds."""
        await self._db.execute(delete(people).where(people.c.id == person.id))
        if person.opted_at or person.erased_at:
            await self.save(_with_privacy_choices(Person(person.id, ""), person))

    async def members(self, channel: str) -> set[str]:
        query = select(members.c.person).where(members.c.channel == channel, members.c.present)
        return set(await self._db.scalars(query))

    async def members_of(self, channel: str) -> list[Person]:
        """The channel's members whose profiles are known."""
        return await self._all(Person, _MEMBERS, in_channel=channel)

    async def present_in(self, person: str) -> list[str]:
        """The channels that the person is a member of."""
        query = select(members.c.channel).where(members.c.person == person, members.c.present)
        return list(await self._db.scalars(query.order_by(members.c.channel)))

    async def active_in(self, channel: str) -> set[str]:
        """The people who have posted an update in the channel, or had work there."""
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
        """Notes that the channel's records name these people, whether or not they are members."""
        if rows := [{"channel": channel, "person": person, "present": False} for person in sorted(ids)]:
            await self._db.execute(_NOTE, rows)

    async def _locked(self, person: str) -> Person | None:
        return await self._one(Person, _GET.with_for_update(), person=person)


def _merged(profile: Person, known: Person) -> Person:
    return replace(_with_privacy_choices(profile, known), preferences=known.preferences)


def _with_privacy_choices(profile: Person, known: Person) -> Person:
    return replace(profile, opted_out=known.opted_out, opted_at=known.opted_at, erased_at=known.erased_at)
