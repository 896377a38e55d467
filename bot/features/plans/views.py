"""A brief as tasks with owners."""

from collections.abc import Sequence

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, message, section, sections
from bot.adapters.slack.caveats import MEMORY_BEHIND
from bot.adapters.slack.formatter import Formatter, count
from bot.core.origins import Origin
from bot.core.posts import Block, Message
from bot.features.assign import Advice, verdict_block
from bot.features.plans.rules import Breakdown
from bot.tracking.facts import Status
from bot.tracking.proposals import Proposal


def brief_posted(fmt: Formatter, person: str, brief: str) -> Message:
    """The post that shows the brief to the channel and starts its thread."""
    words = fmt.tag(Origin.AUTHOR, person) + fmt.prose(brief, 1000)
    return message(section(f"{fmt.name(person)} asked for a plan:", f"&gt; {words}"))


def plan(
    fmt: Formatter,
    key: str,
    breakdown: Breakdown,
    tasks: Sequence[tuple[Proposal, Advice]],
    memory_behind: bool,
) -> Message:
    origin = (
        "A language model split up the brief; the owners come from your history."
        if breakdown.by_model
        else "Without the language model, the brief's own bullets and sentences are the tasks."
    )
    coverage = "" if breakdown.uncovered else " Every requirement is covered."
    accept_all = actions(button("Accept all", Action.ACCEPT_PLAN, key, style="primary"))
    return message(
        section(f"*A plan in {count(len(tasks), 'task')}.*{coverage}"),
        context(origin, *[MEMORY_BEHIND] * memory_behind),
        *(block for number, task in enumerate(tasks, 1) for block in _task(fmt, number, *task)),
        accept_all | {"block_id": Action.ACCEPT_PLAN} if any(advice.owner for _, advice in tasks) else None,
    )


def uncovered(fmt: Formatter, breakdown: Breakdown, person: str, brief_ts: str) -> Message:
    """The list of the brief's requirements that no task covers."""
    tags = fmt.tag(Origin.AUTHOR, person) + fmt.tag(Origin.MESSAGE, brief_ts)
    lines = (f"• {tags}{fmt.prose(requirement, 160)}" for requirement in breakdown.uncovered)
    return message(*sections(["*No task covers these parts of the brief:*", *lines]))


def _task(fmt: Formatter, number: int, proposal: Proposal, advice: Advice) -> list[Block]:
    who = "No owner: nobody who can take it has reported work like it."
    if owner := advice.owner:
        fact = owner.evidence[0]
        history = (
            f"by a decision ({fmt.cite(fact)})"
            if fact.status is Status.DECIDED
            else f"who {fmt.fact_without_person(fact)}"
        )
        who = f"*{fmt.name(owner.person)}*, {history}"
    title = f"{number}. {fmt.words(proposal.text, 160)}{fmt.due(proposal.due)}"
    return [section(title, who), verdict_block(fmt, proposal)]
