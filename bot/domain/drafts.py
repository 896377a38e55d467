"""The standup form's answers before a person has typed anything, and after they have ticked tasks off."""

from collections.abc import Iterable
from dataclasses import replace

from bot.domain.errors import UserError
from bot.domain.reading import split_due
from bot.domain.reading.form import TICK
from bot.domain.team import Team
from bot.domain.updates import Answers
from bot.domain.work import Work


def draft(team: Team, person: str) -> Answers:
    """Left as it is, it says that nothing has changed."""
    return Answers(
        doing="\n".join(map(line_for, team.tasks(person))),
        blockers="\n".join(map(line_for, team.blockers(person))),
    )


def line_for(work: Work) -> str:
    """Without its deadline: "by Friday", carried into next week, would say that the date has moved."""
    text = " ".join(work.text.split())
    try:
        return (split_due(text, work.quoted.day)[0] if work.due else text) or text
    except UserError:
        return text


def ticked_off(answers: Answers, tasks: Iterable[Work]) -> Answers:
    finished = [line_for(task) for task in tasks]
    done = [*(f"{TICK} {line}" for line in finished), answers.done]
    doing = [line for line in answers.doing.splitlines() if line.strip() not in finished]
    return replace(answers, done="\n".join(done).strip(), doing="\n".join(doing).strip())
