"""One entry of a digest: a risk, its age, a next step and its buttons."""

from collections.abc import Sequence

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, message, section
from bot.adapters.slack.formatter import Formatter, count, listed
from bot.core.posts import Block, Message
from bot.core.work import Work, WorkKind
from bot.tracking.digests import PlannedRisk
from bot.tracking.risks import RiskKind

# From this many working days on, a blocker gets a button that asks the person waited on.
OLD_BLOCKER = 2
# As many work ids as fit in one action id.
MOST_PER_BUTTON = 12

_ICONS = {
    RiskKind.UNCOVERED: ":red_circle:",
    RiskKind.BLOCKER: ":no_entry:",
    RiskKind.SLIPPING: ":hourglass_flowing_sand:",
    RiskKind.STALLED: ":turtle:",
}


def headline(fmt: Formatter, risks: Sequence[tuple[PlannedRisk, Work]], new: bool) -> str:
    """The first line of an entry: whose risk it is, of what kind, and how old."""
    risk, work = risks[0]
    who = listed(dict.fromkeys(f"*{fmt.name(each.person)}*" for each, _ in risks))
    age = _age(work, max(each.days for each, _ in risks))
    return f"{_ICONS[risk.kind]} {who} {_state(fmt, risk, work, len(risks))} · {age}{' · new' * new}"


def quoted(fmt: Formatter, work: Work) -> str:
    """The work's own words, with links to where it was first and last mentioned."""
    since = f"{fmt.link(work.first)}, " if work.first.day != work.latest.day else ""
    return f"&gt; {fmt.words(work.text)} ({since}{fmt.link(work.latest)})"


def next_step(fmt: Formatter, risk: PlannedRisk, work: Work) -> str:
    match risk.kind:
        case RiskKind.UNCOVERED:
            otherwise = "drop it" if fmt.team.is_gone(risk.person) else "move the date"
            return f"Next: give it to someone else, or {otherwise}."
        case RiskKind.BLOCKER if work.waiting_on:
            return f"Next: check with {fmt.name(work.waiting_on)} when this can move."
        case RiskKind.BLOCKER:
            return (
                "Next: escalate it, or plan around it."
                if risk.days > OLD_BLOCKER
                else "Next: see who can clear it."
            )
        case RiskKind.SLIPPING if work.due and work.due >= fmt.team.today:
            return "Next: tell anyone who counts on the old date."
        case RiskKind.SLIPPING:
            return "Next: agree a new date, or cut the scope."
        case RiskKind.STALLED:
            return "Next: ask whether it would help to split it or to pair."


def buttons(fmt: Formatter, risks: Sequence[tuple[PlannedRisk, Work]]) -> Block:
    risk, work = risks[0]
    subject = ",".join(each.work for each, _ in risks[:MOST_PER_BUTTON])
    elements = [button("Resolved", Action.RESOLVE, subject), button("Not a risk", Action.NOT_A_RISK, subject)]
    if risk.kind is RiskKind.UNCOVERED and work.kind is WorkKind.TASK:
        elements.append(button("Find an owner", Action.REASSIGN, risk.work))
    waited_on = work.waiting_on
    if (
        risk.kind is RiskKind.BLOCKER
        and risk.days >= OLD_BLOCKER
        and waited_on
        and fmt.team.may_message(waited_on)
    ):
        elements.append(button(f"Ask {fmt.team.name(waited_on)}"[:75], Action.ASK_WAITED_ON, risk.work))
    return actions(*elements)


def _age(work: Work, days: int) -> str:
    """A risk's age, with what the days are counted from, since a bare number reads as days late."""
    span = count(days, "working day")
    if work.kind is WorkKind.BLOCKER:
        return f"raised {span} ago" if days else "raised today"
    return f"open for {span}" if days else "open since today"


def _state(fmt: Formatter, risk: PlannedRisk, work: Work, people: int) -> str:
    due = fmt.day(work.due) if work.due else "its date"
    match risk.kind:
        case RiskKind.UNCOVERED if fmt.team.is_gone(risk.person):
            return "has left, and this is still open"
        case RiskKind.UNCOVERED:
            return f"is away when this falls due, {due}"
        case RiskKind.BLOCKER:
            return "is held up" if people == 1 else "are held up by the same thing"
        case RiskKind.SLIPPING if work.earlier_due and work.due and work.due >= fmt.team.today:
            return f"moved this from {fmt.day(work.earlier_due)} to {due}"
        case RiskKind.SLIPPING:
            return f"had this down for {due}"
        case RiskKind.STALLED:
            return f"has listed this in {count(work.updates, 'update')}"


def still_blocked(fmt: Formatter, work: Work) -> Message:
    """The direct message that asks whether a blocker still holds."""
    return message(
        section(
            f"Is this still holding you up in <#{fmt.team.channel.id}>?",
            f"&gt; {fmt.words(work.text)} ({fmt.link(work.latest)})",
        ),
        context("You haven't mentioned it lately, so it has left the digest. I won't ask again."),
        actions(
            button("Resolved", Action.RESOLVE, work.id),
            button("Still blocked", Action.STILL_BLOCKED, work.id),
        ),
    )


def waited_on(fmt: Formatter, work: Work) -> Message:
    """The direct message that tells a person that a teammate is waiting on them."""
    return message(
        section(
            f"{fmt.name(work.owner)} is waiting on something in <#{fmt.team.channel.id}>, and a teammate "
            "asked me to check whether you can help it along:",
            f"&gt; {fmt.words(work.text)} ({fmt.link(work.latest)})",
        ),
        actions(button("Resolved", Action.RESOLVE, work.id)),
    )
