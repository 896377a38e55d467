"""The ledger: the PostgreSQL database that holds what is true now."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

import psycopg
from procrastinate.exceptions import ConnectorException
from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.adapters.jobs import Jobs
from bot.adapters.ledger.absences import Absences
from bot.adapters.ledger.agenda import Agenda
from bot.adapters.ledger.channels import Channels
from bot.adapters.ledger.concerns import Concerns
from bot.adapters.ledger.decisions import Decisions
from bot.adapters.ledger.digests import Digests
from bot.adapters.ledger.expiry import Expiry
from bot.adapters.ledger.feeds import Feeds
from bot.adapters.ledger.inbox import Inbox
from bot.adapters.ledger.linked import Linked
from bot.adapters.ledger.maintenance import Maintenance
from bot.adapters.ledger.messages import Messages
from bot.adapters.ledger.milestones import Milestones
from bot.adapters.ledger.people import People
from bot.adapters.ledger.personal import Personal
from bot.adapters.ledger.posts import Posts
from bot.adapters.ledger.proposals import Proposals
from bot.adapters.ledger.quotations import Quotations
from bot.adapters.ledger.records import Records
from bot.adapters.ledger.roles import Roles
from bot.adapters.ledger.teams import Teams
from bot.adapters.ledger.tokens import Tokens
from bot.adapters.ledger.transactions import Mode, begin_lazily
from bot.adapters.ledger.wordings import Wordings
from bot.adapters.ledger.work import WorkItems
from bot.core.clock import Clock

# What is raised while the database is down, full or failing over, by each of the three ways into it.
LEDGER_UNAVAILABLE = (
    exc.OperationalError,
    exc.InterfaceError,
    exc.InternalError,
    exc.TimeoutError,
    psycopg.OperationalError,
    psycopg.InterfaceError,
    ConnectorException,
)


class Transaction:
    """The ledger's stores, all on one connection."""

    def __init__(self, connection: AsyncConnection, jobs: Jobs, clock: Clock) -> None:
        self.clock = clock
        self.absences = Absences(connection)
        self.agenda = Agenda(connection, jobs, clock)
        self.channels = Channels(connection)
        self.concerns = Concerns(connection)
        self.decisions = Decisions(connection)
        self.digests = Digests(connection)
        self.expiry = Expiry(connection)
        self.feeds = Feeds(connection)
        self.linked = Linked(connection)
        self.tokens = Tokens(connection)
        self.inbox = Inbox(connection, jobs)
        self.messages = Messages(connection)
        self.milestones = Milestones(connection)
        self.people = People(connection)
        self.personal = Personal(connection)
        self.posts = Posts(connection)
        self.proposals = Proposals(connection)
        self.quotations = Quotations(connection, clock)
        self.records = Records(connection)
        self.roles = Roles(connection)
        self.teams = Teams(connection)
        self.maintenance = Maintenance(connection)
        self.wordings = Wordings(connection)
        self.work = WorkItems(connection)


class Ledger:
    """Opens transactions on the ledger."""

    def __init__(self, engine: AsyncEngine, jobs: Jobs, clock: Clock) -> None:
        self._engine = engine
        self._jobs = jobs
        self._clock = clock

    def begin(self, locking: str | None = None) -> AbstractAsyncContextManager[Transaction]:
        """One transaction. With `locking`, it waits its turn among those that change that channel's work."""
        return self._open(Mode.READ_WRITE, locking)

    def reading(self) -> AbstractAsyncContextManager[Transaction]:
        """One transaction in which the database refuses any write."""
        return self._open(Mode.READ_ONLY)

    def autocommit(self) -> AbstractAsyncContextManager[Transaction]:
        """Commits each statement by itself. For a single write, that saves two round trips of three."""
        return self._open(Mode.AUTOCOMMIT)

    async def give_way(self) -> bool:
        """Waits a while if someone is waiting for an answer, and returns whether anyone was."""
        return await self._jobs.give_way()

    @asynccontextmanager
    async def _open(self, mode: Mode, locking: str | None = None) -> AsyncIterator[Transaction]:
        async with begin_lazily(self._engine, mode) as connection:
            transaction = Transaction(connection, self._jobs, self._clock)
            if locking:
                await transaction.channels.lock(locking)
            yield transaction
