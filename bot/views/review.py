"""A review, as a message and as a Markdown file. They say the same, but the file leaves nothing out."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.domain.posts import Block, File, Message
from bot.domain.review import Aged, Area, Review
from bot.domain.work import Work
from bot.views.blocks import context, message, note, section
from bot.views.markdown import MarkdownPen, escape
from bot.views.pen import Pen, count, listed
from bot.views.review_chart import described

QUOTE = 110
# Six of these are within the limit of one message.
LONGEST_PART = 1800
LINKS_SHOWN = 3


@dataclass(frozen=True)
class _Part:
    emoji: str
    title: str
    lines: Sequence[str]
    most: int
    """How many lines a message shows."""
    remark: str = ""


def in_thread(pen: Pen, review: Review) -> Message:
    claims = {"since": review.span.since.isoformat(), "until": review.span.until.isoformat()}
    return message(*_blocks(pen, review, "Weekly review"), claims=claims)


def in_private(pen: Pen, review: Review) -> Message:
    files = "The chart and the whole review as Markdown follow in your direct messages with me."
    return message(*_blocks(pen, review, "Review"), context(files))


def nothing(pen: Pen, review: Review) -> Message:
    return note(f"I have no work, decision or blocker to review {pen.period(review.days)}.")


def not_attached(pen: Pen, cause: str) -> Message:
    return note(
        f"Slack would not take the review's chart and Markdown file (`{cause}`). "
        f"Once I may share files, `{pen.commands.pm} review` sends them."
    )


def markdown(pen: Pen, review: Review) -> File:
    pen, days = MarkdownPen(pen.team, pen.workspace_url, pen.commands), review.days
    lines = [
        f"# Review of \\#{escape(pen.team.channel.name)}, {days.first} to {days.last}",
        "",
        _totals(review),
    ]
    for part in _parts(pen, review):
        remark = [f"{part.remark[0].upper()}{part.remark[1:]}.", ""] if part.remark else []
        lines += ["", f"## {part.title}", "", *remark, *(f"- {line}" for line in part.lines)]
    lines += ["", "## The chart's figures", "", *(f"- {each}" for each in described(review)), ""]
    name = file_name(pen, review, "md")
    return File(name, name, "\n".join(lines).encode())


def file_name(pen: Pen, review: Review, extension: str) -> str:
    return f"review-{pen.team.channel.name}-{review.days.last}.{extension}"


def _blocks(pen: Pen, review: Review, title: str) -> list[Block]:
    days = " to ".join(dict.fromkeys(map(pen.day, (review.days.first, review.days.last))))
    return [section(f"*{title}, {days}*", _totals(review)), *map(_section, _parts(pen, review))]


def _section(part: _Part) -> Block:
    shown = [f"• {line}" for line in part.lines[: part.most]]
    while sum(map(len, shown)) > LONGEST_PART:
        shown.pop()
    more = len(part.lines) - len(shown)
    return section(
        f":{part.emoji}: *{part.title}*" + f" · {part.remark}" * bool(part.remark),
        *shown,
        f"_{more} more in the Markdown file_" if more else None,
    )


def _totals(review: Review) -> str:
    still = len(review.blocked) + len(review.quiet)
    blockers = [f"{len(review.cleared)} cleared"] * bool(review.cleared) + [f"{still} not cleared"] * bool(
        still
    )
    totals = [f"{len(review.shipped)} shipped", f"{len(review.carried)} carried over"]
    totals += [count(len(review.decided), "decision")] * bool(review.decided)
    return " · ".join([*totals, f"blockers: {', '.join(blockers)}" if blockers else "no blockers"])


def _parts(pen: Pen, review: Review) -> list[_Part]:
    decided = [
        f"{pen.quote(each.text, 2 * QUOTE)} · {pen.name(each.by)}, {pen.link(each.source)}"
        for each in review.decided
    ]
    blockers = [
        *(f"Still open: {_open(pen, each)}" for each in review.blocked),
        *(f"Gone quiet: {_quiet(pen, each.work)}" for each in review.quiet),
        *(_cleared(pen, each) for each in review.cleared),
    ]
    areas = [_area(pen, area) for area in review.areas]
    parts = [
        _Part("package", "Shipped", [_shipped(pen, work) for work in review.shipped], 8),
        _Part(
            "hourglass_flowing_sand",
            "Carried over",
            [_open(pen, each) for each in review.carried],
            5,
            "oldest first",
        ),
        _Part("memo", "Decided", decided, 5),
        _Part("construction", "Blockers", blockers, 6, _time_to_clear(review)),
        _Part("repeat", "Keeps coming back", [_returning(pen, times) for times in review.returning], 3),
        _Part("key", "Rests on one person", areas, 3, "pairing or a write-up would keep these moving"),
    ]
    return [part for part in parts if part.lines]


def _named(pen: Pen, work: Work) -> str:
    return f"{pen.quote(work.text, QUOTE)} · {pen.name(work.owner)}"


def _shipped(pen: Pen, work: Work) -> str:
    if work.ended_in:
        return f"{_named(pen, work)}, {pen.link(work.ended_in)}"
    return f"{_named(pen, work)}, {pen.link(work.latest)}, since marked as done"


def _open(pen: Pen, aged: Aged) -> str:
    age = f" ({count(aged.days, 'working day')})" if aged.days else ""
    return f"{_named(pen, aged.work)}, since {pen.link(aged.work.first)}{age}"


def _quiet(pen: Pen, work: Work) -> str:
    return f"{_named(pen, work)}, last mentioned {pen.link(work.latest)}"


def _cleared(pen: Pen, aged: Aged) -> str:
    work = aged.work
    took = {None: "", 0: " the same day"}.get(aged.days, f" in {count(aged.days or 0, 'working day')}")
    links = dict.fromkeys(pen.link(source) for source in (work.first, work.ended_in) if source)
    return f"Cleared{took}: {_named(pen, work)}, {' to '.join(links)}"


def _time_to_clear(review: Review) -> str:
    usual = review.days_to_clear
    if usual is None or len(review.cleared) < 2:
        return ""
    return f"the median time to clear was {usual:g} working day{'s' * (usual != 1)}"


def _returning(pen: Pen, times: Sequence[Aged]) -> str:
    def once(aged: Aged) -> str:
        cleared = aged.cleared and aged.days is not None
        took = f", cleared in {count(aged.days or 0, 'working day')}" if cleared else ""
        return f"{pen.name(aged.work.owner)}, {pen.link(aged.work.first)}{took}"

    latest = "; ".join(map(once, times[-LINKS_SHOWN:]))
    lately = ", most lately" * (len(times) > LINKS_SHOWN)
    return f"{pen.quote(times[-1].work.text, QUOTE)} · {len(times)} times{lately}: {latest}"


def _area(pen: Pen, area: Area) -> str:
    links = list(dict.fromkeys(pen.link(work.quoted) for work in area.work))[:LINKS_SHOWN]
    return (
        f"Work on {pen.quote(area.name)} has no second person: "
        f"I have seen it only in {pen.name(area.person)}'s updates ({listed(links)})"
    )
