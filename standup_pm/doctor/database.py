"""The doctor's checks of PostgreSQL."""

from sqlalchemy import select

from bot.adapters.ledger import schema
from bot.adapters.ledger.tables import workspace
from bot.adapters.slack.client import Identity
from standup_pm.doctor.report import Outcome, Report
from standup_pm.maintenance import Stores


async def examine(report: Report, ours: Stores, identity: Identity | None) -> bool:
    """Checks the database, and returns whether this release can read it without a migration."""
    async with ours.engine.connect() as connection:
        revision = await connection.run_sync(schema.revision)
        owner = await connection.scalar(select(workspace.c.id)) if revision else None
        server = f"PostgreSQL {(connection.dialect.server_version_info or ('',))[0]}"
        if schema.is_pooled(connection):
            server += " behind a pooler, so without prepared statements or LISTEN"
    await schema.try_writing(ours.engine)
    if owner and identity:
        schema.require_owner(owner, identity.team)
    if revision != schema.revisions()[0]:
        state = (
            f"schema {revision}, which the next start upgrades. Back up first" if revision else "empty so far"
        )
        report.add("Database", f"{server}, {state}.", Outcome.WARNING if revision else Outcome.OK)
        return False
    report.add("Database", f"{server}, schema {revision}.")
    async with ours.ledger.begin() as tx:
        failing = (await tx.maintenance.backlog()).failing_chores
    if failing:
        detail = f"{failing} failed at the last try. Look for chore_failed and chore_postponed in the log."
        report.add("Chores", detail, Outcome.WARNING)
    return True
