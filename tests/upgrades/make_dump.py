"""Records an installation of today's schema, with an invented team, for later releases to upgrade from.

`make upgrade-dump` writes `<revision>.sql`, and `<revision>.json` with what its Slack workspace held.
"""

import asyncio
import json
import logging
import re
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

from pydantic import SecretStr
from sqlalchemy import select

from bot.adapters.files.tracker import Ticket
from bot.adapters.ledger import schema
from bot.adapters.ledger.tables import metadata
from bot.features.imports.service import import_tickets
from handlers.listeners import receive
from standup_pm import logs
from standup_pm.embedded import postgres_programs, scratch_database, throwaway_servers
from standup_pm.sandbox.clock import MovedClock
from standup_pm.sandbox.trackers import TrackerSandbox
from standup_pm.settings import Settings
from standup_pm.simulated_trackers import offering
from standup_pm.simulation import pointed_at, running, sandbox_for
from standup_pm.wiring import assembled

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "support"))
from office import Office, account, at  # noqa: E402


async def three_days(office):
    office.channel = await office.open_channel("standup")
    await office.say("Ines", "/pm set nudges channel")
    await office.post("Tom", "Yesterday: fixed gift voucher payments at checkout\nToday: freezer alarms")
    await office.post("Mei", "Today: shelf labels\nBlockers: waiting on @Ravi for the printer driver")
    await office.post("Ravi", "Today: speed up the slow stock report\nBlockers: no key to the server room")
    await office.post("Ines", "Lunch, anyone?")
    await office.say("Ines", "/decide Receipts stay on paper, because the law asks for it")
    await office.say("Ines", "/decide Keep Ravi and Mei off payroll until 30 April")
    await office.say("Ines", "/pm milestone Spring reopening by 16 April")
    await office.say("Ines", "/pm sprint start today for 2 weeks: new tills")
    await office.say("Ines", "@pm Mei is our designer")
    await office.say("Ines", "@pm I'm worried that Ravi is stretched thin")
    await office.say("Ines", "/pm away from 22 March until 26 March")
    await office.post("Ines", "no longer off on 24 March")
    await office.say("Ines", "/assign vouchers are refused at the till")
    await office.click("Ines", "Accept")
    await import_a_ticket(office)
    office.trackers.board.ticket("PAY-3", title="card reader firmware", assignee=account("Ines"))
    await office.link("PAY")
    await office.home("Tom")
    await office.click("Tom", "Make a token")
    await office.until("03-02 10:00")
    await office.click("Ines", "Not a risk")
    await office.post("Ravi", "Today: make stock reporting faster")
    await office.until("03-03 10:00")
    await office.doing(office.slack.delete(office.channel, await office.post("Mei", "Today: plant the tubs")))
    await office.say("Ines", "/assign refund expired gift vouchers")


async def import_a_ticket(office):
    ticket = Ticket("OPS-7", "service the goods lift", at("02-01 09:00"), at("02-03 16:00"), "ravi")
    channel = (await office.team()).channel
    async for _ in import_tickets(office.bot, channel, [ticket], {"ravi": office.person("Ravi")}):
        pass


async def leave_a_job_waiting(installation, office):
    ts = await office.slack.say(office.person("Tom"), office.channel, "Today: door counter")
    event = office.slack.message(office.channel, ts).as_json() | {"channel": office.channel}
    await receive(installation.bot, {"type": "event_callback", "event_id": "Ev0WAITING", "event": event})


async def require_rows(engine):
    async with engine.connect() as connection:
        for table in metadata.sorted_tables:
            if not (await connection.execute(select(table))).first():
                sys.exit(f"Nothing fills the table {table.name}. Add to the story in {__file__}.")


def workspace_of(office):
    channel = office.slack.workspace.channels[office.channel]
    return {
        "note": "Everyone and everything here is invented.",
        "team": office.slack.team_id,
        "bot": office.slack.bot_id,
        "now": office.clock().isoformat(),
        "people": [asdict(person) for person in office.slack.workspace.people.values()],
        "channel": {"id": channel.id, "name": channel.name, "kind": channel.kind, "members": channel.members},
        "messages": [{"ts": m.ts, "body": m.body, "thread": m.thread} for m in channel.messages.values()],
    }


def plain_sql(database_url):
    programs = postgres_programs()
    dump = subprocess.check_output(
        [programs / "pg_dump", "--inserts", "--no-owner", "--no-privileges", database_url],
        env={"LD_LIBRARY_PATH": str(programs.parent / "lib")},
        text=True,
    )
    # Without psql's own commands and pg_dump's headings.
    statements = re.sub(r"(?m)^(\\(un)?restrict .*|--.*)\n", "", dump)
    return "-- Written by `make upgrade-dump`. All of its data is invented.\n" + re.sub(
        r"\n{2,}", "\n", statements
    )


async def main():
    logs.configure(logging.WARNING)
    # The defaults alone: no developer's tokens or model.
    settings, clock = Settings.model_construct(), MovedClock(at("03-01 10:00"))
    async with (
        throwaway_servers(settings) as started,
        scratch_database(started) as database_url,
        sandbox_for(settings, clock) as slack,
        TrackerSandbox(clock) as trackers,
    ):
        feed = SecretStr(trackers.feed_url)
        settings = offering(
            settings, trackers, ["PAY"], standup_pm_leave_feeds=feed, standup_pm_mcp_port=8765
        )
        await started.memory_ready()
        servers = replace(started, database_url=database_url)
        async with running(settings, servers, slack, clock) as simulation:
            await three_days(office := Office(simulation, trackers=trackers))
        async with assembled(pointed_at(settings, slack), servers, clock) as installation:
            await leave_a_job_waiting(installation, office)
            await require_rows(installation.engine)
        dump = HERE / f"{schema.revisions()[0]}.sql"
        dump.write_text(plain_sql(database_url), "utf-8")
        dump.with_suffix(".json").write_text(json.dumps(workspace_of(office)) + "\n")
    print(f"Wrote {dump}")


if __name__ == "__main__":
    asyncio.run(main())
