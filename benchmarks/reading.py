"""What a busy day's conversation costs to read, on a moved clock so that batches go when they would."""

from datetime import UTC, datetime, timedelta
from random import Random

from pydantic import SecretStr

from benchmarks import model
from benchmarks.figures import Figure
from benchmarks.team import NAMES, Team
from benchmarks.testbed import InvalidRun
from standup_pm.embedded import Servers
from standup_pm.sandbox.clock import MovedClock
from standup_pm.sandbox.groq import GroqSandbox
from standup_pm.settings import Settings
from standup_pm.simulation import Simulation, simulated

MONDAY = datetime(2027, 3, 1, 9, tzinfo=UTC)
WORKING_DAY = timedelta(hours=9)
MESSAGES = 100
# The earlier days leave the channel with as much open work as it ever has.
DAYS = 5
IN_THREADS = 0.4


async def of_a_day(servers: Servers) -> list[Figure]:
    """Measures the last day of a week in which ten people write 100 messages a day, all about work."""
    clock, team, random = MovedClock(MONDAY - timedelta(hours=1)), Team(seed=11), Random(11)
    async with GroqSandbox(clock) as groq:
        groq.answer = model.answer
        settings = Settings.model_construct(groq_api_key=SecretStr(groq.api_key), groq_base_url=groq.url)
        async with simulated(settings, servers, clock) as simulation:
            slack = simulation.slack
            channel, people = slack.add_channel("parcels"), {name: slack.add_person(name) for name in NAMES}
            for person in people.values():
                await slack.join(person, channel)
            await slack.invite_bot(channel, people[NAMES[0]])
            for day in range(DAYS):
                groq.requests.clear()
                groq.usage.clear()
                await _talk(simulation, channel, people, team, random, MONDAY + timedelta(days=day))

    read = sum(len(model.data_of(request)["messages"]) for request in groq.requests)
    if read != MESSAGES:
        raise InvalidRun(f"The model was given {read} messages of {MESSAGES}")
    spent = sum(usage["total_tokens"] for usage in groq.usage)
    basis = f"{len(groq.usage)} calls, with {sum(u['completion_tokens'] for u in groq.usage):,} tokens out"
    return [Figure(f"Estimated tokens to read {MESSAGES} messages", spent, "at most", 40_000, "{:,}", basis)]


async def _talk(
    simulation: Simulation, channel: str, people: dict[str, str], team: Team, random: Random, start: datetime
) -> None:
    """Plays a day of evenly spread messages, of which the first ten are updates, and waits until it is read."""
    parents: list[str] = []
    for number in range(MESSAGES):
        await simulation.run_until(start + WORKING_DAY * number / MESSAGES)
        is_update = number < len(NAMES)
        name = NAMES[number] if is_update else random.choice(NAMES)
        thread = random.choice(parents[-5:]) if not is_update and random.random() < IN_THREADS else None
        text = team.update(name) if is_update else team.remark(name)
        ts = await simulation.slack.say(people[name], channel, text, thread)
        parents += [ts] * (thread is None)
    await simulation.run_until(start + WORKING_DAY + timedelta(hours=2))
