"""The briefings for planning a sprint and for its retro. They speak of the team's work, and of nobody's pace."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import time
from statistics import median_low

from bot.adapters.slack.formatter import count, period_words
from bot.core.calendar import DAY, WEEK
from bot.core.team import Team
from bot.core.updates import Period
from bot.core.work import NOBODY, State, Work
from bot.features.assign import shortlist
from bot.features.briefings.models import Briefing, Line, Section, Wanted
from bot.queries.milestones import milestone_events
from bot.queries.talk import said_in
from bot.queries.viewer import Viewer
from bot.queries.work import work_since
from bot.tracking.facts import Fact, Status, work_fact
from bot.tracking.milestones.sprints import (
    SPRINTS_COMPARED,
    Sprint,
    days_waited,
    finished_each_sprint,
    recurring,
    sprint_on,
    sprint_work,
)
from bot.tracking.open_items import promises

# Each costs a recall.
OWNERS_SUGGESTED = 5
# A retro may be held a few days into the next sprint.
RETRO_WITHIN = 3 * DAY
NO_SPRINT = "No sprint is set, so I took two weeks"


async def planning(viewer: Viewer, team: Team, wanted: Wanted) -> Briefing:
    running = sprint_on(await milestone_events(viewer, team), team.today)
    week = team.calendar.week_of(team.today)
    current = running or Sprint(Period(week.first - WEEK, week.last))
    # On a sprint's first morning, or before the first one, it is that sprint which is being planned.
    has_begun = not running or team.today > current.days.first
    ahead = current.shifted(has_begun)
    work = await _history(viewer, team, current)
    so_far = Period(min(current.days.first, current.shifted(has_begun - 1).first), team.today)
    carried = [each for each in sprint_work(team, work, so_far).open if each.owner != NOBODY]
    return Briefing(
        f"Planning the sprint {period_words(ahead, team.today)}" + f" ({NO_SPRINT})" * (not running),
        [
            Section(
                "Usually finished",
                _usually(finished_each_sprint(team, work, current)),
                "I have not seen a whole sprint yet.",
            ),
            Section(
                "Days available", _days_available(team, ahead), "Nobody has posted an update lately.", least=4
            ),
            Section(
                f"Carries over: {len(carried)} open",
                [Line(work_fact(each)) for each in carried],
                "Nothing.",
                least=4,
            ),
            Section("Action items with no owner", await _ownerless(viewer, team), "None.", least=3),
        ],
    )


async def retro(viewer: Viewer, team: Team, wanted: Wanted) -> Briefing:
    events = await milestone_events(viewer, team)
    running, just_over = sprint_on(events, team.today), None
    if not running or (team.today - running.days.first).days < running.length / 2:
        just_over = sprint_on(events, (running.days.first if running else team.today - RETRO_WITHIN) - DAY)
    known = just_over if just_over and just_over.days.first < team.today else running
    known = known if known and known.days.first <= team.today else None
    sprint = known or Sprint(Period(team.today - 2 * WEEK + DAY, team.today))
    work = await _history(viewer, team, sprint)
    found, goal = sprint_work(team, work, sprint.days), sprint.goal
    waited = [
        Line(work_fact(e), f"{count(days_waited(team, e), 'working day')}:", brief=True) for e in found.waits
    ]
    again = [Line(work_fact(e[-1]), f"{len(e)} times:", brief=True) for e in recurring(work, sprint.days)]
    unplanned = [Line(work_fact(e), "Done:" if e in found.done else "Open:", brief=True) for e in found.added]
    aim = (
        [Fact(goal.id, goal.by, Status.SET_GOAL, goal.said.name, goal.source.at, goal.source)] if goal else []
    )
    return Briefing(
        f"Retro {period_words(sprint.days, team.today)}: {len(found.done)} finished, {len(found.open)} carried over. "
        f"{len(found.added)} of all these unplanned" + f" ({NO_SPRINT})" * (not known),
        [
            Section("Goal", [Line(each, brief=True) for each in aim]),
            Section(
                "Finished as planned",
                _lines(e for e in found.done if e not in found.added),
                "Nothing.",
                least=3,
            ),
            Section(
                "Planned, and carried over", _lines(e for e in found.open if e not in found.added), least=2
            ),
            Section("Unplanned", unplanned, "Nothing.", least=3),
            Section("Longest waits", waited, "None of a day or more.", least=2),
            Section("Keeps coming back", again),
            Section(
                "The last retro's action items",
                await _last_retro(viewer, team, work, sprint),
                "I heard none.",
                least=3,
            ),
        ],
    )


async def _history(viewer: Viewer, team: Team, sprint: Sprint) -> list[Work]:
    return await work_since(
        viewer, team, team.calendar.moment(sprint.shifted(-SPRINTS_COMPARED).first, time())
    )


def _lines(work: Iterable[Work]) -> list[Line]:
    return [Line(work_fact(each), brief=True) for each in work]


def _usually(counts: Sequence[int]) -> list[Line]:
    if len(counts) < 2:
        return [
            Line(before=f"{count(each, 'task')} in the one whole sprint that I have seen") for each in counts
        ]
    spread = f"from {min(counts)} to {max(counts)} over the last {len(counts)}"
    return [Line(before=f"About {count(median_low(counts), 'task')} in a sprint, {spread}")]


def _days_available(team: Team, days: Period) -> list[Line]:
    """People with the same number of working days share a line."""
    having: dict[int, list[str]] = {}
    for person in sorted(team.candidates, key=team.name):
        calendar = team.calendar.for_person(team.people[person])
        number = calendar.age(days.first - DAY, days.last, team.absences.get(person, ()))
        having.setdefault(number, []).append(f"<@{person}>")
    return [Line(before=f"{count(number, 'day')}: {', '.join(having[number])}") for number in sorted(having)]


async def _ownerless(viewer: Viewer, team: Team) -> list[Line]:
    lines = []
    for number, work in enumerate(each for each in promises(team) if each.owner == NOBODY):
        owner = (
            (await shortlist(viewer, team, work.text, work.due)).advice.owner
            if number < OWNERS_SUGGESTED
            else None
        )
        because = owner.evidence[0] if owner else None
        lines.append(Line(work_fact(work), brief=True, suggested=because))
    return lines


async def _last_retro(viewer: Viewer, team: Team, work: Sequence[Work], sprint: Sprint) -> list[Line]:
    """The action items that were given in the last talk of a retro before this sprint, done or not."""
    days = Period(sprint.shifted(-1).first + RETRO_WITHIN + DAY, sprint.days.first + RETRO_WITHIN)
    threads = {f.thread for f in await said_in(viewer, team, days) if "retro" in f.text.lower()}
    given = (
        e
        for e in work
        if (e.action or e.assigned) and e.state is not State.HANDED_OVER and e.first.day in days
    )
    states = {State.OPEN: "Still open:", State.FINISHED: "Done:", State.DROPPED: "Dropped:"}
    return [
        Line(replace(work_fact(each), due=None), states[each.state], brief=True)
        for each in given
        if (each.first.thread or each.first.ts) in threads or "retro" in each.text.lower()
    ]
