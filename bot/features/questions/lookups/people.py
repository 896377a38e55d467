"""Questions about people: their work, their absences, what they know and whether they have room."""

from collections import Counter
from dataclasses import replace

from bot.adapters.slack.formatter import count, listed
from bot.core.calendar import DAY
from bot.core.updates import Period
from bot.core.work import NOBODY
from bot.features.questions.lookups import subjects
from bot.features.questions.lookups.base import Asked, agreeing, names, without_repeats
from bot.features.questions.models import Answer
from bot.language.asking import Intent
from bot.language.fields_of_work import names_area
from bot.queries.expertise import roles_of
from bot.queries.next_tasks import Why, openings
from bot.queries.reports import shipped
from bot.queries.talk import said_in
from bot.tracking.excerpts import cut, cut_to
from bot.tracking.facts import Fact, Status, role_fact, work_fact
from bot.tracking.load import has_room
from bot.tracking.open_items import current_tasks, is_waiting_on, people_named, promises, waits
from bot.tracking.talk import Certainty

LATELY = 14 * DAY
_OPENINGS = {
    Why.NO_OWNER: "work that has no owner",
    Why.STUCK: "stuck work that is like earlier work",
    Why.FOLLOWED: "what followed such work last time",
}


async def current_work(asked: Asked) -> Answer:
    """What people are on and are waiting for, and what they have lately finished."""
    team, question = asked.team, asked.question
    if question.topic and (not question.people or await _has_spoken_of_it(asked)):
        return await subjects.status(asked)
    if question.period and question.period.last < team.today:
        return await finished_work(asked)
    if not question.people:
        each_first = [work for person in team.candidates for work in current_tasks(team, person)[:1]]
        lead = "Each person's latest task:" if each_first else asked.none("open work")
        return Answer(lead, tuple(map(work_fact, each_first)), is_list=True)
    people, lately = question.people, Period(team.today - LATELY, team.today)
    tasks = [work_fact(work) for person in people for work in current_tasks(team, person)]
    held_up = [work_fact(work) for work in waits(team) if work.owner in people]
    said = await said_in(asked.viewer, team, lately, people)
    done = await shipped(asked.viewer, team, lately, people)
    amount = count(len(tasks), "open task") if tasks else "no open task that I know of"
    lead = f"{agreeing(people, 'has', 'have')} {amount}"
    lead += f", and {count(len(held_up), 'blocker')}." if held_up else "."
    newest = [cut(fact, lambda _: 1) for fact in said if not fact.replying_to][:1]
    facts = without_repeats([*tasks[:4], *held_up, *newest, *done[:2], *tasks[4:]])
    return asked.with_whereabouts(Answer(lead, facts, is_list=True, more=tuple(said[:10])), people)


async def dates(asked: Asked) -> Answer:
    """When people expect to finish what they are on."""
    people = asked.question.people
    tasks = [work_fact(work) for person in people for work in current_tasks(asked.team, person)]
    if dated := tuple(fact for fact in tasks if fact.due):
        return Answer(f"The dates that {agreeing(people, 'has', 'have')}:", dated, is_list=True)
    return Answer(asked.none(f"date for the open work of {names(people)}"), tuple(tasks), is_list=True)


async def finished_work(asked: Asked) -> Answer:
    team, question = asked.team, asked.question
    if question.topic:
        return await subjects.status(asked)
    period = question.period or Period(team.today - LATELY, team.today)
    # What was finished on a day is usually reported on the next.
    day_after = next(team.calendar.working_days(period.last + DAY))
    reported = Period(period.first, day_after)
    done = await shipped(asked.viewer, team, reported, question.people)
    said = await said_in(asked.viewer, team, period, question.people) if question.people else []
    who, days = (
        names(question.people) or "The team",
        asked.period(Period(period.first, min(period.last, team.today))),
    )
    lead = f"{who} reported {count(len(done), 'thing')} as finished {days}:"
    if not done:
        lead = f"I have nothing marked as finished {days}." + " This is what was said:" * bool(said)
    own_words = [cut(fact, lambda _: 1) for fact in said if not fact.replying_to]
    facts = without_repeats([*done, *own_words])[: max(len(done), 3 if done else 5)]
    return Answer(lead, facts, is_list=True, more=tuple(said))


async def absences(asked: Asked) -> Answer:
    """Who is away on which days. No message is linked, since it may give the reason."""
    team, question = asked.team, asked.question
    if question.topic and (await asked.talk()).certainty is Certainty.FOUND:
        return await subjects.owner(asked)
    reach = (120 if question.people else 14) * DAY
    around_today = (
        (team.today - reach, team.today) if question.is_about_the_past else (team.today, team.today + reach)
    )
    days = question.period or Period(*around_today)
    facts = tuple(
        Fact(
            f"away:{person}:{away.first}",
            person,
            Status.AWAY,
            "",
            team.now,
            away=away,
            back=team.back_on(person, away),
        )
        for person in sorted(filter(asked.is_about, team.members), key=team.name)
        for away in team.absences.get(person, ())
        if away.first <= days.last and away.last >= days.first
    )
    if not facts:
        whose = f" for {names(question.people)}" if question.people else ""
        return Answer(
            f"I know of no absence{whose}"
            + (f" {asked.period(days)}." if question.period or not whose else ".")
        )
    if len(facts) == 1 and (away := facts[0].away):
        cover = await _cover(asked, facts[0].person, away) if question.asks_who and question.people else ()
        return Answer("", (*facts, *cover), quotes_first=True, day=away.first)
    who = agreeing(
        (fact.person for fact in facts), *(("was", "were") if days.last < team.today else ("is", "are"))
    )
    return Answer(f"{who} away{'' if days.first == days.last else ' on these days'}:", facts, is_list=True)


async def experts(asked: Asked) -> Answer:
    """Who has done most on a subject, going by their role, their work and then by what they have said about it."""
    team, question = asked.team, asked.question
    if not question.topic:
        return Answer("Who knows about what? Name a subject, and I'll look.")
    talk = await asked.talk()
    # Being stuck on a thing is no sign of knowing it.
    stuck = {source for work in waits(team) for source in (work.first, work.latest)}
    helpful = replace(talk, matches=tuple(each for each in talk.matches if each.fact.source not in stuck))
    near = [
        each
        for each in (helpful.near_the_best(0.55) if talk.certainty else ())
        if each.fact.person != NOBODY
        and not team.is_gone(each.fact.person)
        and (
            each.fact.person not in question.people if question.asks_who else asked.is_about(each.fact.person)
        )
        if each.own == each.strength and each.fact.status not in (Status.DECIDED, Status.HANDED_OVER)
    ]
    weight = Counter[str]()
    for each in near:
        weight[each.fact.person] += round(100 * each.own**2 * (1 if each.fact.status is Status.SAID else 2))
    told = Counter(each.fact.person for each in near)
    ranked = [
        person
        for place, (person, own) in enumerate(weight.most_common(3))
        if not place or (2 * own >= max(weight.values()) and told[person] > 1)
    ]
    roles = [
        role_fact(role)
        for role in roles_of(team)
        if any(names_area(question.topic, area) for area in role.areas)
        if (role.person not in question.people if question.asks_who else asked.is_about(role.person))
    ]
    ranked = list(dict.fromkeys((*(fact.person for fact in roles), *ranked)))[:3]
    if not ranked:
        return Answer()
    facts = roles[:2] + [
        cut_to(fact, question.topic)
        for person, most in zip(ranked, (3, 1, 1), strict=False)
        for fact in without_repeats(
            sorted((e.fact for e in near if e.fact.person == person), key=lambda f: f.status is Status.SAID)
        )[:most]
    ]
    others = f" {agreeing(ranked[1:], 'has', 'have')} some history with it too." if ranked[1:] else ""
    return asked.with_whereabouts(Answer(f"Try <@{ranked[0]}>.{others}", tuple(facts)), ranked)


async def room(asked: Asked) -> Answer:
    """Who has room for more work."""
    team, people = asked.team, asked.question.people
    private = "I tell only the person themselves of an overload. " * (
        asked.question.intent is Intent.OVERLOAD
    )
    if people and not asked.question.asks_who:
        return asked.with_whereabouts(Answer(private + "Going by the latest updates:", loads=people), people)
    free = tuple(person for person in team.candidates if has_room(team, person) and person not in people)
    return Answer(
        private + ("These people have room:" if free else "I know of nobody with room right now."), loads=free
    )


async def next_task(asked: Asked) -> Answer:
    """What others wait on them for and what they have promised, and then what they could pick up."""
    team, people = asked.team, asked.question.people
    waiting = [work_fact(work) for work in waits(team) if any(is_waiting_on(team, work, p) for p in people)]
    promised = [work_fact(work) for work in promises(team) if work.owner in people]
    found, memory_behind = await openings(asked.viewer, team, people[0]) if people else ([], False)
    if not people:
        promised = [work_fact(work) for work in promises(team) if work.owner == NOBODY]
    kinds = ["what others are waiting for"] * bool(waiting) + ["what is promised"] * bool(promised)
    facts = [*waiting, *promised]
    for each in found:
        kinds.append(_OPENINGS[each.why])
        shown_for = "why it fits" if each.why is not Why.FOLLOWED else "what came first"
        pair = filter(None, (work_fact(each.work), each.because and replace(each.because, risk=shown_for)))
        facts += sorted(pair, key=lambda fact: fact.at) if each.why is Why.FOLLOWED else pair
    lead = f"I'd look at {listed(dict.fromkeys(kinds))}:"
    nothing = "Nothing is waiting or promised, and I see no action item or stuck work to suggest."
    return Answer(
        lead if facts else nothing, without_repeats(facts), is_list=True, memory_behind=memory_behind
    )


async def _cover(asked: Asked, person: str, away: Period) -> list[Fact]:
    """What a person said of teammates just before an absence, which is usually who stands in for them."""
    said = await said_in(asked.viewer, asked.team, Period(away.first - 5 * DAY, away.first), [person])
    return [replace(f, replying_to="") for f in said if set(people_named(asked.team, f.words)) - {person}][:2]


async def _has_spoken_of_it(asked: Asked) -> bool:
    talk = await asked.talk()
    return talk.certainty is Certainty.FOUND and any(
        asked.is_about(e.fact.person) for e in talk.near_the_best()
    )
