"""The action items, decisions and milestones that were heard in conversation, for a digest's thread."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, message, misread_button, section
from bot.adapters.slack.formatter import Formatter
from bot.core.milestones import MilestoneEvent
from bot.core.posts import Block, Message
from bot.core.work import NOBODY, Work
from bot.features.milestones import as_heard
from bot.tracking.decisions import Decision
from bot.tracking.milestones.fold import Milestone

MOST_SHOWN = 15


@dataclass(frozen=True)
class HeardDecision:
    """A decision from a conversation, and the earlier one on its subject."""

    decision: Decision
    earlier: Decision | None


def heard(
    fmt: Formatter,
    items: Sequence[Work],
    decisions: Sequence[HeardDecision],
    announced: Sequence[tuple[Milestone, MilestoneEvent]],
) -> Message | None:
    entries = [[as_heard(fmt, *each)] for each in announced]
    entries += [*(_decision(fmt, each) for each in decisions), *([_action(fmt, each)] for each in items)]
    if not entries:
        return None
    left_out = len(entries) - MOST_SHOWN
    return message(
        section(":pushpin: *Heard since the last digest.* Tell me if I got one wrong."),
        *(block for entry in entries[:MOST_SHOWN] for block in entry),
        context(f"And {left_out} more, each marked :pushpin: in the channel.") if left_out > 0 else None,
    )


def _action(fmt: Formatter, work: Work) -> Block:
    owner = "with no owner" if work.owner == NOBODY else f"for {fmt.name(work.owner)}"
    return section(
        f"*Action* {owner}: {fmt.words(work.text)}{fmt.due(work.due)} ({fmt.link(work.first)})",
        accessory=misread_button("Not an action", fmt.team.channel.id, work.first.ts, work.id),
    )


def _decision(fmt: Formatter, heard: HeardDecision) -> list[Block]:
    decision, earlier = heard.decision, heard.earlier
    line = f"*Decision* by {fmt.name(decision.by)}: {fmt.words(decision.text)} ({fmt.link(decision.source)})"
    reject = misread_button("Not a decision", decision.channel, decision.source.ts, decision.id)
    if earlier is None:
        return [section(line, accessory=reject)]
    other = f"{fmt.quote(earlier.text)} ({fmt.link(earlier.source)})"
    if not earlier.standing:
        return [section(line, f"It replaces {other}.", accessory=reject)]
    return [
        section(line, f"{other} was recorded by command, so it stands until someone replaces it."),
        actions(reject, button("Replace it", Action.REPLACE_DECISION, earlier.id, decision.id)),
    ]
