"""What the bot asks of the model, by the stand-in's estimate of a token: four bytes of UTF-8."""

from random import Random

from benchmarks.figures import Figure
from benchmarks.history import workspace_with_history
from benchmarks.model import kind_of
from benchmarks.team import NAMES, Team
from benchmarks.testbed import InvalidRun, Testbed
from bot.features.plans.rules import MOST_REQUIREMENTS
from standup_pm.embedded import Servers

QUESTIONS = 5
ASSIGNMENTS = 3
IN_PROSE = 3
KINDS = {
    "Events": "reading",
    "LookUps": "look-ups",
    "Response": "answer",
    "Recommendation": "/assign",
    "Plan": "plan",
}

# Every line is about this, so that all of them are evidence for a question about it.
_SUBJECT = "包裹分拣系统"
_CHARACTERS = (
    "仓库路线司机标签扫描称重发票退款关税客户订单地图通知签名备份日志模型报表数据接口页面缓存权限搜索"
)


async def spent(servers: Servers) -> list[Figure]:
    """Measures the tokens of the largest request, and of an ordinary day."""
    async with workspace_with_history(servers) as workspace, workspace.testbed.bot():
        testbed = workspace.testbed
        testbed.groq.delay = 0
        await _a_day(testbed, workspace.long)
        day = [usage["total_tokens"] for usage in testbed.groq.usage]
        kinds = [kind_of(request) for request in testbed.groq.requests]
        await _longest_texts(testbed, await testbed.channel("wordy"))

    largest = dict.fromkeys(KINDS.values(), 0)
    for request, usage in zip(testbed.groq.requests, testbed.groq.usage, strict=True):
        kind = KINDS[kind_of(request)]
        largest[kind] = max(largest[kind], usage["prompt_tokens"] + request["max_completion_tokens"])
    # Besides those, a day has a plan and at least one batch of updates to read.
    if not all(largest.values()) or len(day) < 2 * QUESTIONS + ASSIGNMENTS + 2:
        raise InvalidRun(
            f"The model was not asked all that it should be: {len(day)} calls in the day, {largest}"
        )
    by_kind = ", ".join(f"{kind} {tokens:,}" for kind, tokens in largest.items())
    calls = f"{len(day)} calls: {QUESTIONS} questions, {ASSIGNMENTS} /assign, {len(NAMES)} updates, a plan"
    both = [
        max(tokens for tokens, kind in zip(day, kinds, strict=True) if kind == each)
        for each in ("LookUps", "Response")
    ]
    return [
        Figure(
            "Estimated tokens for one question",
            sum(both),
            "under",
            6_000,
            "{:,}",
            f"the day's largest of each call: {both}",
        ),
        Figure("Estimated tokens in one request", max(largest.values()), "under", 6_000, "{:,}", by_kind),
        Figure("Estimated tokens in a ten-person day", sum(day), "under", 40_000, "{:,}", calls),
    ]


async def _a_day(testbed: Testbed, channel: str) -> None:
    team, asker = Team(seed=7), testbed.people[NAMES[0]]
    for number, (name, person) in enumerate(testbed.people.items()):
        await testbed.slack.say(person, channel, team.prose(name) if number < IN_PROSE else team.update(name))
    await testbed.idle()
    for _ in range(QUESTIONS):
        await testbed.slack.say(asker, channel, f"@pm {team.question()}")
    for _ in range(ASSIGNMENTS):
        await testbed.slack.command(asker, channel, f"/assign {team.task()}")
    await testbed.slack.command(asker, channel, "/pm plan " + "\n".join(f"- {team.task()}" for _ in range(6)))
    await testbed.idle()


async def _longest_texts(testbed: Testbed, channel: str) -> None:
    """Causes the largest prompts, with Chinese text (three bytes a character) far longer than people write."""
    random, slack, asker = Random(8), testbed.slack, testbed.people[NAMES[0]]

    def text(length: int) -> str:
        return _SUBJECT + "".join(random.choices(_CHARACTERS, k=length))

    def lines(count: int, length: int = 280) -> str:
        return "".join(f"\n- {text(length)}" for _ in range(count))

    for person in testbed.people.values():
        await slack.say(person, channel, f"Done:{lines(8)}\nToday:{lines(12 if person == asker else 1)}")
        await slack.command(person, channel, f"/decide {text(280)}")
    await testbed.idle()
    await slack.say(asker, channel, f"{Team(seed=9).prose(NAMES[0])} {text(3500)}")
    # A long subject fills its own part of the prompt, and a broad one finds the most evidence.
    for subject in text(2000), _SUBJECT, _SUBJECT * 100:
        await slack.say(asker, channel, f"@pm what happened with {subject}?")
        await slack.say(asker, channel, f"@pm who knows about {subject}?")
        await slack.command(asker, channel, f"/assign {subject}")
    await slack.command(asker, channel, f"/pm plan{lines(MOST_REQUIREMENTS)}")
    await testbed.idle()
