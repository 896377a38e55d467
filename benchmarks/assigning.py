"""`/assign`, from the command to the answer: against bare Bolt, with a longer history, and under load."""

import asyncio
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from benchmarks.history import export, workspace_with_history
from benchmarks.model import kind_of
from benchmarks.team import NAMES, Team
from benchmarks.testbed import InvalidRun, Testbed, slack_sandbox, until
from benchmarks.turns import SAMPLES, WARM_UP, in_turn, ms
from bot.adapters.slack.client import key_of
from standup_pm.embedded import Servers
from standup_pm.sandbox.slack import SlackSandbox
from standup_pm.sandbox.slack.sent import Sent

UPDATES = 500
IMPORTED_RECORDS = 2_000


async def against_bare_bolt(servers: Servers) -> list[Figure]:
    """Times `/assign` against a minimal Bolt handler that makes the same calls."""
    async with (
        workspace_with_history(servers) as workspace,
        workspace.testbed.bot(),
        slack_sandbox() as elsewhere,
    ):
        testbed = workspace.testbed
        await _post_updates(testbed, workspace.short)
        person, channel = elsewhere.add_person(NAMES[0]), elsewhere.add_channel("bare")
        await elsewhere.invite_bot(channel, person)
        script = Path(__file__).with_name("bare_bolt.py")
        async with testbed.connected(
            elsewhere, sys.executable, "-P", script, await testbed.bank(workspace.short)
        ):
            theirs = partial(_answered, elsewhere, person, channel, lambda _: True)
            ours, bare = await in_turn(partial(_assign, testbed, workspace.short), theirs, Team(seed=4).task)
    basis = f"medians of {SAMPLES}: {ms(ours)} against {ms(bare)}, with one model call each"
    return [Figure("/assign against a bare Bolt handler", ours / bare, "at most", 1.1, "{:.2f}×", basis)]


async def with_longer_history(servers: Servers) -> list[Figure]:
    """Times `/assign` in a channel with ten times the history of another."""
    async with workspace_with_history(servers) as workspace, workspace.testbed.bot():
        testbed = workspace.testbed
        await _post_updates(testbed, workspace.short)
        await _post_updates(testbed, workspace.long)
        long, short = await in_turn(
            partial(_assign, testbed, workspace.long),
            partial(_assign, testbed, workspace.short),
            Team(seed=4).task,
        )
        basis = (
            f"medians of {SAMPLES}: {ms(long)} at {await testbed.records(workspace.long):,} records "
            f"against {ms(short)} at {await testbed.records(workspace.short):,}"
        )
    return [Figure("/assign with ten times the history", long / short, "at most", 1.5, "{:.2f}×", basis)]


async def under_load(servers: Servers) -> list[Figure]:
    """Times `/assign` while an import runs and a burst of updates arrives in the same channel."""
    async with workspace_with_history(servers) as workspace, workspace.testbed.bot():
        testbed, team = workspace.testbed, Team(seed=2)
        await _post_updates(testbed, workspace.short)
        archive = export(testbed, await testbed.channel("newcomers"), IMPORTED_RECORDS, seed=3)
        await testbed.idle()
        idle = [await _assign(testbed, workspace.short, team.task()) for _ in range(WARM_UP + SAMPLES)][
            WARM_UP:
        ]

        busy = []
        async with asyncio.TaskGroup() as load:
            importing = load.create_task(testbed.run("import", archive))
            posting = load.create_task(_post_burst(testbed, workspace.short, team))
            while not (importing.done() or posting.done()):
                busy.append(await _assign(testbed, workspace.short, team.task()))
            importing.cancel()
    basis = (
        f"median of {len(busy)}: {ms(median(busy))} (slowest {ms(max(busy))}) "
        f"against median of {len(idle)}: {ms(median(idle))}"
    )
    measure = f"/assign during {UPDATES} updates and an import"
    return [Figure(measure, median(busy) / median(idle), "at most", 1.3, "{:.2f}×", basis)]


async def _post_updates(testbed: Testbed, channel: str) -> None:
    """Has everyone post an update, because the bot suggests only people whom it has heard from lately."""
    team = Team(seed=1)
    for name, person in testbed.people.items():
        await testbed.slack.say(person, channel, team.update(name))
    await testbed.idle()


async def _post_burst(testbed: Testbed, channel: str, team: Team) -> None:
    """Posts a burst of updates, and waits until the bot has reacted to the last."""
    for name in NAMES * (UPDATES // len(NAMES)):
        last = await testbed.slack.say(testbed.people[name], channel, team.update(name))
    await until(lambda: bool(testbed.slack.reactions(channel, last)))


async def _assign(testbed: Testbed, channel: str, task: str) -> float:
    def is_advice(sent: Sent) -> bool:
        return (key_of(sent.blocks) or "").startswith(("advice:", "problem:"))

    before = len(testbed.groq.requests)
    seconds = await _answered(testbed.slack, testbed.people[NAMES[0]], channel, is_advice, task)
    if (calls := [kind_of(each) for each in testbed.groq.requests[before:]].count("Recommendation")) != 1:
        raise InvalidRun(
            f"“/assign {task}” made {calls} model calls. The answer: {testbed.slack.sent[-1].text}"
        )
    return seconds


async def _answered(
    slack: SlackSandbox, person: str, channel: str, is_answer: Callable[[Sent], bool], task: str
) -> float:
    """Sends `/assign`, and returns the seconds until its answer was posted."""
    before, asked = len(slack.sent), slack.clock()
    await slack.command(person, channel, f"/assign {task}")
    await until(lambda: any(map(is_answer, slack.sent[before:])))
    return (next(filter(is_answer, slack.sent[before:])).at - asked).total_seconds()
