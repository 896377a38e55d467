"""A review, as a message and as a Markdown file. They say the same, but the file leaves nothing out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.adapters.slack.blocks import context, message, note, section
from bot.adapters.slack.formatter import Formatter, count, listed
from bot.adapters.slack.tracing import tags_in, visible
from bot.core.origins import Origin, Quotation
from bot.core.posts import Block, File, Message
from bot.core.work import State, Work, WorkKind
from bot.features.milestones import one_line
from bot.features.review.areas import Area
from bot.features.review.chart import described
from bot.features.review.markdown import MarkdownFormatter, escape
from bot.features.review.rules import AgedWork, Review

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
    """One headed list of a review, such as what was shipped."""

    emoji: str
    title: str
    lines: Sequence[str]
    most: int
    """How many lines a message shows."""
    remark: str = ""


def in_thread(fmt: Formatter, review: Review) -> Message:
    """The weekly review, as it is posted under the digest."""
    claims = {"since": review.span.since.isoformat(), "until": review.span.until.isoformat()}
    return message(*_blocks(fmt, review, "Weekly review"), claims=claims)


def in_private(fmt: Formatter, review: Review) -> Message:
    """A review that one person asked for."""
    files = "The chart and the whole review as Markdown follow in your direct messages with me."
    return message(*_blocks(fmt, review, "Review"), context(files))


def nothing(fmt: Formatter, review: Review) -> Message:
    """The reply when a period has nothing to review."""
    return note(f"I have no work, decision or blocker to review {fmt.period(review.days)}.")


def not_attached(fmt: Formatter, cause: str) -> Message:
    """The notice that Slack refused the review's files."""
    return note(
        f"Slack would not take the review's chart and Markdown file (`{cause}`). "
        f"Once I may share files, `{fmt.commands.pm} review` sends them."
    )


def markdown(fmt: Formatter, review: Review) -> File:
    """The whole review as a Markdown file."""
    fmt, days = MarkdownFormatter(fmt.team, fmt.workspace_url, fmt.commands), review.days
    lines = [
        f"# Review of \\#{escape(fmt.team.channel.name)}, {days.first} to {days.last}",
        "",
        _totals(review),
    ]
    for part in _parts(fmt, review):
        remark = [f"{part.remark[0].upper()}{part.remark[1:]}.", ""] if part.remark else []
        lines += ["", f"## {part.title}", "", *remark, *(f"- {line}" for line in part.lines)]
    lines += ["", "## The chart's figures", "", *(f"- {each}" for each in described(review)), ""]
    name, text = file_name(fmt, review, "md"), "\n".join(lines)
    quotations = [Quotation("", 0, *found) for found in tags_in(text)]
    return File(name, name, visible(text).encode(), quotations=quotations)


def file_name(fmt: Formatter, review: Review, extension: str) -> str:
    return f"review-{fmt.team.channel.name}-{review.days.last}.{extension}"


def _blocks(fmt: Formatter, review: Review, title: str) -> list[Block]:
    days = " to ".join(dict.fromkeys(map(fmt.day, (review.days.first, review.days.last))))
    return [section(f"*{title}, {days}*", _totals(review)), *map(_section, _parts(fmt, review))]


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


def _parts(fmt: Formatter, review: Review) -> list[_Part]:
    decided = [
        f"{fmt.quote(each.text, 2 * QUOTE)} · {fmt.name(each.by)}, {fmt.link(each.source)}"
        for each in review.decided
    ]
    shipped = [_shipped(fmt, work) for work in review.shipped]
    carried = [_open(fmt, each) for each in review.carried]
    blocked = [_open(fmt, each) for each in review.blocked]
    quiet = [
        f"{_named(fmt, each.work)}, last mentioned {fmt.link(each.work.latest)}" for each in review.quiet
    ]
    cleared = [_cleared(fmt, each) for each in review.cleared]
    returning = [_returning(fmt, times) for times in review.returning]
    areas = [_area(fmt, area) for area in review.areas]
    parts = [
        _Part(
            "triangular_flag_on_post",
            "Milestones",
            [one_line(fmt, e, marked_up=False) for e in review.milestones],
            4,
        ),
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


def _named(fmt: Formatter, work: Work) -> str:
    text = _STATUS.sub("", work.text) if work.kind is WorkKind.TASK else work.text
    return f"{fmt.tag(Origin.WORDS, work.text)}“{fmt.prose(text, QUOTE)}” · {fmt.name(work.owner)}"


def _shipped(fmt: Formatter, work: Work) -> str:
    if work.ended_in:
        return f"{_named(fmt, work)}, {fmt.link(work.ended_in)}"
    return f"{_named(fmt, work)}, {fmt.link(work.latest)}, since marked as done"


def _open(fmt: Formatter, aged: AgedWork) -> str:
    work = aged.work
    age = f" ({count(aged.days, 'day')})" if aged.days else ""
    later = f", ended {fmt.link(work.ended_in)}" if work.ended_in and work.state is State.FINISHED else ""
    return f"{_named(fmt, work)}, since {fmt.link(work.first)}{age}{later}"


def _cleared(fmt: Formatter, aged: AgedWork) -> str:
    work = aged.work
    took = "" if aged.days is None else f" ({_took(aged.days)})"
    links = dict.fromkeys(fmt.link(source) for source in (work.first, work.ended_in) if source)
    return f"{_named(fmt, work)}, {' to '.join(links)}{took}"


def _took(days: int) -> str:
    return count(days, "working day") if days else "under a working day"


def _time_to_clear(review: Review) -> str:
    usual = review.days_to_clear
    if usual is None or len(review.cleared) < 2:
        return ""
    return f"in a median of {usual:g} working day{'s' * (usual != 1)}"


def _returning(fmt: Formatter, times: Sequence[AgedWork]) -> str:
    def once(aged: AgedWork) -> str:
        took = f", cleared in {_took(aged.days)}" if aged.cleared and aged.days is not None else ""
        return f"{fmt.name(aged.work.owner)}, {fmt.link(aged.work.first)}{took}"

    latest = "; ".join(map(once, times[-LINKS_SHOWN:]))
    often = (
        "twice"
        if len(times) == 2
        else f"{len(times)} times" + ", the latest being" * (len(times) > LINKS_SHOWN)
    )
    return f"{fmt.quote(times[-1].work.text, QUOTE)} · {often}: {latest}"


def _area(fmt: Formatter, area: Area) -> str:
    links = list(dict.fromkeys(fmt.link(work.quoted) for work in area.work))[:LINKS_SHOWN]
    return (
        fmt.tag(Origin.WORDS, *(work.text for work in area.work))
        + f"Work on “{fmt.prose(area.name)}” may have no cover: "
        f"I have seen it only in {fmt.name(area.person)}'s updates ({listed(links)})"
    )
