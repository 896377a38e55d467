"""The Slack app: its tokens, what it may do, and what it can read."""

from collections.abc import Mapping, Sequence
from typing import Any

import aiohttp

from bot.adapters.slack.client import (
    Identity,
    Page,
    Slack,
    SlackRefused,
    SlackUnavailable,
    web_client,
)
from bot.adapters.slack.formatter import count, listed
from bot.adapters.slack.messages import METADATA_TYPE, posted
from bot.core.errors import UserError
from standup_pm.doctor.report import Outcome, Report
from standup_pm.doctor.samples import sample_views
from standup_pm.manifest import manifest
from standup_pm.settings import Settings
from standup_pm.tokens import app_token, bot_token, check_app_token, identified, require_delivery_settings

# What Slack gives, once a minute, to apps that are sold outside its Marketplace.
THROTTLED_PAGE = 15
CHANNELS_NAMED = 5

Messages = Sequence[Mapping[str, Any]]


async def examine(report: Report, settings: Settings) -> Identity | None:
    """Checks the Slack app, and returns the bot's identity if its token works."""
    async with aiohttp.ClientSession(trust_env=True) as session:
        identity = None
        slack = Slack(web_client("", settings.slack_api_url, session))
        with report.checking("Bot token") as found:
            slack = Slack(web_client(bot_token(settings), settings.slack_api_url, session))
            identity = await identified(slack)
            found(f"Workspace {identity.team}, at {identity.url}")
        await _delivery_credentials(report, settings, slack)
        if identity is None:
            report.add("Scopes, channels, Block Kit", "They need the bot token.", Outcome.SKIPPED)
            return None
        await _scopes(report, settings, slack)
        if channel := await _membership(report, slack, identity):
            await _history(report, slack, identity, channel)
        await _block_kit(report, settings, slack, identity)
        return identity


async def _delivery_credentials(report: Report, settings: Settings, slack: Slack) -> None:
    """Checks the app token and the signing secret, whichever the settings use."""
    if settings.socket_mode:
        with report.checking("App token") as found:
            # This asks for an address and does not connect, so it takes no events from a running bot.
            await check_app_token(slack, app_token(settings))
            found("It can open Socket Mode.")
    if settings.slack_signing_secret:
        with report.checking("Signing secret") as found:
            require_delivery_settings(settings)
            found(
                "Only Slack can try it: verify the Request URL under “Event Subscriptions”.", Outcome.SKIPPED
            )


async def _scopes(report: Report, settings: Settings, slack: Slack) -> None:
    wanted = set(manifest(settings.commands)["oauth_config"]["scopes"]["bot"])
    with report.checking("Scopes") as found:
        granted = await slack.scopes()
        if missing := sorted(wanted - granted):
            raise UserError(
                f"Missing {listed(missing)}. Add under “OAuth & Permissions”, and reinstall the app."
            )
        if spare := sorted(granted - wanted - {"users:read.email"}):
            found(
                f"The bot does not need {listed(spare)}. Remove under “OAuth & Permissions”.", Outcome.WARNING
            )
        else:
            found(f"All {len(wanted)} of the manifest's.")


async def _membership(report: Report, slack: Slack, identity: Identity) -> str | None:
    """Checks that the bot is in a channel, and returns one such channel."""
    with report.checking("Channels") as found:
        channels = sorted(await slack.channels_of(identity.user))
        if not channels:
            raise UserError("The bot is in no channel. Type `/invite @pm` in your standup channel.")
        names = [f"#{await slack.joined_channel_name(each) or each}" for each in channels[:CHANNELS_NAMED]]
        others = channels[CHANNELS_NAMED:]
        found(f"In {listed(names + [count(len(others), 'other')] * bool(others))}.")
        return channels[0]
    return None


async def _history(report: Report, slack: Slack, identity: Identity, channel: str) -> None:
    """Tries the points on which Slack's documentation is unclear, on one channel's newest messages."""
    page = None
    with report.checking("History") as found:
        page = await _newest(slack, channel)
        if page is None or (page.more and len(page.messages) <= THROTTLED_PAGE):
            found(
                "Slack seems to allow 15 messages a minute, so reading the past is slow. "
                "Turn off the app's distribution, or load the past with `standup-pm import`.",
                Outcome.WARNING,
            )
        else:
            found(f"Read {count(len(page.messages), 'message')} in one call.")
    if page and page.messages:
        await _threads(report, slack, channel, page.messages)
        _metadata(report, [each for each in page.messages if each.get("user") == identity.user])
        _other_apps(report, [e for e in page.messages if e.get("bot_id") and e.get("user") != identity.user])


async def _newest(slack: Slack, channel: str) -> Page | None:
    """The channel's newest messages, or None if Slack's rate limit refuses the call."""
    try:
        return await slack.history(channel, "0", None, with_metadata=True)
    except SlackUnavailable as error:
        if error.retry_after is None:
            raise
        return None


async def _threads(report: Report, slack: Slack, channel: str, messages: Messages) -> None:
    with report.checking("Threads") as found:
        if parent := next((each["ts"] for each in messages if each.get("reply_count")), None):
            await slack.replies(channel, parent)
            found("The bot token can read replies.")
        else:
            found("No recent message has replies.", Outcome.SKIPPED)


def _metadata(report: Report, ours: Messages) -> None:
    marks = [each.get("metadata") or {} for each in ours]
    if not ours:
        report.add("Metadata", "The bot has not posted lately.", Outcome.SKIPPED)
    elif any(mark.get("event_type") == METADATA_TYPE and mark.get("event_payload") for mark in marks):
        report.add("Metadata", "The keys of the bot's posts come back.")
    else:
        detail = "Slack drops it. Nothing to do: the bot also finds its posts by their block ids."
        report.add("Metadata", detail, Outcome.WARNING)


def _other_apps(report: Report, theirs: Messages) -> None:
    if theirs:
        standups = [each for each in map(posted, theirs) if each and (each.author or each.author_name)]
        detail = f"{len(standups)} of {count(len(theirs), 'recent post')} read as somebody's standup."
        report.add("Other apps", detail, Outcome.OK if standups else Outcome.SKIPPED)


async def _block_kit(report: Report, settings: Settings, slack: Slack, identity: Identity) -> None:
    with report.checking("Block Kit") as found:
        views, refused = sample_views(identity, settings.commands), []
        for name, view in views.items():
            try:
                await slack.validate(view)
            except SlackRefused as refusal:
                if refusal.code == "unknown_method":
                    found("This Slack has no validator.", Outcome.SKIPPED)
                    return
                refused.append(f"the {name} ({refusal.code})")
        if refused:
            raise UserError(f"Slack rejects {listed(refused)}. Upgrade Standup PM, or report this as a bug.")
        found(f"Slack accepts all {len(views)} sample views.")
