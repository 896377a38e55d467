"""A review, as a message and as a Markdown file. They say the same, but the file leaves nothing out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.adapters.slack.blocks import context, message, note, section
from bot.adapters.slack.formatter import Pen, count, listed
from bot.adapters.slack.tracing import tags_in, visible
from bot.core.origins import Origin, Quotation
from bot.core.posts import Block, File, Message
from bot.core.work import State, Work, WorkKind
from bot.features.review.areas import Area
from bot.features.review.chart import described
from bot.features.review.markdown import MarkdownPen, escape
from bot.features.review.rules import Aged, Review

QUOTE = 110
# With their links. All the parts at their fullest are within the limit of one message.
ROOM_PER_LINE = 260
LEAST_ROOM = 1200
LINKS_SHOWN = 3
# The heading says how the work stood, and a quotation that opens so would repeat or contradict it.
_STATUS = re.compile(
    r"^(?:(?:today|now|next|still|i|i['’]m|i am) )*(?:finished|shipped|completed|(?:working|starting|still) on) "
    r"(?!(?:with|up|off|to|and|in|on|it)\b)(?=\S+ \S)",
    re.I,
)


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
    name, text = file_name(pen, review, "md"), "\n".join(lines)
    quotations = [Quotation("", 0, *found) for found in tags_in(text)]
    return File(name, name, visible(text).encode(), quotations=quotations)


def file_name(pen: Pen, review: Review, extension: str) -> str:
    return f"review-{pen.team.channel.name}-{review.days.last}.{extension}"


def _blocks(pen: Pen, review: Review, title: str) -> list[Block]:
    days = " to ".join(dict.fromkeys(map(pen.day, (review.days.first, review.days.last))))
    return [section(f"*{title}, {days}*", _totals(review)), *map(_section, _parts(pen, review))]


def _section(part: _Part) -> Block:
    shown = [f"• {line}" for line in part.lines[: part.most]]
    while len(visible("".join(shown))) > max(LEAST_ROOM, ROOM_PER_LINE * part.most):
        shown.pop()
    more = len(part.lines) - len(shown)
    return section(
        f":{part.emoji}: *{part.title}*" + f" · {part.remark}" * bool(part.remark),
        *shown,
        f"_{more} more in the Markdown file_" if more else None,
    )


def _totals(review: Review) -> str:
    cleared = len(review.cleared)
    blockers = cleared + len(review.blocked) + len(review.quiet)
    totals = [f"{len(review.shipped)} shipped", f"{len(review.carried)} carried over"]
    totals += [count(len(review.decided), "decision")] * bool(review.decided)
    totals += [f"{count(blockers, 'blocker')}, {cleared or 'none'} cleared" if blockers else "no blockers"]
    return " · ".join(totals)


def _parts(pen: Pen, review: Review) -> list[_Part]:
    decided = [
        f"{pen.quote(each.text, 2 * QUOTE)} · {pen.name(each.by)}, {pen.link(each.source)}"
        for each in review.decided
    ]
    shipped = [_shipped(pen, work) for work in review.shipped]
    carried = [_open(pen, each) for each in review.carried]
    blocked = [_open(pen, each) for each in review.blocked]
    quiet = [
        f"{_named(pen, each.work)}, last mentioned {pen.link(each.work.latest)}" for each in review.quiet
    ]
    cleared = [_cleared(pen, each) for each in review.cleared]
    returning = [_returning(pen, times) for times in review.returning]
    areas = [_area(pen, area) for area in review.areas]
    parts = [
        _Part("package", "Shipped", shipped, 8),
        _Part("hourglass_flowing_sand", "Carried over", carried, 5, "oldest first, in working days"),
        _Part("memo", "Decided", decided, 5),
        _Part("construction", "Blockers still open", blocked, 3),
        _Part("zzz", "Blockers gone quiet", quiet, 3),
        _Part("white_check_mark", "Blockers cleared", cleared, 3, _time_to_clear(review)),
        _Part("repeat", "Keeps coming back", returning, 3),
        _Part("key", "Rests on one person", areas, 3, "worth pairing on, or writing up"),
    ]
    return [part for part in parts if part.lines]


def _named(pen: Pen, work: Work) -> str:
    text = _STATUS.sub("", work.text) if work.kind is WorkKind.TASK else work.text
    return f"{pen.tag(Origin.WORDS, work.text)}“{pen.prose(text, QUOTE)}” · {pen.name(work.owner)}"


def _shipped(pen: Pen, work: Work) -> str:
    if work.ended_in:
        return f"{_named(pen, work)}, {pen.link(work.ended_in)}"
    return f"{_named(pen, work)}, {pen.link(work.latest)}, since marked as done"


def _open(pen: Pen, aged: Aged) -> str:
    work = aged.work
    age = f" ({count(aged.days, 'day')})" if aged.days else ""
    later = f", ended {pen.link(work.ended_in)}" if work.ended_in and work.state is State.FINISHED else ""
    return f"{_named(pen, work)}, since {pen.link(work.first)}{age}{later}"


def _cleared(pen: Pen, aged: Aged) -> str:
    work = aged.work
    took = "" if aged.days is None else f" ({_took(aged.days)})"
    links = dict.fromkeys(pen.link(source) for source in (work.first, work.ended_in) if source)
    return f"{_named(pen, work)}, {' to '.join(links)}{took}"


def _took(days: int) -> str:
    return count(days, "working day") if days else "under a working day"


def _time_to_clear(review: Review) -> str:
    usual = review.days_to_clear
    if usual is None or len(review.cleared) < 2:
        return ""
    return f"in a median of {usual:g} working day{'s' * (usual != 1)}"


def _returning(pen: Pen, times: Sequence[Aged]) -> str:
    def once(aged: Aged) -> str:
        took = f", cleared in {_took(aged.days)}" if aged.cleared and aged.days is not None else ""
        return f"{pen.name(aged.work.owner)}, {pen.link(aged.work.first)}{took}"

    latest = "; ".join(map(once, times[-LINKS_SHOWN:]))
    often = (
        "twice"
        if len(times) == 2
        else f"{len(times)} times" + ", the latest being" * (len(times) > LINKS_SHOWN)
    )
    return f"{pen.quote(times[-1].work.text, QUOTE)} · {often}: {latest}"


def _area(pen: Pen, area: Area) -> str:
    links = list(dict.fromkeys(pen.link(work.quoted) for work in area.work))[:LINKS_SHOWN]
    return (
        pen.tag(Origin.WORDS, *(work.text for work in area.work))
        + f"Work on “{pen.prose(area.name)}” may have no cover: "
        f"I have seen it only in {pen.name(area.person)}'s updates ({listed(links)})"
    )
