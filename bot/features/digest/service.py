"""The morning digest: posting it, keeping it current, and showing it on request."""

from dataclasses import replace
from datetime import date, datetime, timedelta

import structlog

from bot.adapters.ledger.digests import SentDigest
from bot.adapters.slack.blocks import note
from bot.adapters.slack.client import SlackRefused, SlackUnavailable
from bot.core.agenda import Chore, ChoreKind
from bot.core.calendar import Calendar
from bot.core.channels import Channel, Nudges
from bot.core.posts import Message
from bot.core.team import Team
from bot.features import readings
from bot.features.digest.plan import draw, plan
from bot.features.digest.rules import compose
from bot.queries.digests import since_last_digest
from bot.queries.milestones import live_outlooks
from bot.queries.teams import team_in
from bot.queries.tickets import disagreements
from bot.queries.viewer import channel_viewer
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.catch_up import catch_up
from bot.runtime.model_reading import read_before_answer, read_before_digest
from bot.runtime.posting import edit, post, reply
from bot.runtime.requests import Request
from bot.tracking.load import overloaded
from bot.tracking.risks import quiet_blockers

log = structlog.get_logger()

LATEST = timedelta(hours=3)
# Slack lets about 50 channels a minute read their history, and a late digest is better than a partial one.
WAIT_FOR_HISTORY = timedelta(minutes=20)


async def morning(bot: Bot, channel: Channel, chore: Chore) -> datetime:
    """Post the day's digest if it is due, and return when the next one is."""
    calendar, at, now = Calendar.of(channel.settings), channel.settings.digest_at, bot.clock()
    # After an outage only the newest morning counts, and only if it is not long past.
    slot = calendar.next_at(at, now - LATEST - timedelta(minutes=1))
    if chore.due_at <= slot <= now and not channel.settings.paused:
        await _post_digest(bot, channel, day := calendar.day_of(slot), can_wait=now - slot < WAIT_FOR_HISTORY)
        if calendar.ends_week(day):
            async with bot.ledger.begin() as tx:
                await tx.agenda.add(ChoreKind.REVIEW, channel.id, subject=day.isoformat())
    return calendar.next_at(at, now)


async def refresh(bot: Bot, channel: Channel, chore: Chore) -> None:
    """Redraw a digest whose risks have changed since it was posted."""
    async with bot.ledger.begin() as tx:
        sent = await tx.digests.on(channel.id, date.fromisoformat(chore.subject))
    if sent:
        await redraw_digest(bot, channel, sent)


async def redraw_digest(bot: Bot, channel: Channel, sent: SentDigest) -> None:
    view = await draw(bot, await team_in(channel_viewer(bot, channel), channel), sent.plan)
    await edit(bot, channel.id, sent.ts, view.top())
    if sent.detail_ts:
        await edit(bot, channel.id, sent.detail_ts, view.detail() or note("Nothing more for today."), sent.ts)
    if sent.plan.actions or sent.plan.decisions or sent.plan.announced:
        async with bot.ledger.begin() as tx:
            listed = await tx.posts.get(f"heard:{channel.bank}:{sent.plan.day}")
        if listed and listed.ts:
            await edit(
                bot, channel.id, listed.ts, view.heard() or note("Nothing that I heard stands now."), sent.ts
            )


async def show(bot: Bot, request: Request) -> None:
    """Handle `/pm digest`, which shows the risks as they are now, in private."""
    team = await read_before_answer(bot, await authorize(bot, request))
    await reply(bot, request, await as_it_stands(bot, team))


async def as_it_stands(bot: Bot, team: Team) -> Message:
    viewer = channel_viewer(bot, team.channel)
    since = await since_last_digest(viewer, team)
    digest = compose(team, since.reported, True, await live_outlooks(viewer, team))
    today = await plan(viewer, team, digest, since, partial=team.channel.read_until is None)
    return (await draw(bot, team, today)).whole()


async def _post_digest(bot: Bot, channel: Channel, day: date, can_wait: bool) -> None:
    async with bot.ledger.begin() as tx:
        if await tx.digests.on(channel.id, day):
            return
    partial = not await _caught_up(bot, channel, can_wait)
    await read_before_digest(bot, channel)
    viewer = channel_viewer(bot, channel)
    team = await team_in(viewer, channel)
    since = await since_last_digest(viewer, team)
    digest = compose(team, since.reported, since.updates > 0, await live_outlooks(viewer, team))
    sent = None
    if digest.worth_posting or partial:
        today = replace(await plan(viewer, team, digest, since, partial), day=day)
        view, key = await draw(bot, team, today), f"{channel.bank}:{day}"
        ts = await post(bot, channel.id, f"digest:{key}", view.top())
        detail = view.detail()
        detail_ts = await post(bot, channel.id, f"detail:{key}", detail, ts) if detail else None
        if heard := view.heard():
            await post(bot, channel.id, f"heard:{key}", heard, ts)
        await readings.offer_conversation(bot, team, ts)
        sent = SentDigest(team.now, ts, detail_ts, today)
    differing = await disagreements(viewer, team)
    async with bot.ledger.begin() as tx:
        for work, *_ in differing:
            await tx.agenda.add(ChoreKind.TELL_DISAGREEMENT, channel.id, work.owner, work.id)
        if sent:
            await tx.digests.save(channel.id, sent)
            await tx.digests.set_told(channel.id, digest.told)
        for blocker in quiet_blockers(team):
            await tx.agenda.add(ChoreKind.ASK_IF_STILL_BLOCKED, channel.id, blocker.owner, blocker.id)
        for person in team.candidates:
            if channel.settings.nudges is not Nudges.OFF and overloaded(team, person):
                await tx.agenda.add(ChoreKind.NUDGE, channel.id, person)


async def _caught_up(bot: Bot, channel: Channel, can_wait: bool) -> bool:
    """Read Slack's history for missed updates, and return whether that succeeded."""
    try:
        await catch_up(bot, channel)
    except (SlackUnavailable, SlackRefused) as error:
        if error.not_in_channel if isinstance(error, SlackRefused) else can_wait and error.retry_after:
            raise
        log.warning("history_unread", channel=channel.id, cause=str(error))
        async with bot.ledger.begin() as tx:
            await tx.agenda.add(ChoreKind.CATCH_UP, channel.id)
        return False
    return True
