"""The doctor's checks of the trackers and the calendars of leave."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import httpx

from bot.adapters.slack.formatter import count, listed
from bot.adapters.trackers.base import TrackerUnavailable
from bot.core.clock import wall_clock
from bot.core.errors import UserError
from bot.core.people import Person
from bot.core.trackers import Fault
from bot.core.updates import Period
from bot.features.leave.rules import name_in
from bot.features.leave.service import AHEAD, matched
from standup_pm.doctor.report import Outcome, Report
from standup_pm.offering import offered_by
from standup_pm.settings import Settings

NAMES_SHOWN = 20
_FIXES = {
    Fault.DOWN: "Check its address and the network.",
    Fault.RATE_LIMITED: "Wait, or raise STANDUP_PM_POLL_MINUTES.",
    Fault.REFUSED: "It may have expired. Set a new one, with the right to read.",
    Fault.NOT_FOUND: "Check the name, and that the token may read it.",
    Fault.UNREADABLE: "Check its address.",
}


async def examine(report: Report, settings: Settings, people: Sequence[Person]) -> None:
    """Tries each project that may be linked, and each feed. `people` are those whom the bot knows."""
    async with httpx.AsyncClient() as client:
        offered, today = offered_by(settings, client, wall_clock), wall_clock().date()
        for project in offered.projects:
            with report.checking(str(project)) as found, _advising():
                await offered.client(project).check(project.key)
                found("It can be read.")
        for number, feed in enumerate(offered.feeds, 1):
            with report.checking(f"Leave feed {number}") as found, _advising():
                entries = matched(await feed.read(Period(today, today + AHEAD)), people)
                nobody = sorted({name_in(each.words) for each, who in entries if not who})[:NAMES_SHOWN]
                several = sorted({name_in(each.words) for each, who in entries if len(who) > 1})[:NAMES_SHOWN]
                detail = f"{count(len(entries), 'absence')} ahead."
                detail += f" Nobody whom the bot knows is called {listed(nobody, 'or')}." * bool(nobody)
                detail += f" More than one person could be {listed(several, 'or')}." * bool(several)
                fix = " Those are left out. Have the feed give each person's full name as Slack has it."
                found(
                    detail + fix * bool(nobody or several),
                    Outcome.WARNING if nobody or several else Outcome.OK,
                )


@contextmanager
def _advising() -> Iterator[None]:
    try:
        yield
    except TrackerUnavailable as error:
        raise UserError(f"It cannot be read: {error.fault}. {_FIXES.get(error.fault, '')}") from None
