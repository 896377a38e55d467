"""Questions whose answer is a list: waits, action items, what is due, what is at risk and what has changed."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import time

from bot.adapters.slack.formatter import count, listed
from bot.core.calendar import DAY
from bot.core.team import Team
from bot.core.updates import Period, Source
from bot.core.work import State, Work, WorkKind
from bot.features.questions.lookups import subjects
from bot.features.questions.lookups.base import Asked, agreeing, names, without_repeats
from bot.features.questions.lookups.choosing import has, sounds
from bot.features.questions.models import Answer
from bot.language.asking import Intent
from bot.language.classifier import Label
from bot.language.wording import terms, wording
from bot.queries.decisions import standing_decisions
from bot.queries.reports import decided_dates, mentioned_dates, shipped
from bot.queries.search import search
from bot.queries.suggestions import precedent
from bot.queries.talk import said_at, said_in
from bot.queries.work import work_since
from bot.tracking.excerpts import adds_to, cut, cut_to, sentences
from bot.tracking.facts import Fact, Status, decision_fact, work_fact
from bot.tracking.open_items import at_risk, is_waiting_on, people_named, promises, waits
from bot.tracking.talk import Match, Talk

HISTORY = 90 * DAY
LIKELY = 0.5
# A message that gives out action items is quoted up to this length, since the reader may have missed some.
WHOLE_LIST = 300
_REVIEW = re.compile(r"\b(?:\w*review\w*|[pm]rs?|pull|approv\w+|eyes)\b", re.I)
_OUTSIDE = re.compile(r"\b(?:outside|external\w*|third[- ]part\w+|other teams|vendors|suppliers)\b", re.I)
_RELEASE = re.compile(
    r"\b(?:releas|launch|ship|deadline|date|go[- ]live|milestone|sprint|track|schedule)\w*", re.I
)


async def blockers(asked: Asked) -> Answer:
    """Waits, by who waits or by who is waited on. A period in the past has those that were open then."""
    team, question = asked.team, asked.question
    people, on_them = question.people, question.intent is Intent.AWAITED
    if (question.period and question.period.first < team.today) or question.is_about_the_past:
        days = question.period or Period(team.today - HISTORY, team.today)
        work = await work_since(asked.viewer, team, team.calendar.moment(days.first, time()))
        found = [w for w in reversed(work) if w.kind is WorkKind.BLOCKER and w.first.day <= days.last]
    else:
        found = waits(team, quiet_too=bool(people or question.topic))
    if people:
        found = [
            w
            for w in found
            if (any(is_waiting_on(asked.team, w, p) for p in people) if on_them else w.owner in people)
        ]
        # Of two people, the question is about what one waits for from the other.
        between = [w for w in found if w.owner in people and any(is_waiting_on(team, w, p) for p in people)]
        found = between or found
    if _OUTSIDE.search(question.text):
        outside = [work for work in found if not (work.waiting_on or people_named(team, work.text))]
        return (
            await _waiting(asked, outside)
            if outside
            else Answer(asked.none("wait on anyone outside the team"))
        )
    if question.topic and not (await asked.talk()).certainty and not people:
        return Answer()
    found = await asked.on_the_topic(found) or (found if people else [])
    if found:
        return await _waiting(asked, found)
    if question.topic:
        return _after(asked.none("blocker on that"), await subjects.status(asked))
    whose = f" {'that waits on' if on_them else 'for'} {names(people)}" if people else ""
    said = (
        await said_in(asked.viewer, team, Period(team.today - 7 * DAY, team.today), people) if people else []
    )
    likeliest = max(said, key=lambda fact: has(sounds(Label.WAITING), fact) >= LIKELY, default=None)
    if on_them or not likeliest:
        return Answer(asked.none(f"open blocker{whose}"), more=tuple(said))
    quoted = (cut(likeliest, sounds(Label.WAITING)),)
    return Answer(f"I am following no open blocker{whose}.", quoted, quotes_first=True, more=tuple(said))


async def reviews(asked: Asked) -> Answer:
    people = asked.question.people
    found = [
        work
        for work in waits(asked.team, quiet_too=True)
        if _REVIEW.search(work.text) and (work.waiting_on or wording(work.text).references or not work.party)
        if asked.is_about(work.owner) or any(is_waiting_on(asked.team, work, person) for person in people)
    ]
    if asked.question.topic and not (found := await asked.on_the_topic(found)):
        return await subjects.detail(asked)
    return await _waiting(asked, found) if found else Answer(asked.none("review that anyone is waiting for"))


async def actions(asked: Asked) -> Answer:
    """Action items, open ones first. For a meeting or an incident, the message that gave them out comes too."""
    team, question = asked.team, asked.question
    work = await work_since(asked.viewer, team, team.now - HISTORY)
    done = [
        each for each in reversed(work) if each.state is State.FINISHED and (each.action or each.assigned)
    ]
    given = [each for each in promises(team) if each.action or each.assigned or question.people]
    given = [each for each in (*given, *done) if asked.is_about(each.owner)]
    lists: list[Fact] = []
    if question.topic:
        talk = await asked.talk()
        if not talk.certainty:
            return Answer()
        lists = _handing_out(team, talk, {each.first for each in given})
        threads = {fact.thread for fact in lists}
        there = (each.fact for each in talk.matches if each.fact.thread in threads and each.fact not in lists)
        agreed = [f for f in there if f.status is Status.SAID and has(sounds(Label.DECISION), f) >= LIKELY]
        lists += agreed[:2]
        given = [e for e in given if (e.first.thread or e.first.ts) in threads] or list(
            filter(talk.concerns, given)
        )
    elif question.period:
        given = [each for each in given if each.first.day in question.period]
    if not given:
        if lists:
            return Answer(
                "I am following none as a task, so I can't say which are done.", tuple(lists), is_list=True
            )
        lead = asked.none("such action item")
        return _after(lead, await subjects.detail(asked)) if question.topic else Answer(lead)
    still_open = [work_fact(each) for each in given if each.is_open]
    over = [replace(work_fact(each), status=Status.FINISHED) for each in given if not each.is_open]
    lead = f"Of the action items that I follow, {len(still_open)} open and {len(over)} done:"
    return Answer(lead, (*still_open, *lists, *over), is_list=True)


async def due(asked: Asked) -> Answer:
    """Work with a date in the period or overdue by then, and what else was announced for those days."""
    team, question = asked.team, asked.question
    if question.topic:
        return await subjects.when(asked)
    days = question.period or Period(team.today, team.today + 14 * DAY)
    dated = [work for work in promises(team) if work.due and asked.is_about(work.owner)]
    within = [work for work in dated if work.due and work.due in days]
    overdue = [work for work in dated if work.due and work.due < min(days.first, team.today)]
    named = [fact for _, fact in await mentioned_dates(asked.viewer, team, days, question.people)]
    decided = [
        fact for day, fact in await decided_dates(asked.viewer, team) if day in days and not question.people
    ]
    sources = {event.source for work in within for event in work.timeline}
    other = without_repeats(fact for fact in (*decided, *named) if fact.source not in sources)
    parts = [f"{count(len(within), 'task')} due"] * bool(within) + [f"{len(overdue)} overdue already"] * bool(
        overdue
    )
    parts += [f"{count(len(other), 'other date')} named"] * bool(other)
    whose = f" for {names(question.people)}" if question.people else ""
    lead = f"{asked.period(days).capitalize()[0]}{asked.period(days)[1:]}{whose}: {listed(parts)}."
    facts = (*map(work_fact, within), *other[:5], *map(work_fact, overdue), *other[5:])
    return Answer(lead if parts else asked.none(f"date{whose} {asked.period(days)}"), facts, is_list=True)


async def risks(asked: Asked) -> Answer:
    """The dates that the team has set, and the open work that could upset them."""
    team, question = asked.team, asked.question
    found = [fact for _, fact in at_risk(team) if asked.is_about(fact.person)]
    dates = await decided_dates(asked.viewer, team)
    of_a_release = bool(_RELEASE.search(question.text))
    if question.topic:
        talk = await asked.talk()
        near = {each.fact.id for each in talk.near_the_best(0.5)} if talk.certainty else set()
        on_the_topic = [each for each in dates if each[1].id in near]
        if not on_the_topic and terms(_RELEASE.sub("", question.topic)):
            return await subjects.status(asked)
        dates, of_a_release = on_the_topic if terms(_RELEASE.sub("", question.topic)) else dates, True
    lead = f"{count(len(found), 'thing')} at risk in this channel:" if found else asked.none("risk")
    day, decided = dates[0] if dates and of_a_release else (None, None)
    if day:
        lead = f"The next date on record is {asked.day(day)}. {lead}"
    facts = without_repeats([*filter(None, [decided]), *found])
    return Answer(lead, facts, is_list=True, more=tuple(fact for _, fact in dates), day=day)


async def changes(asked: Asked) -> Answer:
    """What was decided, held up and finished in a period, in that order."""
    team, question = asked.team, asked.question
    if question.topic:
        return await subjects.status(asked)
    days = question.period or Period(team.today - 7 * DAY, team.today)
    made = [
        d
        for d in await standing_decisions(asked.viewer, team)
        if d.source.day in days and asked.is_about(d.by)
    ]
    raised = [work for work in waits(team) if work.first.day in days and asked.is_about(work.owner)]
    done = await shipped(asked.viewer, team, days, question.people)
    said = await said_in(asked.viewer, team, days, question.people)
    counts = {"decision": len(made), "new blocker": len(raised), "finished task": len(done)}
    tally = listed(count(number, noun) for noun, number in counts.items() if number)
    facts = without_repeats(
        [*map(decision_fact, made), *map(work_fact, raised), *done, *said[: 5 * (not tally)]]
    )
    when = asked.period(Period(days.first, min(days.last, team.today)))
    lead = f"{tally} {when}:" if tally else asked.none(f"decision, new blocker or finished task {when}")
    return Answer(lead, facts, is_list=True, more=tuple(said))


async def trouble(asked: Asked) -> Answer:
    """What was blocked, late or handed over in the last 90 days."""
    if asked.question.topic:
        return await subjects.why(asked)
    team = asked.team
    work = [
        each
        for each in await work_since(asked.viewer, team, team.now - HISTORY)
        if asked.is_about(each.owner)
    ]
    longest = sorted(work, key=lambda each: each.first.at - (each.ended or team.now))
    wrong = (Status.BLOCKED, Status.WAS_BLOCKED, Status.FINISHED_LATE, Status.HANDED_OVER)
    facts = tuple(fact for fact in map(work_fact, longest) if fact.status in wrong)
    lead = "What was held up, late or handed over in the last 90 days, longest first:"
    return Answer(lead if facts else asked.none("such trouble"), facts, is_list=True)


async def _waiting(asked: Asked, found: Sequence[Work]) -> Answer:
    """The waits. Just one or two come with any news of them, and one alone with how its like was solved before."""
    later = [(work, work.ended_in or work.latest) for work in found if len(found) < 3]
    said = await said_at(asked.viewer, asked.team, (last.ts for work, last in later if last != work.quoted))
    wordings = " ".join(work.text for work in found)
    news = (cut_to(fact, wordings) for fact in said)
    facts = (*map(work_fact, found), *(fact for fact in news if adds_to(fact, wordings)))
    if len(found) == 1 and found[0].is_open and not found[0].waiting_on:
        alike = await search(asked.viewer, asked.team, found[0].text)
        if solved := precedent(found[0], alike):
            facts += (work_fact(solved),)
    if len(found) == 1:
        return Answer("", facts, quotes_first=True)
    still = [work.owner for work in found if work.is_open]
    who = agreeing(still, "is", "are") if still else agreeing((work.owner for work in found), "was", "were")
    return Answer(f"{who} held up:", facts, is_list=True)


def _handing_out(team: Team, talk: Talk, sources: Collection[Source]) -> list[Fact]:
    """The one or two messages on the topic that most clearly give people things to do."""

    def gives_work(sentence: str) -> float:
        opens_with_a_name = bool(people_named(team, sentence.partition(" ")[0]))
        return max(sounds(Label.ACTION)(sentence), LIKELY * opens_with_a_name)

    def score(match: Match) -> float:
        amount = sum(each for each in map(gives_work, sentences(match.fact)) if each >= LIKELY)
        return match.strength * min(2, amount + (match.fact.source in sources))

    said = [each for each in talk.near_the_best(0.45) if each.fact.status is Status.SAID and score(each)]
    best = sorted(said, key=score, reverse=True)[:2]
    return [cut(each.fact, gives_work, WHOLE_LIST) for each in best if score(each) >= 0.7 * score(best[0])]


def _after(words: str, answer: Answer) -> Answer:
    return replace(answer, lead=f"{words} {answer.lead}") if answer.facts else Answer(words)
