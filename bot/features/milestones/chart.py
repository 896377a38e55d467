"""A milestone's burn-up chart, and the same in words."""

from dataclasses import asdict
from datetime import date

import structlog

from bot.adapters.chart import NotDrawn, draw
from bot.adapters.slack.client import SlackRefused, SlackUnavailable
from bot.adapters.slack.formatter import date_words
from bot.core.calendar import DAY
from bot.core.charts import BLUE, GREY, Line, LineChart
from bot.core.ids import stable_id, ts_of
from bot.core.posts import Block, File
from bot.core.team import Team
from bot.runtime.bot import Bot
from bot.tracking.milestones.outlook import Outlook

log = structlog.get_logger()

MOST_LABELS = 4


async def burn_up_file(team: Team, found: Outlook) -> File | None:
    """The chart as a picture. There is none for a milestone with no work, or if it cannot be drawn."""
    if not (chart := burn_up(team, found)):
        return None
    try:
        picture = await draw(chart)
    except NotDrawn as error:
        log.warning("chart_not_drawn", channel=team.channel.id, cause=str(error))
        return None
    return File(f"burn-up-{found.milestone.day}.png", chart.title, picture, alt_text(team, found))


async def burn_up_image(bot: Bot, team: Team, found: Outlook, may_draw: bool) -> Block | None:
    """The chart as a block for Home. Each state of it is drawn and uploaded once, and only if `may_draw`."""
    if not (chart := burn_up(team, found)):
        return None
    key = f"burn-up:{stable_id(team.channel.id, asdict(chart))}"
    async with bot.ledger.begin() as tx:
        earlier = await tx.posts.get(key)
    id = earlier.claims["file"] if earlier and earlier.ts else None
    if not id and may_draw and (file := await burn_up_file(team, found)):
        try:
            await bot.slack.share(None, {(id := await bot.slack.upload(file)): file.title}, None)
        except (SlackRefused, SlackUnavailable) as error:
            log.warning("upload_refused", channel=team.channel.id, cause=str(error))
            return None
        async with bot.ledger.begin() as tx:
            await tx.posts.attempt_upload(key, team.channel.id, id, team.now)
            await tx.posts.confirm(key, ts_of(team.now))
    return {"type": "image", "slack_file": {"id": id}, "alt_text": alt_text(team, found)} if id else None


def burn_up(team: Team, found: Outlook) -> LineChart | None:
    """How many tasks were known and how many were done, day by day. It holds nobody's words."""
    if not (found.done or found.left):
        return None
    days, due = _days(team, found), found.milestone.day
    first, span = days[0], max((max(due, team.today) - days[0]).days, 1)
    offsets, counts = (
        tuple(float((day - first).days) for day in days),
        [_counts(team, found, day) for day in days],
    )
    labelled = sorted({round(span * step / (MOST_LABELS - 1)) for step in range(MOST_LABELS)})
    return LineChart(
        f"Burn-up to {date_words(due, due)}",
        (
            Line("Known tasks", GREY, offsets, tuple(known for known, _ in counts)),
            Line("Done", BLUE, offsets, tuple(done for _, done in counts)),
        ),
        tuple((offset, date_words(day := first + offset * DAY, day)) for offset in labelled),
        mark=((due - first).days, "Due"),
        in_steps=True,
    )


def alt_text(team: Team, found: Outlook) -> str:
    days = _days(team, found)
    shown = dict.fromkeys((days[0], days[len(days) // 2], days[-1]))
    counts = ((date_words(day, team.today), *_counts(team, found, day)) for day in shown)
    figures = "; ".join(f"{done} of {known} on {day}" for day, known, done in counts)
    return f"Burn-up chart for the milestone due {date_words(found.milestone.day, team.today)}. Tasks done: {figures}."


def _days(team: Team, found: Outlook) -> list[date]:
    first = min(team.today, found.milestone.day, *(each.first.day for each in (*found.done, *found.left)))
    return [first + offset * DAY for offset in range((team.today - first).days + 1)]


def _counts(team: Team, found: Outlook, day: date) -> tuple[int, int]:
    """The tasks that were known by that day, and those that were done."""
    known = [each for each in (*found.done, *found.left) if min(each.first.day, team.today) <= day]
    return len(known), sum(bool(each.ended and team.calendar.day_of(each.ended) <= day) for each in known)
