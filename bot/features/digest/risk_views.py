"""One entry of a digest: a risk, its age, a next step and its buttons."""

from collections.abc import Sequence

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, message, section
from bot.adapters.slack.formatter import Formatter, count, listed
from bot.core.origins import Origin
from bot.core.posts import Block, Message
from bot.core.work import NOBODY, Work, WorkKind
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
    who = "*Nobody*" if risk.person == NOBODY else who
    age = _age(work, max(each.days for each, _ in risks))
    return f"{_ICONS[risk.kind]} {who} {_state(fmt, risk, work, len(risks))} · {age}{' · new' * new}"


def quoted(fmt: Formatter, work: Work) -> str:
    """The work's own words, with links to where it was first and last mentioned."""
    since = f"{fmt.link(work.first)}, " if work.first.day != work.latest.day else ""
    ticket = work.ticket if work.latest.ts and (work.first.ts or not since) else None
    return f"&gt; {fmt.words(work.text)} ({since}{fmt.link(work.latest)}{fmt.ticket(ticket)})"


def next_step(fmt: Formatter, risk: PlannedRisk, work: Work) -> str | None:
    """What could be done and by whom, or None if the bot does not know who can act."""
    owner = fmt.name(work.owner)
    match risk.kind:
        case RiskKind.UNCOVERED if fmt.team.is_gone(risk.person):
            return "Next: anyone here can find it an owner, or drop it."
        case RiskKind.UNCOVERED if fmt.team.absence(risk.person):
            return f"Next: anyone here can find it an owner, or it waits for {owner}."
        case RiskKind.UNCOVERED:
            return f"Next: {owner} to hand it over, or move the date."
        case RiskKind.BLOCKER if work.waiting_on and (away := fmt.team.absence(work.waiting_on)):
            back = fmt.day(fmt.team.back_on(work.waiting_on, away))
            return f"Next: {owner} to ask someone else, since {fmt.name(work.waiting_on)} is away and back {back}."
        case RiskKind.BLOCKER if work.waiting_on:
            return f"Next: {fmt.name(work.waiting_on)} to say when this can move."
        case RiskKind.BLOCKER if work.party:
            return f"Next: {owner} to get a date from {_party(fmt, work)}."
        case RiskKind.SLIPPING if work.due and work.due >= fmt.team.today:
            return f"Next: {owner} to tell anyone who counts on the old date."
        case RiskKind.SLIPPING:
            return f"Next: {owner} to give a new date, or cut the scope."
        case RiskKind.STALLED:
            return f"Next: {owner} to say what is left, and whether pairing would help."
    return None


def undo_button(work_ids: Sequence[str]) -> Block:
    return button("Undo", Action.UNDO, ",".join(work_ids[:MOST_PER_BUTTON]))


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


def _party(fmt: Formatter, work: Work) -> str:
    """The outside party that is waited on. The name is from the blocker's messages, and is withdrawn with them."""
    if not work.party:
        return ""
    return (
        fmt.tag(Origin.WORDS, work.text) + fmt.tag(Origin.MESSAGE, work.first.ts) + fmt.prose(work.party, 40)
    )


def _age(work: Work, days: int) -> str:
    """A risk's age, with what the days are counted from, since a bare number reads as days late."""
    span = count(days, "working day")
    if work.kind is WorkKind.BLOCKER:
        return f"raised {span} ago" if days else "raised today"
    return f"open for {span}" if days else "open since today"


def _state(fmt: Formatter, risk: PlannedRisk, work: Work, people: int) -> str:
    due = fmt.day(work.due) if work.due else "its date"
    match risk.kind:
        case RiskKind.UNCOVERED if risk.person == NOBODY:
            return "has taken this action item"
        case RiskKind.UNCOVERED if fmt.team.is_gone(risk.person):
            return "has left, and this is still open"
        case RiskKind.UNCOVERED:
            return f"is away when this falls due, {due}"
        case RiskKind.BLOCKER:
            awaited = fmt.name(work.waiting_on) if work.waiting_on else _party(fmt, work)
            state = f"is waiting on {awaited}" if awaited else "is held up"
            release = ", which holds up a release" * work.holds_release
            return (state if people == 1 else "are held up by the same thing") + release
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


def wait_is_over(fmt: Formatter, work: Work) -> Message:
    """The direct message that tells a person that a teammate has ended their wait."""
    news = f"{fmt.quote(work.solution)} " if work.solution else ""
    return message(
        section(
            f"What you were waiting for in <#{fmt.team.channel.id}> seems to have come: "
            f"{news}({fmt.link(work.ended_in or work.latest)})",
            f"&gt; {fmt.words(work.text)} ({fmt.link(work.latest)})",
        ),
        actions(button("Still blocked", Action.STILL_BLOCKED, work.id)),
    )
