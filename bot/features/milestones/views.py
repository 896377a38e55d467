"""A milestone as a line or as a card, and what is posted when one changes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, divider, message, section
from bot.adapters.slack.caveats import MEMORY_BEHIND
from bot.adapters.slack.formatter import Formatter, count
from bot.core.milestones import Announcement, Change, MilestoneEvent
from bot.core.posts import Block, Message
from bot.features.milestones import words
from bot.tracking.facts import Fact, Status, work_fact
from bot.tracking.milestones.fold import Milestone
from bot.tracking.milestones.outlook import Outlook, Verdict
from bot.tracking.milestones.sprints import Sprint

QUOTE = 110
IN_FULL, IN_A_LIST = 8, 3
CARDS_IN_A_LIST = 4
_ICONS = {
    Verdict.ON_TRACK: ":large_green_circle:",
    Verdict.AT_RISK: ":large_orange_circle:",
    Verdict.LATE: ":red_circle:",
    Verdict.UNKNOWN: ":white_circle:",
    Verdict.MET: ":white_check_mark:",
    Verdict.DROPPED: ":wastebasket:",
}


def one_line(fmt: Formatter, found: Outlook, marked_up: bool = True) -> str:
    """Its name, date, verdict and progress."""
    milestone, team = found.milestone, fmt.team
    name, source = fmt.words(milestone.name), milestone.latest.source
    days_left = team.calendar.age(team.today, milestone.day)
    ahead = f", in {count(days_left, 'working day')}" if days_left and not milestone.ended else ""
    verdict = words.in_a_sentence(team, found)
    parts = (
        f"{_ICONS[found.verdict]} *{name}*" if marked_up else name,
        f"{fmt.day(milestone.day)}{ahead} (set {fmt.link(source)})",
        verdict[0].upper() + verdict[1:],
        words.progress(found),
    )
    return " · ".join(filter(None, parts))


def card(fmt: Formatter, found: Outlook, most: int = IN_FULL, place: str = "") -> list[Block]:
    """All that is known of a milestone, with its buttons. Each list shows `most` entries."""
    team, threatening = fmt.team, {threat.work.id for threat in found.threats}
    others = (each for each in (*found.left, *found.unheard) if each.id not in threatening)
    left = {e.id: replace(work_fact(e), risk="no word lately" * (e in found.unheard)) for e in others}
    is_in_doubt = found.verdict is Verdict.UNKNOWN and bool(found.left)
    lists = (
        _listed(
            fmt,
            "What threatens it",
            [*found.doubts, *(words.threat_fact(team, e) for e in found.threats)],
            most,
        ),
        _listed(fmt, "May bear on it", list(map(work_fact, found.other_waits)), most * is_in_doubt),
        _listed(fmt, "Also left" if found.threats else "Left", list(left.values()), most),
        _listed(fmt, "Named as needed, with no work that I know of", found.unstarted, most),
        _listed(fmt, "Done", [replace(work_fact(each), status=Status.FINISHED) for each in found.done], most),
    )
    is_open = not found.milestone.ended and any(each not in found.unheard for each in found.left)
    notes = [words.milestone_forecast(team, found)] * is_open
    notes += [MEMORY_BEHIND] * found.memory_behind
    blocks = (
        section(one_line(fmt, found) + f" · {place}" * bool(place), *_earlier_dates(fmt, found.milestone)),
        *lists,
        context(*notes) if notes else None,
        _buttons(team.channel.id, found.milestone),
    )
    return list(filter(None, blocks))


def listing(
    fmt: Formatter, live: Sequence[Outlook], ended: Sequence[Milestone], sprint: Sprint | None
) -> Message:
    """The reply to `/pm milestones`."""
    pm, most = fmt.commands.pm, IN_FULL if len(live) == 1 else IN_A_LIST
    cards = [block for each in live[:CARDS_IN_A_LIST] for block in (*card(fmt, each, most), divider())]
    over = (
        f"{fmt.words(each.name)}, {fmt.day(each.day)}: "
        + ("done" if each.is_met else "dropped" if each.ended else "the date has passed")
        for each in ended
    )
    return message(
        *cards,
        *(section(one_line(fmt, each)) for each in live[CARDS_IN_A_LIST:]),
        None
        if live
        else section(f"No milestone is ahead. Set one with `{pm} milestone Spring launch by 3 May`."),
        section(_sprint_line(fmt, sprint)) if sprint else None,
        context("*Earlier*", *over) if ended else None,
        actions(button("New milestone", Action.DATE_MILESTONE, f"{fmt.team.channel.id},")),
    )


def changed(fmt: Formatter, by: str, said: Announcement, before: Milestone | None) -> Message:
    """The channel's notice that someone has set, moved or ended a milestone."""
    who, name = fmt.name(by), f"*{fmt.words(said.name or (before.name if before else ''))}*"
    why = f", because {fmt.quote(said.reason)}" if said.reason else ""
    if said.change is Change.MET:
        line = f":white_check_mark: {who} marked {name} as done."
    elif said.day is None:
        line = f":wastebasket: {who} dropped the milestone {name}{why}."
    elif before and before.day != said.day:
        line = f":calendar: {who} moved {name} from {fmt.day(before.day)} to *{fmt.day(said.day)}*{why}."
    else:
        line = f":triangular_flag_on_post: {who} set a milestone: {name}, by *{fmt.day(said.day)}*{why}."
    hint = f"Work joins it by its name, its meaning or this thread. `{fmt.commands.pm} milestones` shows how it stands."
    return message(section(line), None if before else context(hint))


def as_heard(fmt: Formatter, milestone: Milestone, event: MilestoneEvent) -> Block:
    """What was overheard of a milestone, with the button that says no."""
    is_new = event == milestone.events[0]
    day = next((each.day for each in milestone.dates if each.event == event), None)
    ending = "is done" if milestone.is_met else "is off"
    what = f"{'is due' if is_new else 'moves to'} {fmt.day(day)}" if day else ending
    return section(
        f"*Milestone* from {fmt.name(event.by)}: {fmt.words(milestone.name)} {what} ({fmt.link(event.source)})",
        accessory=_denial(fmt.team.channel.id, event, "Not a milestone" if is_new else "That's not so"),
    )


def sprint_changed(fmt: Formatter, by: str, change: Change, sprint: Sprint) -> Message:
    who = fmt.name(by)
    if change is Change.SPRINT_STOPPED:
        return message(section(f"{who} stopped the sprints."))
    if change is Change.SPRINT_GOAL:
        return message(section(f"{who} set the goal. {_sprint_line(fmt, sprint)}"))
    pm, (weeks, days) = fmt.commands.pm, divmod(sprint.length, 7)
    length = count(sprint.length, "day") if days else f"{count(weeks, 'week')} ({5 * weeks} weekdays)"
    return message(
        section(f"{who} started sprints of {length}. {_sprint_line(fmt, sprint)}"),
        context(f"They repeat until `{pm} sprint stop`. Give each its goal with `{pm} sprint goal …`."),
    )


def _sprint_line(fmt: Formatter, sprint: Sprint) -> str:
    goal = f": {fmt.quote(sprint.goal.said.name)}" if sprint.goal else ", with no goal yet"
    return f":runner: *Sprint* {fmt.period(sprint.days)}{goal}"


def _earlier_dates(fmt: Formatter, milestone: Milestone) -> list[str]:
    lines = []
    for before, after in reversed(list(zip(milestone.dates, milestone.dates[1:], strict=False))):
        event = after.event or milestone.latest
        why = f", because {fmt.quote(event.said.reason)}" if event.said.reason else ", with no reason given"
        lines.append(
            f"Was {fmt.day(before.day)}, until {fmt.name(event.by)} moved it ({fmt.link(event.source)}){why}"
        )
    return lines[:IN_FULL]


def _listed(fmt: Formatter, heading: str, facts: Sequence[Fact], most: int) -> Block | None:
    shown = f"_And {len(facts) - most} more._" * (len(facts) > most)
    lines = (f"• {fmt.fact(fact, QUOTE)}" for fact in facts[:most])
    return section(f"*{heading}*", *lines, shown) if facts and most else None


def _buttons(channel: str, milestone: Milestone) -> Block:
    subject, first = f"{channel},{milestone.id}", milestone.events[0]
    if milestone.ended:
        return actions(button("Reopen", Action.DATE_MILESTONE, subject))
    return actions(
        button("Change the date", Action.DATE_MILESTONE, subject),
        button("Add or remove work", Action.SCOPE_MILESTONE, subject),
        button("Mark as done", Action.MEET_MILESTONE, subject),
        _denial(channel, first, "Not a milestone")
        if milestone.is_only_heard
        else button("Drop", Action.DROP_MILESTONE, subject),
    )


def _denial(channel: str, event: MilestoneEvent, label: str) -> Block:
    return button(label, Action.DENY_MILESTONE, f"{channel},{event.source.ts}")
