"""Questions about a milestone: whether it will hold, what is left, when it is and why it moved."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.adapters.slack.formatter import count, listed
from bot.core.calendar import DAY
from bot.core.records import message_record_id
from bot.core.updates import Period
from bot.features.milestones import in_a_sentence, milestone_forecast, threat_fact
from bot.features.questions.lookups import subjects
from bot.features.questions.lookups.base import Asked
from bot.features.questions.models import Answer
from bot.features.questions.views import MOST_LISTED
from bot.language.asking import Intent
from bot.language.matching import telling_words
from bot.language.milestone_questions import (
    Aspect,
    asks_about_all,
    aspect_of,
    means_the_release,
    naming_words,
)
from bot.language.milestones import name_words, says_it_is_still_needed
from bot.queries.milestones import all_milestones, live_outlooks, outlook_of, the_release
from bot.queries.talk import said_in
from bot.tracking.excerpts import sentences
from bot.tracking.facts import Fact, Status, date_facts, work_fact
from bot.tracking.milestones.fold import Milestone
from bot.tracking.milestones.outlook import Outlook, Verdict, is_live

_PLURALS = re.compile(r"\b(?:milestones|releases|launches|deadlines|coming|upcoming|live|all)\b", re.I)
LATELY = 14 * DAY
LOOSE_ENDS, BEFORE_LOOSE_ENDS = 2, 2


async def answer(asked: Asked) -> Answer | None:
    """The answer, if the question is about a milestone as a whole and not about one part of it."""
    question = asked.question
    aspect = aspect_of(question.text, question.intent)
    is_general = means_the_release(question.text) or asks_about_all(question.text)
    if question.people or not (aspect or asks_about_all(question.text)):
        return None
    if not (question.topic or is_general or question.intent is Intent.JUDGEMENT):
        return None
    every = await all_milestones(asked.viewer, asked.team)
    if asks_about_all(question.text) and not naming_words(_PLURALS.sub("", question.core), question.text):
        return await _overview(asked)
    milestone = _meant(asked, every, aspect) if aspect else None
    if milestone and aspect is Aspect.WHY_IT_MOVED and len(milestone.dates) > 1:
        return await _why_it_moved(asked, milestone)
    if milestone is None or not is_live(asked.team, milestone):
        return _ended(asked, milestone) if milestone and aspect in (Aspect.DATE, Aspect.OUTLOOK) else None
    found = await outlook_of(asked.viewer, asked.team, milestone, every)
    tell = {Aspect.DATE: _date, Aspect.LEFT: _left, Aspect.DONE: _done}
    told = tell.get(aspect or Aspect.OUTLOOK, _outlook)(asked, found)
    if aspect is Aspect.FORECAST and found.left:
        told = replace(told, lead=f"{milestone_forecast(asked.team, found)} {told.lead}")
    elif aspect is Aspect.OUTLOOK and found.forecast and not (found.threats or found.doubts):
        told = replace(told, lead=f"{told.lead} {milestone_forecast(asked.team, found)}")
    if (
        aspect is Aspect.OUTLOOK
        and question.period
        and asked.team.today < question.period.last < milestone.day
    ):
        told = replace(
            told,
            lead=f"Don't count on {asked.day(question.period.last)}, which is before its date. {told.lead}",
        )
    if aspect in (Aspect.LEFT, Aspect.OUTLOOK, Aspect.FORECAST):
        unstarted = (replace(fact, risk="no work on it that I know of") for fact in found.unstarted)
        loose_ends = (*unstarted, *await _loose_ends(asked, found))
        known = len(found.threats) + min(len(found.left), BEFORE_LOOSE_ENDS)
        told = replace(told, facts=(*found.doubts, *told.facts[:known], *loose_ends, *told.facts[known:]))
    dated = date_facts(milestone)[0]
    return replace(
        told,
        facts=told.facts
        if dated in told.facts
        else (*told.facts[: MOST_LISTED - 1], replace(dated, reason=None), *told.facts[MOST_LISTED - 1 :]),
        about=(dated,),
        more=tuple(map(work_fact, found.other_waits)),
        day=milestone.day,
        is_counted=True,
        memory_behind=found.memory_behind,
    )


async def _overview(asked: Asked) -> Answer | None:
    """Every live milestone, each with its verdict. With none, what was said may answer."""
    live = await live_outlooks(asked.viewer, asked.team)
    facts = (
        replace(date_facts(e.milestone)[0], reason=None, risk=in_a_sentence(asked.team, e)) for e in live
    )
    troubled = sum(each.verdict in (Verdict.AT_RISK, Verdict.LATE) for each in live)
    lead = f"{count(len(live), 'live milestone')}, with {troubled or 'none'} at risk or late:"
    return Answer(lead, tuple(facts), is_list=True, is_counted=True) if live else None


def _ended(asked: Asked, milestone: Milestone) -> Answer | None:
    if not (event := milestone.ended):
        return None
    status = Status.MARKED_DONE if milestone.is_met else Status.DROPPED
    fact = Fact(
        message_record_id(event.source.ts), event.by, status, milestone.name, event.source.at, event.source
    )
    lead = f"{_name(milestone)} was {'done' if milestone.is_met else 'dropped'} on {asked.day(event.source.day)}."
    return Answer(lead, (fact, *date_facts(milestone)[:1]), is_counted=True)


async def _loose_ends(asked: Asked, found: Outlook) -> list[Fact]:
    """What has lately been said to be still needed for its work, and is followed as no task."""
    work, today = (*found.left, *found.done), asked.team.today
    followed = {
        source for e in (*found.left, *(t.work for t in found.threats)) for source in (e.first, e.latest)
    }
    said = await said_in(asked.viewer, asked.team, Period(today - LATELY, today))
    needed = (
        replace(fact, excerpt=sentence, replying_to="")
        for fact in said
        if fact.source not in followed
        for sentence in sentences(fact)
        if says_it_is_still_needed(sentence)
        if any(telling_words(sentence, e.text) > 1 and (e.ended or fact.at) <= fact.at for e in work)
    )
    return list(needed)[:LOOSE_ENDS]


def _meant(asked: Asked, every: Sequence[Milestone], aspect: Aspect) -> Milestone | None:
    question = asked.question
    said = name_words(f"{question.text} {question.topic}")
    topic = question.text if question.intent is Intent.JUDGEMENT else question.core or question.topic
    words = naming_words(topic, question.text)
    if aspect is Aspect.OUTLOOK and any(
        name_words(each.name) and name_words(each.name) <= said for each in every
    ):
        # Beside a milestone's name, a word that no open work has is the asker's way of putting it.
        in_use = {
            word
            for each in (*(w.text for w in asked.team.work), *(m.name for m in every))
            for word in name_words(each)
        }
        words &= in_use
    fitting = [each for each in every if words <= name_words(each.name) and said & name_words(each.name)]
    in_full = [each for each in fitting if name_words(each.name) <= said]
    # One word of a name, such as "checkout", may be about the product and not about its milestone.
    if in_full or (fitting and means_the_release(question.text)):
        longest = max(len(name_words(each.name) & said) for each in in_full or fitting)
        best = [each for each in in_full or fitting if len(name_words(each.name) & said) == longest]
        return the_release(asked.team, best) or best[-1]
    if words or not means_the_release(question.text):
        return None
    moved = [each for each in every if len(each.dates) > 1]
    if aspect is Aspect.WHY_IT_MOVED and moved:
        return max(moved, key=lambda each: each.latest.source.at)
    on_that_day = [each for each in every if question.period and each.day in question.period]
    return the_release(asked.team, on_that_day or every)


def _outlook(asked: Asked, found: Outlook) -> Answer:
    milestone, verdict = found.milestone, in_a_sentence(asked.team, found)
    name, day = _name(milestone), asked.day(milestone.day)
    if found.verdict is Verdict.UNKNOWN:
        lead = f"{name} is due {day}, and {verdict}."
    else:
        lead = f"{name}, due {day}, is {verdict}."
    is_in_doubt = found.verdict is Verdict.UNKNOWN and bool(found.left)
    doubts = (replace(work_fact(each), risk="may bear on it") for each in found.other_waits if is_in_doubt)
    facts = (*doubts, *_open_work(asked, found))
    return Answer(f"{lead} {_counted(found)}".strip(), facts, is_list=True)


def _left(asked: Asked, found: Outlook) -> Answer:
    if not (open_work := _open_work(asked, found)):
        return _outlook(asked, found)
    waiting = len(open_work) - len(found.left)
    parts = [count(len(found.left), "task")] * bool(found.left) + [count(waiting, "wait")] * bool(waiting)
    milestone = found.milestone
    lead = f"{listed(parts)} that I know of before {milestone.name}, due {asked.day(milestone.day)}:"
    return Answer(lead, tuple(open_work), is_list=True)


def _done(asked: Asked, found: Outlook) -> Answer:
    if not found.done:
        return _outlook(asked, found)
    done = (replace(work_fact(each), status=Status.FINISHED) for each in found.done)
    lead = f"For {found.milestone.name}, due {asked.day(found.milestone.day)}: {_counted(found)}"
    return Answer(lead, tuple(done), is_list=True)


def _date(asked: Asked, found: Outlook) -> Answer:
    milestone = found.milestone
    earlier = listed(asked.day(each.day) for each in milestone.dates[:-1])
    history = (
        f", moved from {earlier}" if earlier else ", and has not moved" * asked.question.is_about_the_past
    )
    verdict = in_a_sentence(asked.team, found)
    stands = f"Whether it will hold, {verdict}" if found.verdict is Verdict.UNKNOWN else f"It is {verdict}"
    return Answer(
        f"{_name(milestone)} is due {asked.day(milestone.day)}{history}. {stands}.",
        tuple(date_facts(milestone)),
    )


async def _why_it_moved(asked: Asked, milestone: Milestone) -> Answer:
    """The reason that came with each move. Where the last had none, what else was said may give one."""
    facts = date_facts(milestone)
    moved = (
        f"{_name(milestone)} moved from {asked.day(milestone.dates[-2].day)} to {asked.day(milestone.day)}."
    )
    if facts[0].reason:
        return Answer(
            f"{moved} The reason given:", tuple(facts), quotes_first=True, day=milestone.day, is_counted=True
        )
    about_it = replace(asked.question, topic=milestone.name, core=milestone.name)
    said = (await subjects.why(replace(asked, question=about_it))).facts
    others = [each for each in said if each.id != facts[0].id or each.words != facts[0].words][:3]
    lead = f"{moved} I heard no reason with the move.{' This may bear on it:' * bool(others)}"
    return Answer(lead, (facts[0], *others), day=milestone.day, is_counted=True)


def _open_work(asked: Asked, found: Outlook) -> list[Fact]:
    """What threatens it, and then the rest of what is open."""
    facts = {threat.work.id: threat_fact(asked.team, threat) for threat in found.threats}
    for each in sorted((*found.left, *found.unheard), key=found.unheard.__contains__):
        facts.setdefault(each.id, replace(work_fact(each), risk="no word lately" * (each in found.unheard)))
    return list(facts.values())


def _counted(found: Outlook) -> str:
    known = len(found.done) + len(found.left)
    return f"Of the {count(known, 'task')} that I know of, {len(found.done)} done." if known else ""


def _name(milestone: Milestone) -> str:
    name = milestone.name if name_words(milestone.name) else f"the {milestone.name.removeprefix('the ')}"
    return name[0].upper() + name[1:] if name.islower() else name
