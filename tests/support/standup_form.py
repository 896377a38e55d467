"""Filling in the standup form, and reading it back."""

from bot.core.work import WorkKind

DONE, DOING, BLOCKERS = "What did you get done?", "What are you working on today?", "Is anything in your way?"


async def open_work(office, kind=WorkKind.TASK):
    return sorted(work.text for work in (await office.team()).work if work.kind is kind)


async def answer(office, name, fields):
    await office.say(name, "/pm standup")
    assert await office.submit(name, fields) == {}
    return office.sent("standup")[-1]


def filled_in(office, name):
    inputs = [block for block in office.slack.modal(office.person(name)).blocks if block["type"] == "input"]
    return {block["label"]["text"]: block["element"].get("initial_value") for block in inputs}
