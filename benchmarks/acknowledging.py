"""How long Slack waits for an acknowledgement, in the channel where an update costs the most."""

import asyncio
from statistics import median, quantiles

from benchmarks.figures import Figure
from benchmarks.history import workspace_with_history
from benchmarks.team import NAMES, Team
from standup_pm.embedded import Servers

PER_SECOND = 25
EVENTS = 1_000
SLACK_WAITS_SECONDS = 3


async def at_a_steady_rate(servers: Servers) -> list[Figure]:
    """Times the acks of updates, each sent on time whether or not earlier ones have been acknowledged."""
    async with workspace_with_history(servers) as workspace, workspace.testbed.bot():
        testbed, team, clock = workspace.testbed, Team(seed=5), asyncio.get_running_loop().time
        testbed.slack.socket.waits.clear()
        start = clock()
        async with asyncio.TaskGroup() as posting:
            for number, name in enumerate(NAMES * (EVENTS // len(NAMES))):
                await asyncio.sleep(start + number / PER_SECOND - clock())
                posting.create_task(
                    testbed.slack.say(testbed.people[name], workspace.long, team.update(name))
                )
        waits = list(testbed.slack.socket.waits)
    p99 = quantiles(waits, n=100)[-1]
    basis = (
        f"{len(waits):,} events: median {median(waits) * 1000:.0f} ms, p99 {p99 * 1000:.0f} ms, "
        f"slowest {max(waits) * 1000:.0f} ms"
    )
    measure = f"Acknowledgement at {PER_SECOND} events a second, p99 as a share of Slack's 3 s"
    return [Figure(measure, p99 / SLACK_WAITS_SECONDS, "under", 0.05, "{:.1%}", basis)]
