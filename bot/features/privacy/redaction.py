"""Taking what was edited, deleted or erased out of the posts that the bot has already made."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import structlog

from bot.adapters.ledger.quotations import QuotingPost
from bot.adapters.slack.client import SlackRefused
from bot.core.agenda import Chore
from bot.core.calendar import DAY
from bot.core.channels import Channel
from bot.core.origins import Origin, Quotation
from bot.features.digest import redraw_digest
from bot.features.privacy.redaction_views import redacted
from bot.runtime.bot import Bot

log = structlog.get_logger()

# A post that was being written at the time, or a click on one, can still bring the words back for this long.
WATCH_FOR = timedelta(minutes=10)


@dataclass(frozen=True)
class _Withdrawn:
    """What a channel's posts may no longer show."""

    when: dict[str, datetime]
    """By origin."""
    names: dict[str, str]
    """By origin, for those who have been erased."""

    def lines_of(self, post: QuotingPost) -> list[Quotation]:
        """The lines to redact. A post from after an erasure may name the person again, but not repeat the words."""
        return [
            line
            for line in post.lines
            if line.origin in self.when
            if post.at <= self.when[line.origin] or Origin.WORDS.is_kind_of(line.origin)
        ]


async def redact(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    """Redact every post that quotes something withdrawn, and return when to look again."""
    started = bot.clock()
    async with bot.ledger.begin() as tx:
        posts = await tx.quotations.unchecked(channel.id)
    shut_out = False
    if posts:
        withdrawn = await _withdrawn(bot, channel.id)
        for post in posts:
            shut_out |= not await _redact_if_allowed(bot, channel, post, withdrawn)
    async with bot.ledger.begin(locking=channel.id) as tx:
        await tx.quotations.forget_withdrawals(channel.id, until=started - WATCH_FOR)
        if not await tx.quotations.withdrawals(channel.id):
            return None
    return started + (DAY if shut_out else WATCH_FOR)


async def _withdrawn(bot: Bot, channel: str) -> _Withdrawn:
    async with bot.ledger.begin() as tx:
        when = await tx.quotations.withdrawals(channel)
        # People often delete a message only to post it again.
        said_again = {Origin.WORDS.of(each.text) for each in await tx.wordings.all(channel)}
        names = {Origin.NAME.of(person.id): person.name for person in await tx.people.erased()}
    return _Withdrawn({origin: at for origin, at in when.items() if origin not in said_again}, names)


async def _redact_if_allowed(bot: Bot, channel: Channel, post: QuotingPost, withdrawn: _Withdrawn) -> bool:
    """Redact one post. False if the bot is shut out of its channel, to which it may yet be invited back."""
    try:
        post = await _redact(bot, channel, post, withdrawn)
    except SlackRefused as refusal:
        if refusal.not_in_channel or refusal.token_is_dead:
            return False
        log.warning("post_not_redacted", channel=channel.id, post=post.id, cause=refusal.code)
    async with bot.ledger.begin() as tx:
        await tx.quotations.check_off(post, withdrawn.lines_of(post))
    return True


async def _redact(bot: Bot, channel: Channel, post: QuotingPost, withdrawn: _Withdrawn) -> QuotingPost:
    """Edit, redraw or delete one post, and return its record as it is afterwards."""
    if not (stale := withdrawn.lines_of(post)):
        return post
    async with bot.ledger.begin() as tx:
        digest = await tx.digests.latest(channel.id)
    if post.is_file:
        await bot.slack.delete_file(post.id)
    elif digest and not post.direct and post.id in (digest.ts, digest.detail_ts):
        # The latest digest is kept current anyway, and reads better drawn again than with holes in it.
        await redraw_digest(bot, channel, digest)
        async with bot.ledger.begin() as tx:
            redrawn = await tx.quotations.of_post(channel.id, post.id)
        return replace(redrawn[0] if redrawn else post, lines=())
    elif shown := await bot.slack.message(post.conversation, post.id, post.thread):
        clean = redacted(shown.get("blocks", ()), stale, withdrawn.names)
        if clean.blocks and clean.blocks != shown["blocks"]:
            await bot.slack.update(post.conversation, post.id, clean)
    return post
