"""The menu of look-ups. Each gives a whole answer in plain words, which a model may then put in its own."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.core.team import Team
from bot.features.questions.lookups import (
    milestones,
    open_items,
    people,
    reviewers,
    sprints,
    subjects,
    ticket_lists,
    tickets,
)
from bot.features.questions.lookups.base import Asked
from bot.features.questions.models import Answer
from bot.language.asking import Intent
from bot.language.questions import ABOUT_A_SUBJECT, Question
from bot.queries.insights import insights
from bot.queries.viewer import Viewer

_MENU: dict[Intent, Callable[[Asked], Awaitable[Answer]]] = {
    Intent.CURRENT_WORK: people.current_work,
    Intent.FINISHED_WORK: people.finished_work,
    Intent.ABSENCES: people.absences,
    Intent.EXPERTS: people.experts,
    Intent.ROOM: people.room,
    Intent.OVERLOAD: people.room,
    Intent.NEXT_TASK: people.next_task,
    Intent.BLOCKERS: open_items.blockers,
    Intent.AWAITED: open_items.blockers,
    Intent.REVIEWS: open_items.reviews,
    Intent.ACTIONS: open_items.actions,
    Intent.DUE: open_items.due,
    Intent.RISKS: open_items.risks,
    Intent.REMAINING: open_items.risks,
    Intent.CHANGES: open_items.changes,
    Intent.PATTERN: open_items.trouble,
    Intent.DECISIONS: subjects.decisions,
    Intent.STATUS: subjects.status,
    Intent.SAME: subjects.status,
    Intent.OWNER: subjects.owner,
    Intent.WHY: subjects.why,
    Intent.WHEN: subjects.when,
    Intent.DURATION: subjects.duration,
    Intent.FIX: subjects.fix,
    Intent.SPRINT: sprints.sprint,
}
# "Why?" and "since when?" about a person are about what holds them up.
_OF_A_PERSON = {
    Intent.WHY: open_items.blockers,
    Intent.DURATION: open_items.blockers,
    Intent.WHEN: people.dates,
}
REFUSALS = {
    Intent.ATTENDANCE: "I keep no list of who has not posted. Silence only means that I don't know.",
    Intent.JUDGEMENT: (
        "I don't rank or judge people, and I keep nothing on anyone's mood, health or reasons for being away. "
        "I can say what someone is working on, has finished or is waiting for."
    ),
}
NOT_UNDERSTOOD = "I didn't understand that. Name a person, a piece of work or a day, and I'll look."


async def look_up(viewer: Viewer, team: Team, question: Question) -> Answer:
    """Run the look-up for this kind of question. Where it has nothing on the topic, what was said answers."""
    asked = Asked(viewer, team, question)
    if question.intent in REFUSALS:
        return Answer(REFUSALS[question.intent])
    for particular in (reviewers.answer, ticket_lists.answer, milestones.answer, tickets.answer):
        if answer := await particular(asked):
            return answer
    find = _MENU.get(question.intent, subjects.detail)
    if question.intent in (*ABOUT_A_SUBJECT, Intent.SAME) and not question.topic:
        if not (question.people or question.period):
            return Answer(NOT_UNDERSTOOD)
        find = _OF_A_PERSON.get(question.intent, people.current_work)
        find = find if question.people else subjects.on_those_days
    found = await find(asked)
    return asked.with_search(
        replace(found, is_counted=found.is_counted or bool(found.lead and not found.facts))
    )


async def with_insights(viewer: Viewer, team: Team, question: Question, found: Answer) -> Answer:
    """Adds each of Hindsight's insights as a hint for the model, and the records that it rests on as facts."""
    pattern = question.text if question.intent is Intent.PATTERN else None
    topic = question.topic if found.facts and not (question.people or question.period) else None
    for insight in await insights(viewer, team, pattern, topic):
        found = replace(found, more=(*found.more, *insight.facts), hints=(*found.hints, insight.text))
    return found
