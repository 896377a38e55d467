"""The standup form's answers before a person has typed anything, and after they have ticked tasks off."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import accumulate

from bot.core.calendar import DAY, WEEK
from bot.core.linked_tickets import LinkedTicket
from bot.core.mentions import as_typed
from bot.core.team import Team
from bot.core.trackers import Stage
from bot.core.updates import Answers
from bot.core.work import Work
from bot.language.reading.form import TICK
from bot.tracking.titles import title_of

LONGEST_ANSWER = 2500


def draft(team: Team, person: str, tickets: Sequence[LinkedTicket] = ()) -> Answers:
    """What the form opens with: their open work, and what their own tickets have done since their last update."""
    latest = team.status(person).latest
    since = max(latest.at if latest else team.now - DAY, team.now - WEEK)
    closed = [each for each in tickets if each.now.stage is Stage.DONE and each.steps[-1].at > since]
    in_hand = {work.ticket_id for work in team.work if work.owner == person}
    pulls = [
        e
        for e in tickets
        if e.now.is_pull and e.now.stage.is_open and e.id not in in_hand and e.now.updated > since
    ]
    return Answers(
        done="\n".join(f"{TICK} {each.label}" for each in closed),
        doing="\n".join(
            [
                *(title_of(e) for e in team.tasks(person) if not (e.ticket and e.tentative)),
                *(e.label for e in pulls),
            ]
        ),
        blockers="\n".join(map(title_of, team.blockers(person))),
    )


def boxed(team: Team, answer: str) -> tuple[str, str]:
    """Split an answer into the whole lines that its box has room for, and the rest."""
    lines = answer.splitlines()
    ends = accumulate(len(as_typed(team, line)) + 1 for line in lines)
    fitting = sum(end <= LONGEST_ANSWER + 1 for end in ends)
    return "\n".join(lines[:fitting]), "\n".join(lines[fitting:])


def with_unshown(team: Team, answers: Answers, filled_with: Answers) -> Answers:
    """Put back the lines that a box had no room for, since their author did not take them out."""

    def whole(typed: str, filled: str) -> str:
        return f"{typed}\n{boxed(team, filled)[1]}".strip()

    return replace(
        answers,
        done=whole(answers.done, filled_with.done),
        doing=whole(answers.doing, filled_with.doing),
        blockers=whole(answers.blockers, filled_with.blockers),
    )


def carried_over(team: Team, person: str, day: date) -> set[str]:
    """The lines for work that the team heard of on an earlier day."""
    return {title_of(work) for work in team.work if work.owner == person and work.first.day < day}


def ticked_off(answers: Answers, tasks: Iterable[Work]) -> Answers:
    """The answers with the ticked tasks moved from the plan to what was done."""
    finished = [title_of(task) for task in tasks]
    done = [*(f"{TICK} {line}" for line in finished), answers.done]
    doing = [line for line in answers.doing.splitlines() if line.strip() not in finished]
    return replace(answers, done="\n".join(done).strip(), doing="\n".join(doing).strip())
