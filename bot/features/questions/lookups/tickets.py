"""Where a linked ticket stands, asked by its key."""

from dataclasses import replace

from bot.core.trackers import Stage
from bot.core.work import WorkKind
from bot.features.questions.lookups.base import Asked, without_repeats
from bot.features.questions.models import Answer
from bot.language.asking import Intent
from bot.language.milestone_questions import asks_for_a_forecast
from bot.language.ticket_keys import keys_in
from bot.language.wording import wording
from bot.queries.tickets import as_work, ticket_named
from bot.tracking.facts import Status, work_fact

SAID_OF_IT = 2
_ABOUT_ITS_STATE = (
    Intent.STATUS,
    Intent.OWNER,
    Intent.FACT,
    Intent.BLOCKERS,
    Intent.REVIEWS,
    Intent.DUE,
    Intent.WHEN,
)
_STAGES = {
    Stage.TODO: "is not started",
    Stage.DOING: "is in progress",
    Stage.DONE: "is done",
    Stage.DROPPED: "was dropped",
}
_OF_A_PULL = {
    Stage.TODO: "is a draft",
    Stage.DOING: "is open",
    Stage.DONE: "was merged",
    Stage.DROPPED: "was closed unmerged",
}


async def answer(asked: Asked) -> Answer | None:
    """The tracker's word, with any wait and what was last said of it. A question about a detail is left to a search."""
    question, team = asked.question, asked.team
    if (
        question.intent not in _ABOUT_ITS_STATE
        or wording(question.core).subject
        or asks_for_a_forecast(question.text)
    ):
        return None
    ticket = await ticket_named(asked.viewer, team, f"{question.text} {question.topic}")
    if ticket is None:
        return None
    now, itself = ticket.now, work_fact(as_work(team, ticket))
    when = f" on {asked.day(ticket.steps[-1].at.date())}" * (not now.stage.is_open)
    due = f", due {asked.day(now.due)}" if now.due and now.stage.is_open else ""
    stage = (_OF_A_PULL if now.is_pull else _STAGES)[now.stage].replace("is done", "was done")
    waits = [work_fact(e) for e in team.work if e.ticket_id == ticket.id and e.kind is WorkKind.BLOCKER]
    talk = (
        [e.fact for e in (await asked.talk()).matches if e.fact.status is Status.SAID]
        if question.topic
        else []
    )
    said = sorted((e for e in talk if keys_in(e.words) & keys_in(now.key)), key=lambda e: e.at, reverse=True)
    status = (
        Status.WORKING
        if now.stage is Stage.DOING
        else Status.FINISHED
        if now.stage is Stage.DONE
        else itself.status
    )
    facts = without_repeats([replace(itself, status=status), *waits, *said[:SAID_OF_IT]])
    return Answer(f"By the tracker, {now.key} {stage}{when}{due}.", facts, is_counted=True, day=now.due)
