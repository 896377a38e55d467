"""The weekly review, and a review of any period on request."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

import structlog

from bot.adapters.chart import NotDrawn, draw
from bot.adapters.slack.client import SlackRefused
from bot.adapters.slack.formatter import Formatter
from bot.adapters.threads import run_in_thread
from bot.core.agenda import Chore, ChoreKind
from bot.core.channels import Channel
from bot.core.posts import File
from bot.core.team import Team
from bot.core.updates import Period
from bot.features.milestones import burn_up_file
from bot.features.review import chart, views
from bot.features.review.rules import HISTORY, Review, review
from bot.features.review.span import Span
from bot.language.dates.periods import past_period
from bot.queries.decisions import standing_decisions
from bot.queries.milestones import live_outlooks
from bot.queries.teams import team_in
from bot.queries.viewer import channel_viewer
from bot.queries.work import work_since
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import post, reply, upload, upload_direct, was_sent
from bot.runtime.requests import Request

log = structlog.get_logger()

LATEST = timedelta(days=3)
"""A review that could not go out by then is left to the next."""
LONGEST = timedelta(weeks=5)
"""After a longer silence, a review covers only the last seven days."""
BURN_UPS = 4
WHILE_READING = timedelta(minutes=10)


async def weekly(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    """Post the review under the week's last digest. If the week had none, the next review covers it too."""
    team, day = await team_in(channel_viewer(bot, channel), channel), date.fromisoformat(chore.subject)
    week = team.calendar.week_of(day)
    async with bot.ledger.begin() as tx:
        digest = await tx.digests.latest(channel.id, up_to=day)
        reading_history = await tx.agenda.due_at(ChoreKind.CATCH_UP, channel.id)
    wanted = channel.settings.review and not channel.settings.paused
    if not (wanted and digest and digest.plan.day in week) or team.today - day > LATEST:
        return None
    if reading_history:
        return team.now + WHILE_READING

    key = f"{channel.bank}:{week.first}"
    span = await _span_since_last_review(bot, team, week, f"review:{key}")
    found, fmt = await _review(bot, team, span), bot.formatter(team)
    if found.is_empty or await was_sent(bot, f"review-files:{key}"):
        return None
    await post(bot, channel.id, f"review:{key}", views.in_thread(fmt, found), digest.ts)
    try:
        await upload(bot, channel.id, f"review-files:{key}", await _files(fmt, found), digest.ts)
    except SlackRefused as refusal:
        log.warning("upload_refused", channel=channel.id, cause=refusal.code)
        await post(bot, channel.id, f"review-note:{key}", views.not_attached(fmt, refusal.code), digest.ts)
    return None


async def show(bot: Bot, request: Request) -> None:
    """Handle `/pm review`. A private reply cannot carry files, so those go by direct message."""
    team = await authorize(bot, request)
    period = past_period(request.text, team.today, team.calendar)
    found, fmt = await _review(bot, team, Span.of(period, team.calendar, team.now)), bot.formatter(team)
    if found.is_empty:
        return await reply(bot, request, views.nothing(fmt, found))
    await reply(bot, request, views.in_private(fmt, found))
    try:
        await upload_direct(bot, request.person, f"review-files:{request.key}", await _files(fmt, found))
    except SlackRefused as refusal:
        log.warning("upload_refused", person=request.person, cause=refusal.code)
        await reply(bot, request, views.not_attached(fmt, refusal.code), part="review-note")


async def _span_since_last_review(bot: Bot, team: Team, week: Period, key: str) -> Span:
    """The time from where the last review ended. A second attempt keeps to the span of the first."""
    async with bot.ledger.begin() as tx:
        attempt = await tx.posts.get(key)
        last = await tx.posts.latest(f"review:{team.channel.bank}:")
    if attempt:
        return Span(*(datetime.fromisoformat(attempt.claims[end]) for end in ("since", "until")))
    this_week = team.calendar.moment(week.first, time())
    since = datetime.fromisoformat(last.claims["until"]) if last else min(this_week, team.channel.joined_at)
    return Span(since if team.now - since <= LONGEST else team.now - timedelta(weeks=1), team.now)


async def _review(bot: Bot, team: Team, span: Span) -> Review:
    viewer = channel_viewer(bot, team.channel)
    work = await work_since(viewer, team, span.since - HISTORY)
    found = await run_in_thread(review, team, work, await standing_decisions(viewer, team), span)
    return replace(found, milestones=await live_outlooks(viewer, team)) if team.today in found.days else found


async def _files(fmt: Formatter, found: Review) -> list[File]:
    document = views.markdown(fmt, found)
    try:
        picture = await draw(chart.chart(found))
    except NotDrawn as error:
        log.warning("chart_not_drawn", channel=fmt.team.channel.id, cause=str(error))
        return [document]
    name = views.file_name(fmt, found, "png")
    burn_ups = [await burn_up_file(fmt.team, each) for each in found.milestones[:BURN_UPS]]
    return [File(name, chart.TITLE, picture, chart.alt_text(found)), *filter(None, burn_ups), document]
