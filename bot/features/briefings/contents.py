"""The fixed look-ups that make up each briefing."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace

from bot.adapters.slack.formatter import date_words, day_words
from bot.core.calendar import DAY
from bot.core.team import Team
from bot.core.updates import Period
from bot.core.work import NOBODY, Work
from bot.features.briefings import sprints
from bot.features.briefings.models import Briefing, Line, Section, Wanted
from bot.features.milestones import in_a_sentence, threat_fact
from bot.language.asking import Intent
from bot.queries.decisions import standing_decisions
from bot.queries.milestones import all_milestones, live_outlooks
from bot.queries.reports import decided_dates, mentioned_dates, shipped, unanswered
from bot.queries.talk import said_at
from bot.queries.viewer import Viewer
from bot.queries.work import areas_of
from bot.tracking.excerpts import adds_to, cut_to
from bot.tracking.facts import Fact, date_facts, decision_fact, record_fact, work_fact
from bot.tracking.milestones.outlook import Outlook
from bot.tracking.open_items import at_risk, current_tasks, is_waiting_on, people_named, promises, waits
from bot.tracking.risks import RiskKind, risks

WORTH_ASKING = 3
AREAS_EACH = 2
SOON = 14 * DAY


async def one_to_one(viewer: Viewer, team: Team, wanted: Wanted) -> Briefing:
    """Only what the person's own Home and the channel show too, and no word on their load or pace."""
    person, reader = wanted.person, wanted.reader
    theirs = [work for work in waits(team, quiet_too=True) if work.owner == person]
    owed = [work for work in theirs if is_waiting_on(team, work, reader)]
    owed += (
        work for work in promises(team) if work.owner == reader and person in people_named(team, work.text)
    )
    promised = [work for work in promises(team) if work.owner == person]
    current = [work for work in current_tasks(team, person) if work not in promised]
    asked_of_reader = [fact for fact in await unanswered(viewer, team, reader) if fact.person == person]
    return Briefing(
        f"1:1 with <@{person}>, since {date_words(wanted.days.first, team.today)}",
        [
            Section(
                "Shipped", _briefly(await shipped(viewer, team, wanted.days, [person])), "Nothing reported."
            ),
            Section("Working on", _briefly(map(work_fact, current)), least=2),
            Section("Waiting for", _briefly(work_fact(work) for work in theirs if work not in owed), least=2),
            Section(
                "Others wait on them for",
                _work(w for w in waits(team) if is_waiting_on(team, w, person)),
                least=2,
            ),
            Section("Promised", _briefly(map(work_fact, promised)), least=3),
            Section("You owe them", _briefly([*map(work_fact, owed), *asked_of_reader]), least=2),
            Section("Worth asking", _worth_asking(team, person, theirs)[:WORTH_ASKING], least=WORTH_ASKING),
        ],
    )


async def update(viewer: Viewer, team: Team, wanted: Wanted) -> Briefing:
    """An update to pass on. What is being done about a risk is the latest word on it."""
    found, dates, live = at_risk(team), await decided_dates(viewer, team), await live_outlooks(viewer, team)
    threatening = {threat.work.id: threat for each in live for threat in each.threats}
    found += (
        (t.work, threat_fact(team, t)) for id, t in threatening.items() if all(id != w.id for w, _ in found)
    )
    found.sort(key=lambda each: each[0].id not in threatening)
    ahead = [_milestone(team, each) for each in live]
    said_in = {event.source for each in live for event in each.milestone.events}
    their_days = {each.milestone.day for each in live}
    others = [(day, fact) for day, fact in dates if fact.source not in said_in and day not in their_days]
    ahead += (Line(fact, f"{day_words(day, team.today)}:", brief=True) for day, fact in others)
    if not ahead:
        named = await mentioned_dates(viewer, team, Period(team.today + DAY, team.today + SOON))
        ahead = [Line(fact, f"{day_words(day, team.today)}:", brief=True) for day, fact in named]
    later = (work.latest.ts for work, _ in found if work.latest != work.quoted)
    latest = {fact.source: fact for fact in await said_at(viewer, team, later)}
    news = {w.id: cut_to(latest[w.latest], w.text) for w, _ in found if w.latest in latest}
    top = [
        Line(fact, latest=news[w.id] if w.id in news and adds_to(news[w.id], w.text) else None)
        for w, fact in found
    ]
    made = [d for d in await standing_decisions(viewer, team) if d.source.day in wanted.days]
    return Briefing(
        f"Update since {date_words(wanted.days.first, team.today)}",
        [
            Section("Dates", ahead, "None on record.", least=3),
            Section(
                "Shipped", _facts(await shipped(viewer, team, wanted.days)), "Nothing reported.", least=3
            ),
            Section("Risks", top, "None known.", least=2),
            Section(
                "Decisions", _briefly(decision_fact(d) for d in made if all(d.id != f.id for _, f in dates))
            ),
            Section("Help needed", _help_needed(team)),
        ],
    )


async def needs_me(viewer: Viewer, team: Team, wanted: Wanted) -> Briefing:
    me = wanted.reader
    return Briefing(
        "What needs you",
        [
            Section(
                "Waiting on you",
                _work(w for w in waits(team, quiet_too=True) if is_waiting_on(team, w, me)),
                "Nobody.",
                least=3,
            ),
            Section("Asked of you", _facts(await unanswered(viewer, team, me)), least=3),
            Section(
                "Your action items",
                _briefly(work_fact(w) for w in promises(team) if w.owner == me),
                "None.",
                least=3,
            ),
        ],
    )


async def catch_up(viewer: Viewer, team: Team, wanted: Wanted) -> Briefing:
    days, me, milestones = wanted.days, wanted.reader, await all_milestones(viewer, team)
    made = [d for d in await standing_decisions(viewer, team) if d.source.day in days]
    for_me = [w for w in waits(team) if is_waiting_on(team, w, me)]
    for_me += (w for w in promises(team) if w.owner == me and w.first.day in days)
    started = [w for p in team.candidates if p != me for w in current_tasks(team, p) if w.first.day in days]
    done = [fact for fact in await shipped(viewer, team, days) if fact.person != me]
    return Briefing(
        f"Since {day_words(days.first, team.today)}",
        [
            Section("For you", [*_work(for_me), *_facts(await unanswered(viewer, team, me))], least=2),
            Section(
                "Dates",
                _facts(f for each in milestones for f in date_facts(each)[:1] if f.day in days),
                least=2,
            ),
            Section("Decided", _facts(map(decision_fact, made)), least=3),
            Section(
                "Newly held up",
                _work(w for w in waits(team) if w.first.day in days and w not in for_me),
                least=2,
            ),
            Section("Finished", _facts(done), "Nothing reported.", least=3),
            Section("Started", _work(started)),
        ],
    )


async def newcomer(viewer: Viewer, team: Team, wanted: Wanted) -> Briefing:
    who = []
    for person in sorted(set(team.candidates) - {wanted.reader}, key=team.name):
        areas, tasks = (await areas_of(viewer, team, person))[:AREAS_EACH], current_tasks(team, person)
        known_for = f" ({', '.join(area.name for area in areas)})" if areas else ""
        if task := max(tasks, key=lambda work: work.updates, default=None):
            named_in = [record_fact(area.records[0]) for area in areas]
            who.append(
                Line(work_fact(task), f"<@{person}>{known_for} is on", brief=True, resting_on=named_in)
            )
    return Briefing(
        "Welcome. Here is how things stand",
        [
            Section("Dates", [_milestone(team, each) for each in await live_outlooks(viewer, team)]),
            Section("Who does what", who, "Nobody has posted an update lately.", least=8),
            Section(
                "Decisions that stand",
                _briefly(map(decision_fact, await standing_decisions(viewer, team))),
                least=3,
            ),
            Section("Held up", _work(waits(team))),
        ],
    )


BRIEFINGS: dict[Intent, Callable[[Viewer, Team, Wanted], Awaitable[Briefing]]] = {
    Intent.ONE_TO_ONE: one_to_one,
    Intent.REPORT: update,
    Intent.NEEDS_ME: needs_me,
    Intent.CATCH_UP: catch_up,
    Intent.NEWCOMER: newcomer,
    Intent.SPRINT_PLAN: sprints.planning,
    Intent.RETRO: sprints.retro,
}


def _worth_asking(team: Team, person: str, held_up: list[Work]) -> list[Line]:
    """Questions about the work, and never about the person."""
    asked = [Line(work_fact(work), "What would move", "?", refers_back=True) for work in held_up[:1]]
    openings = {
        RiskKind.UNCOVERED: "Who could cover",
        RiskKind.STALLED: "What is left of",
        RiskKind.SLIPPING: "What date is realistic for",
    }
    for kind, opening in openings.items():
        found = [risk.work for risk in risks(team) if risk.kind is kind and risk.work.owner == person]
        asked += (Line(work_fact(work), opening, "?", refers_back=True) for work in found[:1])
    for away in team.absences.get(person, ()):
        if team.today < away.first <= team.today + SOON:
            asked.append(
                Line(before=f"Does anything need handing over before {day_words(away.first, team.today)}?")
            )
    general = (
        "Is anything in the way that the channel has not heard about?",
        "What would they like to take on next?",
    )
    return [*asked, *(Line(before=each) for each in general[: max(0, 2 - len(asked))])]


def _milestone(team: Team, found: Outlook) -> Line:
    """A milestone with its date, any move, and whether it holds."""
    milestone = found.milestone
    moved = f" (was {day_words(milestone.dates[-2].day, team.today)})" if len(milestone.dates) > 1 else ""
    outlook = f": {day_words(milestone.day, team.today)}{moved}, {in_a_sentence(team, found)}"
    return Line(replace(date_facts(milestone)[0], due=None), after=outlook, brief=True)


def _help_needed(team: Team) -> list[Line]:
    """What the team cannot do for itself: move an outside party, or find hands for what nobody has taken."""
    ages = [(work, team.age(work.first.at)) for work in waits(team) if not work.waiting_on]
    pushes = [
        Line(work_fact(w), f"A push, after {age} working days, on", refers_back=True)
        for w, age in ages
        if age > 2
    ]
    return pushes + [
        Line(work_fact(w), "An owner for", brief=True) for w in promises(team) if w.owner == NOBODY
    ]


def _work(work: Iterable[Work]) -> list[Line]:
    return _facts(map(work_fact, work))


def _facts(facts: Iterable[Fact]) -> list[Line]:
    return [Line(fact) for fact in facts]


def _briefly(facts: Iterable[Fact]) -> list[Line]:
    return [Line(fact, brief=True) for fact in facts]
