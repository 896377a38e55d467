"""The parts of a team's open work that questions and briefings ask for."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from bot.core.team import Team
from bot.core.updates import Period
from bot.core.work import NOBODY, State, Work, WorkKind
from bot.language.reading import Surroundings, names_of
from bot.language.wording import wording
from bot.tracking.facts import Fact, work_fact
from bot.tracking.load import reported_load
from bot.tracking.risks import RELEASE_DAYS, STALE_DAYS, Risk, RiskKind, quiet_blockers, risks


def waits(team: Team, quiet_too: bool = False) -> list[Work]:
    """The open blockers, those that hold up a release first and then the oldest.

    One that has not been mentioned lately may be over, so it is left out unless `quiet_too`.
    """
    # One that was said once, and names nobody whom it waits for, was likely a passing remark.
    passing = (
        w for w in quiet_blockers(team) if not (quiet_too and (w.updates > 1 or w.waiting_on or w.party))
    )
    quiet = {work.id for work in passing}
    found = [
        work
        for work in team.work
        if work.kind is WorkKind.BLOCKER and not (work.not_a_risk or work.unsure or work.id in quiet)
        if not team.is_gone(work.owner)
        if work.holds_release
        or team.age(work.heard) <= (1 if work.routine else STALE_DAYS)
        or (work.is_the_trackers_word and team.age(work.heard) < RELEASE_DAYS)
    ]
    return sorted(found, key=lambda work: (not work.holds_release, work.first.at))


def at_risk(team: Team) -> list[tuple[Work, Fact]]:
    """The waits and then the digest's other risks, each with a fact that says what is wrong."""
    found = [(work, work_fact(work)) for work in waits(team)]
    for risk in risks(team):
        if risk.kind is not RiskKind.BLOCKER and all(risk.work is not work for work, _ in found):
            found.append((risk.work, replace(work_fact(risk.work), risk=_what_is_wrong(team, risk))))
    return found


def is_waiting_on(team: Team, work: Work, person: str) -> bool:
    return person != work.owner and (person == work.waiting_on or person in people_named(team, work.text))


def people_named(team: Team, text: str) -> set[str]:
    """The members whom the text mentions, or calls by a name that is theirs alone."""
    around = Surroundings(names_of(team.people[each] for each in team.members if each in team.people))
    return set(filter(None, map(around.person, re.findall(r"<@\w+>|[^\W\d_]+", text))))


def promises(team: Team) -> list[Work]:
    """The open tasks that were given to someone or have a date, soonest first."""
    found = (
        work
        for work in team.work
        if work.kind is WorkKind.TASK and not work.unsure
        # An action item of one word and no date, such as "have a look", was over within the hour.
        if work.due or (len(wording(work.text).subject) > 1 if work.action else work.assigned)
    )
    return sorted(found, key=lambda work: (work.due or date.max, work.first.at))


def current_tasks(team: Team, person: str) -> list[Work]:
    """What the person has lately said that they are on, or was given, newest first."""
    load = reported_load(team, person)
    lately = (w for w in team.tasks(person) if not (w.tentative or w.routine) and team.age(w.heard) <= 3)
    tasks = {work.id: work for work in (*load, *lately) if not work.unsure}
    return sorted(tasks.values(), key=lambda work: (work.heard, work.updates), reverse=True)


def finished(team: Team, work: Iterable[Work], period: Period) -> list[Work]:
    """The tasks that were reported as finished on those days, those that took longest first."""
    found = (
        each
        for each in work
        if each.kind is WorkKind.TASK and each.state is State.FINISHED and not each.routine
        if each.ended and team.calendar.day_of(each.ended) in period
        if not wording(each.text).names_nothing
    )
    return sorted(
        found,
        key=lambda each: (min(each.updates, 4), len(wording(each.text).subject) > 1, each.ended),
        reverse=True,
    )


def _what_is_wrong(team: Team, risk: Risk) -> str:
    work = risk.work
    if risk.kind is RiskKind.STALLED:
        return f"open for {risk.days} working days"
    if risk.kind is RiskKind.SLIPPING:
        return "overdue" if work.due and work.due < team.today else "date moved"
    return (
        ""
        if work.owner == NOBODY
        else "owner has left"
        if team.is_gone(work.owner)
        else "owner away when due"
    )
