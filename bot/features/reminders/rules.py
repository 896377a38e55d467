"""Who is reminded to fill in the standup form, and when."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import Enum, auto
from typing import Self

from bot.core.calendar import DAY
from bot.core.people import Person
from bot.core.team import Team

SNOOZE = timedelta(hours=1)
LATEST = timedelta(hours=2)
LAST_CALL = timedelta(minutes=30)
"""How long before the end of someone's day a reminder that is set for later comes instead."""
HORIZON_DAYS = 14


@dataclass(frozen=True)
class Reminder:
    """Identifies one of a person's reminders: its day, and how often it has been snoozed."""

    day: date
    """The date where its reader is."""
    snoozes: int = 0

    def __str__(self) -> str:
        return f"{self.day}/{self.snoozes}"

    @classmethod
    def parse(cls, text: str) -> Self:
        day, snoozes = text.split("/")
        return cls(date.fromisoformat(day), int(snoozes))


class Excuse(Enum):
    """Why someone is not asked for an update."""

    OPTED_OUT = auto()
    LEFT = auto()
    OBSERVING = auto()
    POSTED = auto()
    AWAY = auto()
    PAUSED = auto()


def takes_part(team: Team, person: str) -> bool:
    return team.may_message(person) and person not in team.channel.settings.observers


def time_on(team: Team, person: Person, day: date) -> datetime | None:
    """When a person is reminded on a day, or None if the team has no standup then or they do not work."""
    settings, own = team.channel.settings, team.calendar.for_person(person)
    if not (team.calendar.is_working(day) and own.is_working(day)):
        return None
    if settings.remind_on and day.weekday() not in settings.remind_on:
        return None
    start, end = own.shift(person, day)
    wanted = own.moment(day, settings.remind_at) if settings.remind_at is not None else start
    return max(start, min(wanted, end - LAST_CALL))


def schedule(team: Team, since: datetime) -> list[tuple[datetime, str, date]]:
    """The time, person and day of each coming reminder, soonest first. `is_wanted` decides on each when it is due."""
    since = max(since, team.now - LATEST)
    days = [team.today + n * DAY for n in range(-2, HORIZON_DAYS)]
    return sorted(
        (at, person, day)
        for person in team.members
        if takes_part(team, person)
        for day in days
        if (at := time_on(team, team.people[person], day)) and at >= since
    )


def is_wanted(team: Team, person: str, day: date) -> bool:
    return team.channel.settings.collecting and takes_part(team, person) and not excuse(team, person, day)


def excuse(team: Team, person: str, day: date) -> Excuse | None:
    """The reason why a person need not post on a day, if there is one."""
    settings = team.channel.settings
    holds = {
        Excuse.OPTED_OUT: team.has_opted_out(person),
        Excuse.LEFT: team.is_gone(person),
        Excuse.OBSERVING: person in settings.observers,
        Excuse.POSTED: any(posted >= day for posted in team.status(person).update_days),
        Excuse.AWAY: team.absence(person, day) or team.people[person].is_out_of_office(team.now),
        Excuse.PAUSED: settings.paused,
    }
    return next((each for each in Excuse if holds[each]), None)


def current_day(team: Team, person: Person) -> date:
    """The date where a person is, or the one before while their night shift goes on."""
    today = team.now.astimezone(person.zone).date()
    _, end = team.calendar.for_person(person).shift(person, today - DAY)
    return today - DAY if team.now < end else today


def is_in_time(team: Team, person: Person, day: date, due: datetime) -> bool:
    """Whether a reminder that fell due then can still go out, now or when it is due."""
    _, end = team.calendar.for_person(person).shift(person, day)
    return team.now - due <= LATEST and max(team.now, due) < end
