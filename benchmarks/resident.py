"""The resident memory of `standup-pm run`, without its servers."""

import asyncio
from random import Random
from statistics import median

import psutil

from benchmarks.figures import Figure
from benchmarks.history import workspace_with_history
from benchmarks.team import NAMES, Team
from benchmarks.testbed import Testbed
from standup_pm.embedded import Servers

EVENTS = 10_000
STEP = 250
NEW_CHANNELS = 8
# This is how many of each hundred events are of each kind.
MIX = {"chatter": 72, "update": 18, "edit": 3, "delete": 2, "home": 3, "question": 1, "assign": 1}
# Caches and pools fill at first. After that, this much is the allocator's doing.
FLAT = 1.05
MEGABYTE = 10**6


async def over_many_events(servers: Servers) -> list[Figure]:
    """Measures the bot's peak memory, and its growth, over a long mix of events."""
    async with workspace_with_history(servers) as workspace, workspace.testbed.bot() as pid:
        testbed, process = workspace.testbed, psutil.Process(pid)
        testbed.groq.delay = 0
        others = [await testbed.channel(f"depot-{number}") for number in range(NEW_CHANNELS)]
        traffic = _Traffic(testbed, [workspace.short, workspace.long, *others])
        sizes = [process.memory_info().rss / MEGABYTE]
        for _ in range(EVENTS // STEP):
            for _ in range(STEP):
                await traffic.next()
            while await testbed.value("SELECT EXISTS (SELECT FROM inbox WHERE payload IS NOT NULL)"):
                await asyncio.sleep(0.25)
            sizes.append(process.memory_info().rss / MEGABYTE)

    quarter = len(sizes) // 4
    early, late = median(sizes[quarter : 2 * quarter]), median(sizes[-quarter:])
    course = f"MB at the start and each {quarter * STEP:,} events: " + ", ".join(
        f"{s:.0f}" for s in sizes[::quarter]
    )
    medians = f"medians: {late:.0f} MB against {early:.0f} MB"
    return [
        Figure(f"Most resident memory over {EVENTS:,} events", max(sizes), "under", 250, "{:.0f} MB", course),
        Figure(
            "Resident memory, last quarter against second", late / early, "at most", FLAT, "{:.2f}×", medians
        ),
    ]


class _Traffic:
    """Sends random events in the proportions of `MIX`."""

    def __init__(self, testbed: Testbed, channels: list[str]) -> None:
        self._rig, self._random = testbed, Random(10)
        self._teams = {channel: Team(seed=100 + number) for number, channel in enumerate(channels)}
        self._updates: list[tuple[str, str, str]] = []

    async def next(self) -> None:
        random, slack = self._random, self._rig.slack
        name, (channel, team) = random.choice(NAMES), random.choice(list(self._teams.items()))
        person = self._rig.people[name]
        match random.choices(list(MIX), list(MIX.values()))[0]:
            case "chatter":
                await slack.say(person, channel, f"Quick one, {team.question()}")
            case "edit" if self._updates:
                channel, ts, text = random.choice(self._updates)
                await slack.edit(channel, ts, f"{text}\nDone: {team.task()}")
            case "delete" if self._updates:
                channel, ts, _ = self._updates.pop(random.randrange(len(self._updates)))
                await slack.delete(channel, ts)
            case "home":
                await slack.open_home(person)
            case "question":
                await slack.say(person, channel, f"@pm {team.question()}")
            case "assign":
                await slack.command(person, channel, f"/assign {team.task()}")
            case _:
                text = team.update(name)
                self._updates.append((channel, await slack.say(person, channel, text), text))
