"""Builds a channel from readings that are spelled out, so that these tests do not depend on the reader."""

from collections import defaultdict
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from bot.core.channels import Channel, ChannelSettings
from bot.core.people import Person
from bot.core.team import Team
from bot.core.updates import Item, Kind, Period, Reading, Source, Update
from bot.core.work import Assignment, Mark
from bot.features.digest.rules import compose
from bot.language.identity import identify
from bot.tracking.fold import follow
from bot.tracking.risks import risks

MONDAY = date(2026, 6, 1)


def day(number):
    """Day 0 is a Monday."""
    return MONDAY + timedelta(days=number)


def at(number, hour=10):
    return datetime.combine(day(number), time(hour), UTC)


def done(text, **flags):
    return Item(Kind.DONE, text, **flags)


def doing(text, **flags):
    return Item(Kind.DOING, text, **flags)


def blocked(text, **flags):
    return Item(Kind.BLOCKER, text, **flags)


def unblocked(text):
    return Item(Kind.UNBLOCKED, text)


SWAMPED = Item(Kind.OVERLOADED, "too much on")


class Diary:
    def __init__(self, **settings):
        self.settings = ChannelSettings(**settings)
        self.updates = defaultdict(list)
        self.assignments = defaultdict(list)
        self.marks = defaultdict(list)
        self.absences = defaultdict(tuple)
        self.links = {}
        self.gone = set()
        self.told = {}

    def post(self, number, *items, by="Ines", hour=10, thread=None, full=True, **flags):
        source = Source(f"{at(number, hour).timestamp():.6f}", at(number, hour), day(number), thread)
        update = Update(source, identify(Reading(items, full=full, **flags), f"{by}/{source.ts}", None))
        self.updates[by].append(update)
        return update

    def remark(self, number, *items, hour=14, **options):
        return self.post(number, *items, hour=hour, full=False, **options)

    def assign(self, number, text, to="Ines", due=None):
        source = Source(f"{at(number, 11).timestamp():.6f}", at(number, 11), day(number))
        self.assignments[to].append(Assignment(f"{number}/{text}", text, source, due))
        return self.assignments[to][-1]

    def click(self, number, kind, work=None, by="Ines", hour=9, text=None):
        self.marks[by].append(Mark(kind, at(number, hour), day(number), work.item_ids if work else (), text))

    def away(self, first, last, person="Ines"):
        self.absences[person] += (Period(day(first), day(last)),)

    def follow(self, person="Ines"):
        return follow(person, self.updates[person], self.assignments[person], self.marks[person], self.links)

    def work(self, person="Ines"):
        return self.follow(person)[0]

    def open(self, person="Ines"):
        return [work.text for work in self.work(person) if work.is_open]

    def team(self, number):
        """The channel at digest time on that day, knowing all that has been written in the diary."""
        followed = {person: self.follow(person) for person in sorted({*self.updates, *self.assignments})}
        people = {person: Person(person, person) for person in followed}
        people |= {person: replace(people[person], active=False) for person in self.gone}
        return Team(
            channel=Channel("C1", "crew", "bank", at(0), self.settings),
            now=at(number, 9),
            people=people,
            members=frozenset(people),
            statuses={person: standing for person, (_, standing) in followed.items()},
            absences=dict(self.absences),
            work=tuple(work for works, _ in followed.values() for work in works if work.is_open),
            last_active={person: own.latest.at for person, (_, own) in followed.items() if own.latest},
        )

    def risks(self, number):
        return [(risk.kind, risk.work.owner, risk.days) for risk in risks(self.team(number))]

    def digest(self, number, updated=False):
        digest = compose(self.team(number), self.told, updated)
        if digest.worth_posting:
            self.told |= {told.work_id: told for told in digest.told}
        return digest
