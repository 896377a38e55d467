"""Questions about one subject: where it stands, why, when, how long, how it was fixed and what was decided."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bot.adapters.slack.formatter import count
from bot.core.work import NOBODY, State, Work, WorkKind
from bot.features.milestones import NOT_FOR_A_WAIT, forecast_words
from bot.features.questions.lookups.base import Asked, without_repeats
from bot.features.questions.lookups.choosing import (
    MOST_EVIDENCE,
    Preference,
    chosen,
    gives_a_figure,
    gives_a_length,
    has,
    says_it_is_over,
    sounds,
)
from bot.features.questions.models import Answer
from bot.language.asking import Intent
from bot.language.classifier import Label
from bot.language.milestone_questions import asks_for_a_forecast
from bot.language.reasons import gives_a_reason
from bot.language.wording import terms
from bot.queries.decisions import replaced_by, standing_decisions
from bot.queries.forecasts import forecast
from bot.queries.talk import said_in
from bot.tracking.excerpts import cut, days_named, sentences
from bot.tracking.facts import Fact, Status, decision_fact, work_fact
from bot.tracking.open_items import waits
from bot.tracking.talk import Certainty, Talk

LIKELY, SURE = 0.5, 0.7
# A reason often stands in a sentence that does not name the topic.
WITH_ITS_REASON = 260
# From this strength on, a quotation is given as the answer and not only as the closest thing to one.
PLAINLY = 0.8
_AGAINST = re.compile(r"\b(?:not|no longer|instead|after all)\b|\b(?:wo|are|is)n't", re.I)
_HOW_MANY = re.compile(r"\bhow (?:many|much|big|far|fast)\b", re.I)


async def detail(asked: Asked) -> Answer:
    """Any other question: the words that bear on it most."""
    wants_a_figure = _HOW_MANY.search(asked.question.text)
    preference = (
        Preference(gives_a_figure) if wants_a_figure else Preference(for_being_late=0.15, for_a_decision=0.1)
    )
    return await _quoting(asked, "", await _chosen(asked, preference))


async def status(asked: Asked) -> Answer:
    """The latest word on a subject, and any wait that holds it up."""
    talk = await asked.talk()
    facts = await _chosen(asked, Preference(says_it_is_over, 0.1, for_being_late=0.5))
    if not facts:
        return Answer()
    strong = {each.fact.id for each in talk.near_the_best() if _tells_where_it_stands(talk, each.fact)}
    latest = max((fact for fact in facts if fact.id in strong), key=lambda fact: fact.at, default=facts[0])
    held_up = [work_fact(work) for work in waits(asked.team) if talk.concerns(work)]
    work = _main_work(talk, WorkKind.TASK)
    is_done = (
        work and work.state is State.FINISHED and work.ended == latest.at and work.first != work.ended_in
    )
    lead = "It is reported as done:" if is_done and not held_up else "The latest word:"
    if not is_done and any(asked.team.calendar.age(latest.day, fact.day) > 2 for fact in facts):
        lead = f"This was so on {asked.day(latest.day)}, and may have changed since:"
    return await _quoting(asked, lead, [latest, *held_up[:2], *facts])


async def owner(asked: Asked) -> Answer:
    work = _main_work(await asked.talk(), WorkKind.TASK)
    facts = await _chosen(asked, Preference(sounds(Label.ACTION, Label.DOING, Label.DONE), 0.15, 0.2))
    if (
        facts
        and work
        and work.owner != NOBODY
        and facts[0].person == work.owner
        and facts[0].source == work.latest
    ):
        answer = await _quoting(asked, f"<@{work.owner}>, by the latest word:", facts)
        return asked.with_whereabouts(answer, [work.owner])
    return await _quoting(asked, "", facts)


async def why(asked: Asked) -> Answer:
    facts = await _chosen(
        asked, Preference(gives_a_reason, 0.75, 0.1, for_a_decision=0.05, whole_up_to=WITH_ITS_REASON)
    )
    is_given = facts and has(gives_a_reason, facts[0]) == 1
    decided = next((fact for fact in facts[:2] if fact.status is Status.DECIDED), None)
    if decided and not is_given and all(fact.day <= decided.day for fact in facts):
        # The arguments for what was decided earlier would pass for reasons, so the decision comes first.
        settled = await decisions(asked)
        changed = max(
            (each.day for each in settled.facts if each.status is Status.REPLACED), default=date.min
        )
        argued = (fact for fact in facts if fact.day > changed)
        return replace(settled, facts=without_repeats([*settled.facts, *argued])[:MOST_EVIDENCE])
    return await _quoting(
        asked, "The reason given:" if is_given else "The closest that I have to a reason:", facts
    )


async def fix(asked: Asked) -> Answer:
    facts = await _chosen(asked, Preference(says_it_is_over, 0.9))
    is_given = facts and has(says_it_is_over, facts[0]) >= LIKELY
    return await _quoting(
        asked, "How it was put right:" if is_given else "I see no word of a fix. The closest:", facts
    )


async def when(asked: Asked) -> Answer:
    """The date that was named for something. "When will it be done?" about an open task gets a forecast too."""
    stated = await _date_named(asked)
    work = _main_work(await asked.talk(), WorkKind.TASK) if asks_for_a_forecast(asked.question.text) else None
    if not (work and work.is_open and stated.facts) or (await asked.talk()).certainty is Certainty.CLOSE:
        return stated
    found, finished = await forecast(asked.viewer, asked.team, [work])
    words = forecast_words(asked.team, found, finished)
    if stated.day:
        return replace(
            stated, lead=f"{stated.lead.rstrip(':')}. {words}", quotes_first=False, is_counted=True
        )
    held_up = [work_fact(each) for each in waits(asked.team) if set(each.holds_up) & set(work.item_ids)]
    caveat = f" {NOT_FOR_A_WAIT}" * bool(held_up and found)
    facts = without_repeats([work_fact(work), *held_up, *stated.facts])[:MOST_EVIDENCE]
    return Answer(
        f"I see no date for it. {words}{caveat}", facts, is_counted=True, day=found.likely if found else None
    )


async def _date_named(asked: Asked) -> Answer:
    """The date that was last named for something, or the day on which it was reported as done."""
    today = asked.team.today

    def is_dated(sentence: str) -> float:
        return float(bool(days_named(sentence, today)))

    if asked.question.is_about_the_past:
        facts = await _chosen(asked, Preference(says_it_is_over, 0.3, 0.2))
        return await _quoting(asked, "", facts)
    facts = await _chosen(asked, Preference(is_dated, 0.5, 0.2, for_a_decision=0.15))
    if not facts or not (days := _days_for_the_topic(await asked.talk(), facts[0])):
        is_over = facts and has(says_it_is_over, facts[0]) >= SURE
        return await _quoting(asked, "" if is_over else "I see no date for that. The closest:", facts)
    moved = len(set(days)) > 1 and facts[0].status is Status.DECIDED
    lead = asked.day(days[-1]) + (
        f", changed from {asked.day(days[0])}:" if moved else ", by the latest word:"
    )
    return replace(await _quoting(asked, lead, facts), day=days[-1])


async def duration(asked: Asked) -> Answer:
    """A length that someone stated, or else the working days that the work or the wait has taken."""
    talk = await asked.talk()
    facts = await _chosen(asked, Preference(gives_a_length, 0.4))
    work = _main_work(talk)
    is_stated = facts and has(gives_a_length, facts[0]) and not (work and work.kind is WorkKind.BLOCKER)
    if is_stated or not (facts and work) or work.first.day == (work.ended_in or work.latest).day:
        return await _quoting(asked, "", facts)
    team = asked.team
    end = team.calendar.day_of(work.ended) if work.ended else team.today
    span = count(team.calendar.age(work.first.day, end), "working day")
    ending = f"to {asked.day(end)}" if work.ended else "and still open"
    lead = f"{span}, from {asked.day(work.first.day)} {ending}:"
    return replace(await _quoting(asked, lead, [work_fact(work), *facts]), is_counted=True)


async def on_those_days(asked: Asked) -> Answer:
    """For a question that has days and no subject: what was said then that sounds most like its answer."""
    question = asked.question
    signs = {Intent.WHY: gives_a_reason, Intent.DURATION: gives_a_length}
    sign = signs.get(question.intent, says_it_is_over)
    said = await said_in(asked.viewer, asked.team, question.period) if question.period else []
    likely = [cut(fact, sign) for fact in said if has(sign, fact) >= LIKELY][:2]
    lead = "The closest that I have from then:" * bool(likely)
    return Answer(lead, tuple(likely), quotes_first=bool(likely), more=tuple(said))


async def decisions(asked: Asked) -> Answer:
    """What stands, with what it replaced. A later word that sounds like a decision outranks a recorded one."""
    question = asked.question
    if not question.topic:
        made = await standing_decisions(asked.viewer, asked.team)
        made = [
            d
            for d in made
            if asked.is_about(d.by) and (not question.period or d.source.day in question.period)
        ]
        lead = (
            f"{count(len(made), 'standing decision')}, newest first:" if made else asked.none("such decision")
        )
        return Answer(lead, tuple(map(decision_fact, made)), is_list=True)
    settles, talk = sounds(Label.DECISION), await asked.talk()
    facts = await _chosen(asked, Preference(settles, 0.3, 0.1, for_a_decision=0.2))
    strong = {each.fact.id for each in talk.near_the_best(0.7)}

    def is_settling(fact: Fact) -> bool:
        about_it = (each for each in sentences(fact) if fact.replying_to or talk.topic.held_by(terms(each)))
        return fact.status is Status.DECIDED or any(settles(each) >= SURE for each in about_it)

    settled = [fact for fact in facts if fact.id in strong and is_settling(fact)]
    if not settled:
        return await _quoting(asked, "No decision is recorded on that. The closest:", facts)
    last = max(settled, key=lambda fact: fact.at)
    later = (fact for fact in facts if fact.id in strong and fact.day > last.day)
    if against := next((fact for fact in later if _denies(talk, fact)), None):
        return await _quoting(asked, "A later word may have changed the decision:", [against, last, *facts])
    replaced = [decision_fact(each) for each in await replaced_by(asked.viewer, asked.team, [last.id])]
    earlier = any(fact.status is Status.DECIDED and fact.thread != last.thread for fact in settled)
    lead = (
        "It changed, and this stands now:"
        if replaced
        else "The later word stands:"
        if earlier
        else "What stands:"
    )
    return await _quoting(asked, lead, [last, *replaced[:1], *facts])


async def _chosen(asked: Asked, preference: Preference) -> list[Fact]:
    talk = await asked.talk()
    return chosen(talk, asked.question, preference) if talk.certainty else []


async def _quoting(asked: Asked, lead: str, facts: Sequence[Fact]) -> Answer:
    """An answer that the first fact completes, with the others as its evidence."""
    talk = await asked.talk()
    if talk.certainty is Certainty.CLOSE:
        lead = "I have nothing on exactly that. The closest:"
        facts = [fact for fact in facts if talk.topic.held_by(terms(fact.text))][:2]
    elif facts and (talk.topic.unheard or not lead) and talk.matches[0].own < PLAINLY:
        lead = "The closest that I have:"
    shown = without_repeats(await _with_what_is_replaced(asked, facts))[:MOST_EVIDENCE]
    return Answer(lead, shown, quotes_first=True) if shown else Answer()


async def _with_what_is_replaced(asked: Asked, facts: Sequence[Fact]) -> list[Fact]:
    """The facts, with a message marked as such if it made a decision that one of them has replaced."""
    decided = [fact.id for fact in facts if fact.status is Status.DECIDED]
    replaced = await replaced_by(asked.viewer, asked.team, decided) if decided else []
    by_source = {each.source: decision_fact(each) for each in replaced}
    return [by_source.get(fact.source, fact) if fact.source else fact for fact in facts]


def _tells_where_it_stands(talk: Talk, fact: Fact) -> bool:
    """A reply that does not name the topic is news of it only if it reports something, and is no mere opinion."""
    reports = sounds(Label.DOING, Label.DONE, Label.WAITING, Label.CLEARED, Label.DECISION)
    return not fact.replying_to or bool(talk.topic.held_by(terms(fact.words))) or has(reports, fact) >= 0.3


def _denies(talk: Talk, fact: Fact) -> bool:
    return any(_AGAINST.search(each) and talk.topic.share_in(terms(each)) >= 0.5 for each in sentences(fact))


def _main_work(talk: Talk, kind: WorkKind | None = None) -> Work | None:
    """The piece of work that the topic most likely names."""
    found = (talk.work[each.fact.id] for each in talk.near_the_best() if each.fact.id in talk.work)
    return next((work for work in found if kind in (None, work.kind)), None) if talk.certainty else None


def _days_for_the_topic(talk: Talk, fact: Fact) -> list[date]:
    """The days in the fact's dated sentence that says most about the topic."""
    dated = [each for each in sentences(fact) if days_named(each, fact.day)]
    best = max(dated, key=lambda each: talk.topic.share_in(terms(each)), default="")
    return [fact.due] if fact.due else days_named(best, fact.day)
