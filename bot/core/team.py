"""A snapshot of one channel, for the rules about risks and owners."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from bot.core.calendar import DAY, Calendar
from bot.core.channels import Channel
from bot.core.people import Person
from bot.core.roles import Role
from bot.core.trackers import TRACKER, Link
from bot.core.updates import Period
from bot.core.work import PersonStatus, Work, WorkKind

CANDIDATE_DAYS = 90


@dataclass(frozen=True)
class Team:
    """A channel's people, absences and open work at one moment."""

    channel: Channel
    now: datetime
    people: Mapping[str, Person]
    """Its members, and everyone else whom its records name."""
    members: frozenset[str]
    statuses: Mapping[str, PersonStatus]
    absences: Mapping[str, tuple[Period, ...]]
    work: tuple[Work, ...]
    """All open work, except unsure blockers and the work of people who have opted out."""
    last_active: Mapping[str, datetime]
    """When each person last posted an update or was given work."""
    roles: tuple[Role, ...] = ()
    """The roles that the bot has been told of, oldest first. Job titles are with the people."""
    stretched: frozenset[str] = frozenset()
    """The people about whose workload a concern stands. That may be acted on, but never shown."""
    links: tuple[Link, ...] = ()

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar.of(self.channel.settings)

    @cached_property
    def today(self) -> date:
        return self.calendar.day_of(self.now)

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The people who could be given a task, whether or not they are free today."""
        active = {person for person, at in self.last_active.items() if self.now - at <= CANDIDATE_DAYS * DAY}
        return tuple(
            person
            for person in sorted(active | {role.person for role in self.roles})
            if not (self.is_gone(person) or self.people[person].is_bot or self.people[person].opted_out)
        )

    def age(self, since: datetime) -> int:
        """The working days since then. What was said on Monday is one day old on Tuesday."""
        return self.calendar.age(self.calendar.day_of(since), self.today)

    def name(self, person: str) -> str:
        unknown = "The tracker" if person == TRACKER else "someone"
        return self.people[person].name if person in self.people else unknown

    def is_gone(self, person: str) -> bool:
        """Whether the person has left the channel or been deactivated."""
        return person not in self.members or person not in self.people or not self.people[person].active

    def has_opted_out(self, person: str) -> bool:
        return person in self.people and self.people[person].opted_out

    def may_message(self, person: str) -> bool:
        """Whether the bot may write to them unasked."""
        if self.is_gone(person):
            return False
        member = self.people[person]
        return not (member.is_bot or member.is_outsider or member.opted_out)

    def status(self, person: str) -> PersonStatus:
        """What the person's updates say about them."""
        return self.statuses.get(person, PersonStatus())

    def absence(self, person: str, day: date | None = None) -> Period | None:
        """The absence that covers `day`, which is today unless given."""
        return next((away for away in self.absences.get(person, ()) if (day or self.today) in away), None)

    def back_on(self, person: str, absence: Period) -> date:
        """The first working day after the absence on which they are not away."""
        days = self.calendar.working_days(absence.last + DAY)
        return next(day for day in days if not self.absence(person, day))

    def tasks(self, person: str) -> list[Work]:
        return [work for work in self.work if work.owner == person and work.kind is WorkKind.TASK]

    def blockers(self, person: str) -> list[Work]:
        return [work for work in self.work if work.owner == person and work.kind is WorkKind.BLOCKER]
