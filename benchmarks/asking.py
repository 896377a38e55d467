"""A question without a model, from the mention to the answer, against one bare recall from the same bank."""

from functools import partial
from time import perf_counter

from hindsight_client import Hindsight

from benchmarks.figures import Figure
from benchmarks.history import workspace_with_history
from benchmarks.team import NAMES, Team
from benchmarks.testbed import InvalidRun, Testbed, until
from benchmarks.turns import SAMPLES, in_turn, ms
from bot.features.questions.views import NOTHING
from standup_pm.embedded import Servers


async def against_bare_recall(servers: Servers) -> list[Figure]:
    """Times questions on a subject, which are those that search memory, at both lengths of history."""
    figures = []
    client = Hindsight(servers.hindsight_url, servers.hindsight_api_key)
    async with workspace_with_history(servers) as workspace, workspace.testbed.bot(with_model=False):
        testbed = workspace.testbed
        for channel in (workspace.short, workspace.long):
            recall = partial(_recalled, client, await testbed.bank(channel))
            ours, bare = await in_turn(partial(_answered, testbed, channel), recall, Team(seed=5).question)
            measure = f"A question against a bare recall, at {await testbed.records(channel):,} records"
            basis = f"medians of {SAMPLES}: {ms(ours)} against {ms(bare)}"
            figures.append(Figure(measure, ours / bare, "at most", 2.5, "{:.2f}×", basis))
    await client.aclose()  # type: ignore[no-untyped-call]
    return figures


async def _answered(testbed: Testbed, channel: str, question: str) -> float:
    slack = testbed.slack
    before, asked = len(slack.sent), slack.clock()
    await slack.say(testbed.people[NAMES[0]], channel, f"@pm {question}")
    await until(lambda: len(slack.sent) > before)
    answer = slack.sent[before]
    await testbed.idle()
    if answer.text.startswith(NOTHING) or "Memory is behind" in answer.text:
        raise InvalidRun(f"“{question}” was not answered from memory: {answer.text}")
    return (answer.at - asked).total_seconds()


async def _recalled(client: Hindsight, bank: str, question: str) -> float:
    started = perf_counter()
    # The same cheap kind of recall as the bot's. Hindsight's defaults are slower.
    await client.arecall(bank, question, types=["world", "experience"], budget="low", max_tokens=2000)
    return perf_counter() - started
