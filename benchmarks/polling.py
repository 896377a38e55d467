"""What a link to a tracker costs: a poll that finds nothing, and the first load."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from time import perf_counter

import httpx
import psutil

from benchmarks.figures import Figure
from benchmarks.team import NAMES, Team
from benchmarks.testbed import InvalidRun, Testbed, new_workspace
from bot.adapters.trackers.base import Tracker
from bot.adapters.trackers.github import GitHub
from bot.adapters.trackers.jira import Jira
from bot.adapters.trackers.linear import Linear
from bot.core.clock import wall_clock
from bot.core.trackers import Cursor
from standup_pm.embedded import Servers
from standup_pm.sandbox.trackers import TrackerSandbox, User

FEW, MANY = 2_500, 10_000
# Of each hundred tickets, one is under way and nine are not started. The rest are done.
STATES = ["doing", *["todo"] * 9, *["done"] * 90]
LINEAR = 1.3


async def of_a_link(servers: Servers) -> list[Figure]:
    """Counts an idle poll's requests, and compares the cost of a ticket in a large project with that in a small one."""
    requests = await _idle_requests()
    (few_seconds, few_bytes), (many_seconds, many_bytes) = [
        await _load(servers, each) for each in (FEW, MANY)
    ]
    sizes, each = f"{MANY:,} tickets against {FEW:,}", FEW / MANY
    times = f"{many_seconds:.0f} s against {few_seconds:.0f} s"
    growths = f"the process grew by {many_bytes / 1e6:.0f} MB against {few_bytes / 1e6:.0f} MB"
    return [
        Figure(
            "Requests for a poll with no changes",
            max(requests.values()),
            "at most",
            2,
            "{:.0f}",
            str(requests),
        ),
        Figure(
            f"Time for each of {sizes}",
            each * many_seconds / few_seconds,
            "at most",
            LINEAR,
            "{:.2f}×",
            times,
        ),
        Figure(
            f"Memory for each of {sizes}",
            each * many_bytes / few_bytes,
            "at most",
            LINEAR,
            "{:.2f}×",
            growths,
        ),
    ]


async def _idle_requests() -> dict[str, int]:
    counts = {}
    async with TrackerSandbox(wall_clock) as trackers, httpx.AsyncClient() as http:
        url, token = trackers.url, trackers.token
        clients: dict[str, tuple[Tracker, str]] = {
            "GitHub": (GitHub(http, f"{url}/api/v3", token, wall_clock), "acme/pay"),
            "Jira": (Jira(http, url, trackers.jira_email, token), "PAY"),
            "Linear": (Linear(http, f"{url}/graphql", token, wall_clock), "PAY"),
        }
        for number in range(1, 500):
            trackers.board.ticket(f"PAY-{number}")
            trackers.board.pull(f"acme/pay#{number}")
        later = Cursor(wall_clock() + timedelta(minutes=1))
        for name, (client, project) in clients.items():
            # The first poll also learns what the site's fields are called.
            for _ in range(2):
                trackers.requests.clear()
                async for _page in client.changed(project, later):
                    pass
            counts[name] = len(trackers.requests)
    return counts


async def _load(servers: Servers, tickets: int) -> tuple[float, int]:
    """The seconds until a project is in the ledger, and the bytes by which the bot grew. Memory fills afterwards."""
    async with new_workspace(servers) as plain, TrackerSandbox(wall_clock) as trackers:
        jira = {"URL": trackers.url, "EMAIL": trackers.jira_email, "TOKEN": trackers.token, "PROJECTS": "PAY"}
        testbed = replace(plain, settings={f"STANDUP_PM_JIRA_{name}": value for name, value in jira.items()})
        _fill(testbed, trackers, tickets)
        channel, linker = await testbed.channel("linked"), testbed.people[NAMES[0]]
        async with testbed.bot(with_model=False) as pid:
            await testbed.slack.command(linker, channel, "/pm link")
            await testbed.idle()
            process, started = psutil.Process(pid), perf_counter()
            before = most = process.memory_info().rss
            await testbed.slack.click(linker, "Link")
            while not await testbed.value("SELECT count(body ->> 'reread_at') FROM tracker_links"):
                most = max(most, process.memory_info().rss)
                await asyncio.sleep(0.25)
            seconds = perf_counter() - started
        if (owned := await testbed.value("SELECT count(owner) FROM linked_tickets")) != tickets:
            raise InvalidRun(f"Only {owned} of {tickets} tickets were loaded with their owners")
        return seconds, most - before


def _fill(testbed: Testbed, trackers: TrackerSandbox, tickets: int) -> None:
    slack, team, now = testbed.slack, Team(seed=tickets), wall_clock()
    slack.manifest = replace(slack.manifest, scopes=slack.manifest.scopes | {"users:read.email"})
    users = [User(id, f"{id}@example.com") for id in testbed.people.values()]
    for user in users:
        slack.workspace.people[user.login].email = user.email
    for number in range(1, tickets + 1):
        key, made = f"PAY-{number}", now - timedelta(days=5 + 170 * number / tickets)
        trackers.board.ticket(key, made, title=team.task(), assignee=users[number % 97 % len(users)])
        trackers.board.ticket(key, made + timedelta(days=4), state=STATES[number % len(STATES)])
