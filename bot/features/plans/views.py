"""A brief as tasks with owners."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, message, section, sections
from bot.adapters.slack.caveats import MEMORY_BEHIND
from bot.adapters.slack.formatter import Formatter, count, listed
from bot.core.origins import Origin
from bot.core.posts import Block, Message
from bot.features.assign import credentials, verdict_block
from bot.features.plans.rules import Breakdown, Conflict, Misfit
from bot.language.briefs import Brief, Requirement
from bot.tracking.availability import Obstacle, ObstacleKind
from bot.tracking.facts import Fact
from bot.tracking.proposals import Proposal

MOST_CONFLICTS = 10
OUT_OF_SCOPE_SHOWN = 4
# These are told among the conflicts, with their dates.
_ABSENT = (ObstacleKind.AWAY, ObstacleKind.AWAY_WHEN_DUE)


@dataclass(frozen=True)
class Task:
    """One task of a plan, with why its owner is proposed and what is in their way."""

    asked: Requirement
    proposal: Proposal
    evidence: Fact | None
    """There is none for an owner whom the brief names."""
    obstacle: Obstacle | None
    memory_behind: bool


def brief_posted(fmt: Formatter, person: str, brief: str) -> Message:
    """The post that shows the brief to the channel and starts its thread."""
    words = fmt.tag(Origin.AUTHOR, person) + fmt.prose(brief, 1000)
    return message(section(f"{fmt.name(person)} asked for a plan:", f"&gt; {words}"))


def plan(
    fmt: Formatter,
    key: str,
    brief: Brief,
    breakdown: Breakdown,
    tasks: Sequence[Task],
    conflicts: Sequence[Conflict],
) -> Message:
    origin = (
        "A language model split up the brief; the owners come from your history."
        if breakdown.by_model
        else "Without the language model, the brief's own bullets and sentences are the tasks."
    )
    coverage = "" if breakdown.uncovered else " Every requirement is covered."
    accept_all = actions(button("Accept all", Action.ACCEPT_PLAN, key, style="primary"))
    first = tasks[0].proposal
    tags = fmt.tag(Origin.AUTHOR, first.asked_by) + fmt.tag(Origin.MESSAGE, first.source.ts)
    ruled_out = listed(f"“{fmt.prose(each, 60)}”" for each in brief.out_of_scope[:OUT_OF_SCOPE_SHOWN])
    misfits = [f"• {_conflict(fmt, each)}" for each in conflicts[:MOST_CONFLICTS]]
    return message(
        section(f"*A plan in {count(len(tasks), 'task')}{fmt.due(brief.due)}.*{coverage}"),
        context(
            origin,
            *[f"{tags}Left out as out of scope: {ruled_out}."] * bool(ruled_out),
            *[f"I took {count(len(brief.background), 'sentence')} as background."] * bool(brief.background),
            *[MEMORY_BEHIND] * any(task.memory_behind for task in tasks),
        ),
        section(":warning: *Where it does not fit:*", *misfits) if misfits else None,
        *(block for number, task in enumerate(tasks, 1) for block in _task(fmt, number, task)),
        accept_all | {"block_id": Action.ACCEPT_PLAN} if any(e.proposal.suggested for e in tasks) else None,
    )


def uncovered(fmt: Formatter, breakdown: Breakdown, person: str, brief_ts: str) -> Message:
    """The list of the brief's requirements that no task covers."""
    tags = fmt.tag(Origin.AUTHOR, person) + fmt.tag(Origin.MESSAGE, brief_ts)
    lines = (f"• {tags}{fmt.prose(requirement, 160)}" for requirement in breakdown.uncovered)
    return message(*sections(["*No task covers these parts of the brief:*", *lines]))


def _task(fmt: Formatter, number: int, task: Task) -> list[Block]:
    proposal, obstacle = task.proposal, task.obstacle
    who = "No owner: nobody who can take it has reported work like it."
    if proposal.suggested:
        why = f"who {credentials(fmt, task.evidence)}" if task.evidence else "as the brief says"
        who = f"*{fmt.name(proposal.suggested)}*, {why}"
    if obstacle and not (obstacle.why in _ABSENT and obstacle.back_on):
        who += f", but {fmt.obstacle(obstacle)}"
    if task.asked.owner not in (None, proposal.suggested):
        who += f" The brief names {fmt.name(task.asked.owner or '')}, whom I cannot give work here."
    after = f" · after {_numbers([at + 1 for at in sorted(task.asked.after)])}" if task.asked.after else ""
    title = f"{number}. {fmt.words(proposal.text, 160)}{fmt.due(proposal.due)}{after}"
    return [section(title, who), verdict_block(fmt, proposal)]


def _conflict(fmt: Formatter, conflict: Conflict) -> str:
    tasks, person = conflict.tasks, conflict.person
    if conflict.away:
        return f"{fmt.name(person)} has {_numbers(tasks)}, and is away {fmt.period(conflict.away)}."
    if conflict.kind is Misfit.TOO_MANY:
        return f"{fmt.name(person)} would have {_numbers(tasks)}, with {fmt.load(person)}."
    if conflict.kind is Misfit.AFTER_THE_END:
        return f"Task {tasks[0]} is due after the date of the whole."
    return f"Task {tasks[0]} is due before task {tasks[1]}, which it depends on."


def _numbers(tasks: Sequence[int]) -> str:
    return f"task{'s' * (len(tasks) > 1)} {listed(map(str, tasks))}"
