"""A small invented team as a value, for tests that need no server."""

from datetime import UTC, date, datetime

from bot.adapters.slack.formatter import Formatter
from bot.core.channels import Channel
from bot.core.commands import Commands
from bot.core.people import Person
from bot.core.team import Team
from bot.core.updates import Period, Source
from bot.tracking.facts import Fact, Status

NOW = datetime(2027, 3, 10, 11, tzinfo=UTC)  # a Wednesday
SOURCE = Source("1803895200.000100", datetime(2027, 3, 1, 10, tzinfo=UTC), date(2027, 3, 1))
PEOPLE = {
    "U1": Person("U1", "Tom"),
    "U2": Person("U2", "Mei", aliases=("Mei Tanaka",)),
    "U3": Person("U3", "Will"),
    "U4": Person("U4", "Sam Okoro"),
    "U5": Person("U5", "Sam Lindqvist"),
}
TEAM = Team(
    channel=Channel("C1", "standup", "bank", NOW),
    now=NOW,
    people=PEOPLE,
    members=frozenset(PEOPLE),
    statuses={},
    absences={"U2": (Period(date(2027, 3, 2), date(2027, 3, 5)),)},
    work=(),
    last_active=dict.fromkeys(PEOPLE, NOW),
)
FORMATTER = Formatter(TEAM, "https://shop.example/", Commands())


def fact(person, text, status=Status.FINISHED):
    return Fact(text, person, status, text, SOURCE.at, SOURCE)
