"""When open work is likely to be finished."""

from collections.abc import Sequence

from bot.adapters.threads import run_in_thread
from bot.core.records import EXPERIENCE, Record, RecordKind
from bot.core.team import Team
from bot.core.updates import SourceKind
from bot.core.work import Work
from bot.language.reading import is_routine
from bot.queries.viewer import Viewer
from bot.tracking.forecasts import TASKS_CONSIDERED, Forecast, History, OpenTask, PastTask


async def forecast(viewer: Viewer, team: Team, pieces: Sequence[Work]) -> tuple[Forecast | None, int]:
    """When all of these open tasks will be finished, and how many finished tasks there are to go by."""
    async with viewer.ledger(team.channel.id) as tx:
        records = await tx.records.newest(team.channel.id, EXPERIENCE, TASKS_CONSIDERED)
    return await run_in_thread(_forecast, team, records, pieces)


def _forecast(team: Team, records: Sequence[Record], pieces: Sequence[Work]) -> tuple[Forecast | None, int]:
    calendar = team.calendar
    exported = max((each.seen for each in records if each.kind is RecordKind.TICKET), default=team.now)

    def past(record: Record) -> PastTask:
        # Of an unfinished task it is known only that it lasted until it was last heard of.
        end = record.finished or (exported if record.kind is RecordKind.TICKET else record.seen)
        away = team.absences.get(record.person, ())
        days = calendar.age(calendar.day_of(record.opened), calendar.day_of(end), away)
        return PastTask(record.text, record.person, record.opened, days, record.finished is not None)

    # A task that was first named as finished does not tell how long it took.
    telling = (e for e in records if e.kind is RecordKind.TICKET or e.finished != e.opened)
    telling = (e for e in telling if not (e.source and e.source.kind is SourceKind.PULL_REQUEST))
    history = History(
        [past(each) for each in telling if not (is_routine(each.text) or team.has_opted_out(each.person))],
        calendar,
    )
    tasks = [OpenTask(e.text, e.owner, e.first.day, team.absences.get(e.owner, ())) for e in pieces]
    found = history.forecast(tasks, team.today)
    # Whoever has given a date knows more than the history does, and work is seldom done before it.
    promised = max((each.due for each in pieces if each.due), default=team.today)
    return found and Forecast(max(found.likely, promised), max(found.latest, promised)), history.finished
