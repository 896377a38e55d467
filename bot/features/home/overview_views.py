"""The lines that Home and the morning brief share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.adapters.slack.blocks import context, sections
from bot.adapters.slack.formatter import Formatter, count, listed
from bot.core.posts import Block
from bot.core.work import Work, WorkKind
from bot.features import digest
from bot.features.home.rules import Overview
from bot.tracking.areas import Specialty
from bot.tracking.digests import LEADING, PlannedRisk
from bot.tracking.milestones.outlook import Outlook
from bot.tracking.risks import Risk

CHANNELS_NAMED = 30
SHORT_QUOTE = 120
MILESTONES_IN_FULL = 4


@dataclass(frozen=True)
class ChannelOverview:
    """One channel's share of a private view."""

    fmt: Formatter
    overview: Overview
    precedents: Mapping[str, Work] = field(default_factory=dict)
    """By the id of a blocker: one like it that was solved."""
    areas: Sequence[Specialty] = ()
    memory_behind: bool = False
    milestones: Sequence[tuple[Outlook, Block | None]] = ()
    """Each with its chart, if that has been drawn."""

    @property
    def is_read(self) -> bool:
        """Whether the channel's history has been read, without which the view is partial."""
        return self.fmt.team.channel.read_until is not None

    @property
    def place(self) -> str:
        return f"<#{self.fmt.team.channel.id}>"


def own_work(parts: Sequence[ChannelOverview]) -> list[tuple[ChannelOverview, Work]]:
    """The viewer's blockers, and then their tasks, soonest due first."""
    blockers = [(part, work) for part in parts for work in part.overview.blockers]
    tasks = [(part, work) for part in parts for work in part.overview.tasks]
    return blockers + sorted(tasks, key=lambda each: (each[1].due is None, each[1].due))


def milestones(parts: Sequence[ChannelOverview]) -> list[tuple[ChannelOverview, Outlook, Block | None]]:
    """The milestones of all channels, soonest first."""
    found = ((part, outlook, chart) for part in parts for outlook, chart in part.milestones)
    return sorted(found, key=lambda each: each[1].milestone.day)


def item(part: ChannelOverview, work: Work) -> list[str]:
    """The lines for one piece of the viewer's own work, with an earlier fix if one is known."""
    fmt, blocker = part.fmt, work.kind is WorkKind.BLOCKER
    overdue = work.due is not None and work.due < fmt.team.today
    icon = ":no_entry:" if blocker else ":hourglass_flowing_sand:" if overdue else ":small_blue_diamond:"
    due = f" · *{'was due' if overdue else 'due'} {fmt.day(work.due)}*" if work.due and not blocker else ""
    line = f"{icon} {fmt.words(work.text)}{due} · since {fmt.link(work.first)} in {part.place}"
    solved = part.precedents.get(work.id)
    return [line, f"&gt; :bulb: {_precedent(fmt, work, solved)}"] if solved else [line]


def waiting(parts: Sequence[ChannelOverview], most: int) -> list[str]:
    """A line for each teammate who is waiting on the viewer."""
    lines = [
        f":raised_hand: *{part.fmt.name(work.owner)}:* {part.fmt.quote(work.text)} · "
        f"since {part.fmt.link(work.first)} in {part.place}"
        for part in parts
        for work in part.overview.waiting
    ]
    return at_most(lines, most)


def at_most(lines: Sequence[str], most: int) -> list[str]:
    """The first lines, and a count of any that are left out."""
    return [*lines[:most], *[f"_And {len(lines) - most} more._"] * (len(lines) > most)]


def team_risks(parts: Sequence[ChannelOverview], most: int) -> Iterator[Block]:
    """Each channel's risks, `most` in all, shared out so that a troubled channel cannot crowd out the others."""
    troubled = sorted((part for part in parts if part.overview.risks), key=lambda p: -len(p.overview.risks))
    for part in troubled[:most]:
        found, share = part.overview.risks, min(LEADING, max(1, most // len(troubled)))
        lines = [f"*{part.place}* · {count(len(found), 'risk')}{_state(part)}"]
        lines += [_risk(part.fmt, risk) for risk in found[:share]]
        more = f"_And {len(found) - share} more:_ `{part.fmt.commands.pm} digest` _there lists them._"
        yield from sections(lines + [more] * (len(found) > share))
    if rest := troubled[most:]:
        yield context(f"More risks in {_places(rest)}.")
    calm = [part for part in parts if not part.overview.risks]
    if read := [part for part in calm if part.is_read]:
        yield context(f":white_check_mark: No risks that I know of in {_places(read)}.")
    if unread := [part for part in calm if not part.is_read]:
        yield context(f"I can't tell yet for {_places(unread)}.")


def _risk(fmt: Formatter, risk: Risk) -> str:
    work = risk.work
    headline = digest.headline(
        fmt, [(PlannedRisk(work.id, work.owner, risk.kind, risk.days), work)], new=False
    )
    return f"{headline}\n&gt; {fmt.words(work.text, SHORT_QUOTE)} ({fmt.link(work.latest)})"


def _precedent(fmt: Formatter, work: Work, solved: Work) -> str:
    who = "You" if solved.owner == work.owner else fmt.name(solved.owner)
    return f"{who} {fmt.fix(solved)}"


def _places(parts: Sequence[ChannelOverview]) -> str:
    named = [f"{part.place}{_state(part)}" for part in parts[:CHANNELS_NAMED]]
    others = len(parts) - len(named)
    return listed(named + [count(others, "other channel")] * bool(others))


def _state(part: ChannelOverview) -> str:
    if not part.is_read:
        return " (still reading its history)"
    return " (paused)" * part.fmt.team.channel.settings.paused
