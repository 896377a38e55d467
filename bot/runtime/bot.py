"""The clients and settings that a use case works with."""

from dataclasses import dataclass, field

from bot.adapters.ledger import Ledger
from bot.adapters.memory.client import Memory
from bot.adapters.model.client import Model
from bot.adapters.slack.client import Identity, Slack
from bot.adapters.slack.formatter import Formatter
from bot.adapters.trackers.offered import Offered
from bot.core.channels import Channel
from bot.core.clock import Clock
from bot.core.commands import Commands
from bot.core.team import Team


@dataclass(frozen=True)
class Bot:
    """The clients and settings that every use case is given."""

    clock: Clock
    ledger: Ledger
    memory: Memory
    model: Model | None
    slack: Slack
    identity: Identity
    commands: Commands
    memory_host: str | None = None
    """The host that text is sent to, which the bot tells the team. It is None for the embedded server."""
    model_host: str | None = None
    reading_seconds: float = 2.0
    """How long a question waits for the model to read the newest messages."""
    offered: Offered = field(default_factory=Offered)
    mcp_url: str | None = None
    """Where people's assistants reach the MCP server, if it is on."""

    async def team(self, channel: Channel) -> Team:
        """Loads the channel's people, absences and open work as they are now."""
        async with self.ledger.begin() as tx:
            return await tx.teams.get(channel, self.clock())

    async def joined(self, channel: str) -> Channel | None:
        """The channel, if the bot is in it."""
        async with self.ledger.begin() as tx:
            found = await tx.channels.get(channel)
        return found if found and not found.left_at else None

    def formatter(self, team: Team) -> Formatter:
        return Formatter(team, self.identity.url, self.commands)
