"""A channel's present state, gathered from the rest of the ledger."""

from datetime import datetime

from sqlalchemy import bindparam, exists, func, select

from bot.adapters.ledger.absences import Absences
from bot.adapters.ledger.store import Store, dump, load
from bot.adapters.ledger.tables import concerns, members, people, roles, tracker_links
from bot.adapters.ledger.work import WorkItems
from bot.core.channels import Channel
from bot.core.people import Person
from bot.core.roles import Role
from bot.core.team import Team
from bot.core.trackers import Link
from bot.core.work import PersonStatus

_HERE = members.c.channel == bindparam("in_channel")
_ROLES = select(func.jsonb_agg(roles.c.body)).where(
    roles.c.channel == members.c.channel, roles.c.person == members.c.person
)
_STRETCHED = exists().where(
    concerns.c.channel == members.c.channel,
    concerns.c.person == members.c.person,
    concerns.c.until > bindparam("now"),
)
_LINKS = select(func.jsonb_agg(tracker_links.c.body)).where(
    tracker_links.c.channel == bindparam("in_channel")
)
_MEMBERS = (
    select(members, people.c.body, _ROLES.scalar_subquery().label("roles"), _STRETCHED.label("stretched"))
    .add_columns(_LINKS.scalar_subquery().label("links"))
    .join(people, people.c.id == members.c.person)
    .where(_HERE)
)
_CHANGE = members.update().where(_HERE, members.c.person == bindparam("member"))


class Teams(Store):
    """Loads a channel's people, absences and open work as one `Team`."""

    async def get(self, channel: Channel, now: datetime) -> Team:
        rows = (await self._db.execute(_MEMBERS, {"in_channel": channel.id, "now": now})).all()
        known = {row.person: load(Person, row.body) for row in rows}
        opted_out = {person.id for person in known.values() if person.opted_out}
        told = (load(Role, body) for row in rows for body in row.roles or ())
        return Team(
            channel=channel,
            now=now,
            people=known,
            members=frozenset(row.person for row in rows if row.present),
            statuses={row.person: load(PersonStatus, row.standing) for row in rows if row.standing},
            absences=await Absences(self._db).of([row.person for row in rows], now),
            work=tuple(
                w
                for w in await WorkItems(self._db).open(channel.id)
                if w.owner not in opted_out and not w.is_a_guess
            ),
            last_active={row.person: row.last_active for row in rows if row.last_active},
            roles=tuple(
                role
                for role in sorted(told, key=lambda role: (role.source.at, role.id))
                if opted_out.isdisjoint((role.person, role.by))
            ),
            stretched=frozenset(row.person for row in rows if row.stretched),
            links=tuple(
                sorted(
                    (load(Link, body) for row in rows[:1] for body in row.links or ()),
                    key=lambda e: e.project.id,
                )
            ),
        )

    async def set_status(
        self, channel: str, person: str, standing: PersonStatus, last_active: datetime | None
    ) -> None:
        """Stores what the fold found out about a person besides their work."""
        changes = {"standing": dump(standing), "last_active": last_active}
        await self._db.execute(_CHANGE, {"in_channel": channel, "member": person, **changes})
