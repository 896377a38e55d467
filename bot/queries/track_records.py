"""How work like a task has gone for each person."""

from collections.abc import Iterable
from datetime import date

from bot.adapters.ledger.messages import StoredMessage
from bot.core.calendar import DAY
from bot.core.team import Team
from bot.core.work import Work
from bot.queries.talk import said_at
from bot.queries.viewer import Viewer
from bot.tracking.excerpts import days_named
from bot.tracking.track_record import TrackRecord, track_record, with_reason


async def track_records(viewer: Viewer, team: Team, similar: Iterable[Work]) -> dict[str, TrackRecord]:
    """The track record of each owner of this work. What went badly may be shown to the asker alone."""
    viewer.require(team.channel.id)
    theirs: dict[str, list[Work]] = {}
    for work in similar:
        theirs.setdefault(work.owner, []).append(work)
    found = {person: track_record(team, work) for person, work in theirs.items()}
    for person in [person for person, record in found.items() if record.went_badly]:
        found[person] = await _in_full(viewer, team, person, theirs[person])
    return found


async def _in_full(viewer: Viewer, team: Team, person: str, similar: list[Work]) -> TrackRecord:
    """A record that allows for the person's blockers and for late reports, with the reasons that they gave."""
    channel = team.channel.id
    async with viewer.ledger(channel) as tx:
        waits = await tx.work.alive_since(channel, min(work.first.at for work in similar), person)
        endings = await tx.messages.some(channel, (work.ended_in.ts for work in similar if work.ended_in))
        done_on = {
            work.id: _day_done(work.ended_in.day, endings[work.ended_in.ts])
            for work in similar
            if work.ended_in and work.ended_in.ts in endings
        }
        record = track_record(team, similar, waits, done_on)
        named_in = {each.work.id: await tx.messages.naming(channel, each.work) for each in record.went_badly}
    episodes = []
    for each in record.episodes:
        if each.work.id in named_in:
            stamps = {
                *named_in[each.work.id],
                *(event.source.ts for event in each.work.timeline if event.source),
            }
            each = with_reason(each, await said_at(viewer, team, stamps))
        episodes.append(each)
    return TrackRecord(tuple(episodes))


def _day_done(said_on: date, message: StoredMessage) -> date:
    """A standup tells of the day before, and so may a remark."""
    earlier = [day for day in days_named(message.text or "", said_on) if said_on - 5 * DAY < day < said_on]
    is_a_standup = bool(message.update and message.update.reading.full)
    return max(earlier, default=said_on - DAY * is_a_standup)
