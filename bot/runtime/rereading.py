"""Reading a channel's stored messages again. It needs no Slack."""

from collections.abc import AsyncIterator

from bot.adapters.ledger import Ledger, Transaction
from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.threads import run_in_thread
from bot.core.agenda import Chore
from bot.core.channels import Channel
from bot.runtime.batches import plan_reading
from bot.runtime.bot import Bot
from bot.runtime.intake import unerased
from bot.runtime.readings import replace_readings
from bot.runtime.rule_reading import RuleReader, may_follow
from bot.runtime.succession import succeeding, with_model_items

AT_A_TIME = 100


async def reread(ledger: Ledger, channel: str, has_model: bool) -> AsyncIterator[int]:
    """Reads each stored message by today's rules and queues it for the model. Yields the size of each step."""
    after = ""
    while True:
        async with ledger.begin(locking=channel) as tx:
            current = await tx.channels.get(channel)
            messages = await tx.messages.with_text(channel, after, AT_A_TIME)
            if not (current and messages):
                await plan_reading(tx, channel)
                return
            await _reread(tx, current, messages, has_model)
        after = messages[-1].ts
        yield len(messages)


async def reread_channel(bot: Bot, channel: Channel, chore: Chore) -> None:
    """The chore that follows a change of what the channel lets the bot keep, or of its questions."""
    async for _ in reread(bot.ledger, channel.id, bot.model is not None):
        pass


async def _reread(tx: Transaction, channel: Channel, messages: list[StoredMessage], has_model: bool) -> None:
    reader = RuleReader.of(channel, await tx.people.members_of(channel.id), tx.clock(), has_model)
    authors = await tx.people.some({each.author for each in messages if each.author})

    def again(old: StoredMessage) -> StoredMessage:
        bare = StoredMessage(old.ts, old.version, old.thread, imported=old.imported)
        return succeeding(
            with_model_items(reader.read(bare, authors[old.author or ""], old.text or ""), old), old
        )

    # A form's fields have said what its lines are, and what is held of someone who opted out stays as it is.
    typed = [each for each in messages if each.text and not (each.update and each.update.answers)]
    typed = [each for each in typed if each.author in authors and may_follow(authors[each.author])]
    read = await run_in_thread(lambda: list(map(again, typed)))
    await replace_readings(
        tx, channel.id, await unerased(tx, channel.id, read), {each.ts: each for each in typed}
    )
