"""All that the ledger holds about one person, which only they, or an admin who erases it, may gather."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.adapters.ledger.personal import Row
from bot.core.channels import Channel
from bot.core.people import Person
from bot.queries.viewer import PersonViewer


@dataclass(frozen=True)
class PersonalData:
    """All the rows that the ledger holds about one person."""

    person: Person
    channels: Sequence[Channel]
    own: Mapping[str, list[Row]]
    """Their rows, by table."""
    others: Mapping[str, list[Row]]
    """Other people's rows that name them, from the channels that they are in now."""


async def personal_data(viewer: PersonViewer) -> PersonalData:
    person = viewer.person
    async with viewer.own_ledger() as tx:
        own = await tx.personal.own_rows(person.id)
        # A mention in a private channel is enough for such a row, which must not give that channel away.
        own["members"] = [r for r in own["members"] if r["channel"] in viewer.channels or r["last_active"]]
        # How many concerns there are, and in which channels, could tell whose they are.
        standing = [row["until"] for row in own["concerns"] if row["until"] > tx.clock()]
        own["concerns"] = [{"until": max(standing), "by": None}] if standing else []
        ids = sorted({row["channel"] for rows in own.values() for row in rows if row.get("channel")})
        channels = [channel for each in ids if (channel := await tx.channels.get(each))]
        return PersonalData(person, channels, own, await tx.personal.others_rows(person.id, viewer.channels))
