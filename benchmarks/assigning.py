"""`/assign`, from the command to the answer: against bare Bolt, with a longer history, and under load."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from benchmarks.history import established, export
from benchmarks.model import kind_of
from benchmarks.rig import Rig, Spoiled, slack_sandbox, until
from benchmarks.team import NAMES, Team
from bot.adapters.slack.client import key_of
from standup_pm.embedded import Servers
from standup_pm.sandbox.slack import SlackSandbox
from standup_pm.sandbox.slack.sent import Sent

WARM_UP = 3
SAMPLES = 30
UPDATES = 500
IMPORTED_RECORDS = 2_000

Timed = Callable[[str], Awaitable[float]]


async def against_bare_bolt(servers: Servers) -> list[Figure]:
    async with established(servers) as office, office.rig.bot(), slack_sandbox() as elsewhere:
        rig = office.rig
        await _morning(rig, office.short)
        person, channel = elsewhere.add_person(NAMES[0]), elsewhere.add_channel("bare")
        await elsewhere.invite_bot(channel, person)
        script = Path(__file__).with_name("bare_bolt.py")
        async with rig.connected(elsewhere, sys.executable, "-P", script, await rig.bank(office.short)):
            theirs = partial(_answered, elsewhere, person, channel, lambda _: True)
            ours, bare = await _in_turn(partial(_assign, rig, office.short), theirs)
    basis = f"medians of {SAMPLES}: {_ms(ours)} against {_ms(bare)}, with one model call each"
    return [Figure("/assign against a bare Bolt handler", ours / bare, "at most", 1.1, "{:.2f}×", basis)]


async def with_longer_history(servers: Servers) -> list[Figure]:
    async with established(servers) as office, office.rig.bot():
        rig = office.rig
        await _morning(rig, office.short)
        await _morning(rig, office.long)
        long, short = await _in_turn(partial(_assign, rig, office.long), partial(_assign, rig, office.short))
        basis = (
            f"medians of {SAMPLES}: {_ms(long)} at {await rig.records(office.long):,} records "
            f"against {_ms(short)} at {await rig.records(office.short):,}"
        )
    return [Figure("/assign with ten times the history", long / short, "at most", 1.5, "{:.2f}×", basis)]


async def under_load(servers: Servers) -> list[Figure]:
    """The updates come all at once, in the channel that is asking."""
    async with established(servers) as office, office.rig.bot():
        rig, team = office.rig, Team(seed=2)
        await _morning(rig, office.short)
        archive = export(rig, await rig.channel("newcomers"), IMPORTED_RECORDS, seed=3)
        await rig.idle()
        idle = [await _assign(rig, office.short, team.task()) for _ in range(WARM_UP + SAMPLES)][WARM_UP:]

        busy = []
        async with asyncio.TaskGroup() as load:
            importing = load.create_task(rig.run("import", archive))
            posting = load.create_task(_taken_in(rig, office.short, team))
            while not (importing.done() or posting.done()):
                busy.append(await _assign(rig, office.short, team.task()))
            importing.cancel()
    basis = (
        f"median of {len(busy)}: {_ms(median(busy))} (slowest {_ms(max(busy))}) "
        f"against median of {len(idle)}: {_ms(median(idle))}"
    )
    measure = f"/assign during {UPDATES} updates and an import"
    return [Figure(measure, median(busy) / median(idle), "at most", 2, "{:.2f}×", basis)]


async def _morning(rig: Rig, channel: str) -> None:
    """The bot suggests only people whom it has heard from lately."""
    team = Team(seed=1)
    for name, person in rig.people.items():
        await rig.slack.say(person, channel, team.update(name))
    await rig.idle()


async def _taken_in(rig: Rig, channel: str, team: Team) -> None:
    for name in NAMES * (UPDATES // len(NAMES)):
        last = await rig.slack.say(rig.people[name], channel, team.update(name))
    await until(lambda: bool(rig.slack.reactions(channel, last)))


async def _in_turn(first: Timed, second: Timed) -> tuple[float, float]:
    """The median of each. Both get the same tasks, and take turns at going first."""
    team = Team(seed=4)
    seconds: dict[Timed, list[float]] = {first: [], second: []}
    for number in range(WARM_UP + SAMPLES):
        task = team.task()
        for side in (first, second) if number % 2 else (second, first):
            seconds[side].append(await side(task))
    return median(seconds[first][WARM_UP:]), median(seconds[second][WARM_UP:])


async def _assign(rig: Rig, channel: str, task: str) -> float:
    def is_advice(sent: Sent) -> bool:
        return (key_of(sent.blocks) or "").startswith(("advice:", "problem:"))

    before = len(rig.groq.requests)
    seconds = await _answered(rig.slack, rig.people[NAMES[0]], channel, is_advice, task)
    if (calls := [kind_of(each) for each in rig.groq.requests[before:]].count("Recommendation")) != 1:
        raise Spoiled(f"“/assign {task}” made {calls} model calls. The answer: {rig.slack.sent[-1].text}")
    return seconds


async def _answered(
    slack: SlackSandbox, person: str, channel: str, is_answer: Callable[[Sent], bool], task: str
) -> float:
    before, asked = len(slack.sent), slack.clock()
    await slack.command(person, channel, f"/assign {task}")
    await until(lambda: any(map(is_answer, slack.sent[before:])))
    return (next(filter(is_answer, slack.sent[before:])).at - asked).total_seconds()


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"
