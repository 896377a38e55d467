"""How the sprint is going."""

from dataclasses import replace
from datetime import time

from bot.adapters.slack.formatter import count
from bot.core.work import Work
from bot.features.questions.lookups import subjects
from bot.features.questions.lookups.base import Asked
from bot.features.questions.models import Answer
from bot.queries.milestones import milestone_events
from bot.queries.work import work_since
from bot.tracking.facts import Fact, Status, work_fact
from bot.tracking.milestones.sprints import sprint_on, sprint_work

OF_EACH = 4


async def sprint(asked: Asked) -> Answer:
    """Its goal, and what is done, open and added. With no sprint set, what was said of one answers."""
    team = asked.team
    current = sprint_on(await milestone_events(asked.viewer, team), team.today)
    if current is None:
        about_it = replace(asked.question, topic=f"sprint {asked.question.topic}", core="sprint")
        said = await subjects.status(replace(asked, question=about_it))
        return replace(said, lead=f"No sprint is set here, so I follow none. {said.lead}".strip())
    event, days = current.goal, current.days
    goal = (
        [Fact(event.id, event.by, Status.SET_GOAL, event.said.name, event.source.at, event.source)]
        if event
        else []
    )
    if days.first > team.today:
        return Answer(f"The first sprint runs {asked.period(days)}.", tuple(goal), is_counted=True)
    found = sprint_work(
        team, await work_since(asked.viewer, team, team.calendar.moment(days.first, time())), days
    )

    def fact(work: Work) -> Fact:
        plain = work_fact(work) if work.is_open else replace(work_fact(work), status=Status.FINISHED)
        return replace(plain, risk="added since the start" * (work in found.added))

    held_up = [work_fact(each) for each in found.waits if each.is_open][:2]
    still_open, done = list(map(fact, found.open)), list(map(fact, found.done))
    left = team.calendar.age(team.today, days.last)
    lead = (
        f"The sprint {asked.period(days)} has {count(left, 'working day')} left after today"
        f"{'' if goal else ', and no goal'}. {len(done)} done and {len(still_open)} open, "
        f"of which {len(found.added)} added since the start."
    )
    first = (*goal, *held_up, *still_open[: OF_EACH - len(held_up) // 2], *done[:OF_EACH])
    rest = (each for each in (*still_open, *done) if each not in first)
    return Answer(lead, (*first, *rest), is_list=True, is_counted=True, day=days.last)
