"""Who is looking, and the one check of what they may see. Every query reaches its data through a `Viewer`."""

from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager
from datetime import datetime

from bot.adapters.ledger import Transaction
from bot.adapters.memory.client import Memory
from bot.core.channels import Channel
from bot.core.errors import UserError
from bot.core.people import Person
from bot.runtime.access import require_workspace_member
from bot.runtime.bot import Bot
from bot.runtime.memory import schedule_audit


class NotVisible(UserError):
    """A query asked for something that its viewer may not see."""


class Viewer:
    """The audience of an answer, with the channels whose data it may see."""

    def __init__(self, bot: Bot, channels: Iterable[str]) -> None:
        self._bot = bot
        self.channels = frozenset(channels)

    def now(self) -> datetime:
        return self._bot.clock()

    def ledger(self, channel: str) -> AbstractAsyncContextManager[Transaction]:
        """A read-only transaction, for reading one channel's data."""
        self.require(channel)
        return self._bot.ledger.reading()

    def memory(self, channel: Channel) -> Memory:
        """Hindsight, for reading one channel's bank."""
        self.require(channel.id)
        return self._bot.memory

    async def report_empty_bank(self, channel: str) -> None:
        """Has the bank compared with the ledger soon. This is all that a query can set in motion."""
        await schedule_audit(self._bot, channel)

    def require(self, channel: str) -> None:
        if channel not in self.channels:
            raise NotVisible("Only members of that channel can see that. Join it first.")


class PersonViewer(Viewer):
    """One person, in private."""

    def __init__(self, bot: Bot, channels: Iterable[str], person: Person) -> None:
        super().__init__(bot, channels)
        self.person = person

    def own_ledger(self) -> AbstractAsyncContextManager[Transaction]:
        """A read-only transaction, for reading their own data, which is theirs to see from any channel."""
        return self._bot.ledger.reading()


def channel_viewer(bot: Bot, channel: Channel) -> Viewer:
    """For whatever is shown in a channel, publicly or not. It sees that channel and no other."""
    return Viewer(bot, [channel.id])


async def person_viewer(bot: Bot, person_id: str) -> PersonViewer:
    """For Home and direct messages. It sees the channels that Slack says the person is in, right now."""
    person = await require_workspace_member(bot, person_id)
    return PersonViewer(bot, await bot.slack.channels_of(person.id) if person.active else (), person)
