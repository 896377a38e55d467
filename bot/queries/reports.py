"""What was finished in a period, what has been asked of someone, and which dates lie ahead."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date, time

from bot.core.calendar import DAY
from bot.core.team import Team
from bot.core.updates import Period
from bot.language.classifier import Label, classify
from bot.language.wording import terms, wording
from bot.queries.decisions import standing_decisions
from bot.queries.talk import said_in
from bot.queries.tickets import ticket_named
from bot.queries.viewer import Viewer
from bot.queries.work import work_since
from bot.tracking.excerpts import announced, cut, sentences
from bot.tracking.facts import Fact, Status, decision_fact, work_fact
from bot.tracking.open_items import finished, people_named

LIKELY = 0.5
ASKED_WITHIN = 10 * DAY
DATES_ARE_NAMED_WITHIN = 45 * DAY


async def shipped(viewer: Viewer, team: Team, period: Period, people: Collection[str] = ()) -> list[Fact]:
    """What these people, or else anyone, finished: the work that was followed, then what else they said was done."""
    work = await work_since(viewer, team, team.calendar.moment(period.first, time()))
    theirs = (each for each in finished(team, work, period) if not people or each.owner in people)
    # Whether it was late is no part of a list of what was achieved.
    facts = [replace(work_fact(each), status=Status.FINISHED) for each in theirs]
    for remark in await said_in(viewer, team, period, people) if people else ():
        told = {term for fact in facts if fact.at == remark.at for term in terms(fact.text)}
        done = [each for each in sentences(remark) if _sounds_done(each)]
        if news := [each for each in done if len(terms(each)) > 1 and told.isdisjoint(terms(each))]:
            facts.append(replace(remark, excerpt=" ".join(news), replying_to=""))
    return facts


async def unanswered(viewer: Viewer, team: Team, person: str) -> list[Fact]:
    """What the person has lately been asked by name, and has not settled since."""
    said = await said_in(viewer, team, Period(team.today - ASKED_WITHIN, team.today))
    # A request that became a task or a wait is followed as that.
    work = await work_since(viewer, team, team.now - ASKED_WITHIN)
    followed = {
        source
        for each in work
        if person in (each.owner, each.waiting_on) and not each.unsure
        for source in (each.first, *(event.source for event in each.timeline))
    }
    theirs, found = [fact for fact in said if fact.person == person], []
    for fact in said:
        asking = [
            each for each in sentences(fact) if _is_a_request(each) and person in people_named(team, each)
        ]
        if asking and fact.person != person and fact.source not in followed:
            request = cut(fact, asking.count)
            ticket = await ticket_named(viewer, team, request.words)
            is_closed = ticket and not ticket.now.stage.is_open and ticket.steps[-1].at > fact.at
            if not (is_closed or any(_settles(each, request) for each in theirs if each.at > fact.at)):
                found.append(request)
    return found


async def decided_dates(viewer: Viewer, team: Team) -> list[tuple[date, Fact]]:
    """The days to come that standing decisions name, soonest first."""
    return announced(map(decision_fact, await standing_decisions(viewer, team)), team.today, date.max)


async def mentioned_dates(
    viewer: Viewer, team: Team, days: Period, people: Collection[str] = ()
) -> list[tuple[date, Fact]]:
    """What these people, or else anyone, have said will happen on those days, soonest first."""
    lately = Period(team.today - DATES_ARE_NAMED_WITHIN, team.today)
    return announced(await said_in(viewer, team, lately, people), days.first, days.last)


def _sounds_done(sentence: str) -> bool:
    return classify(sentence).of(Label.DONE) >= (LIKELY / 2 if wording(sentence).ending else LIKELY)


def _is_a_request(sentence: str) -> bool:
    return sentence.endswith("?") or _asks_for_work(sentence)


def _asks_for_work(sentence: str) -> bool:
    return classify(sentence).of(Label.ACTION, Label.WAITING) >= LIKELY


def _settles(later: Fact, request: Fact) -> bool:
    """Any reply settles a question. "On Monday" does not deliver what was asked for, but word that it is done does."""
    in_its_thread = later.thread == request.thread
    if in_its_thread and not any(map(_asks_for_work, sentences(request))):
        return True
    done = (each for each in sentences(later) if classify(each).of(Label.DONE, Label.CLEARED) >= LIKELY)
    return any(in_its_thread or terms(each) & terms(request.words) for each in done)
