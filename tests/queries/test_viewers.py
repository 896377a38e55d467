"""Queries show a viewer only what it may see, and change nothing."""

import importlib
import inspect
import pkgutil

import pytest
from sqlalchemy.exc import InternalError

import bot.queries
from bot.core.updates import Period
from bot.language.asking import Intent
from bot.language.questions import Question
from bot.queries.expertise import expertise
from bot.queries.milestones import all_milestones
from bot.queries.search import search
from bot.queries.talk import talk_about
from bot.queries.teams import teams_of
from bot.queries.viewer import NotVisible, channel_viewer, person_viewer
from bot.tracking import fit


def team_queries():
    """Every public query that is about one team or channel."""
    modules = [
        importlib.import_module(m.name) for m in pkgutil.iter_modules(bot.queries.__path__, "bot.queries.")
    ]
    for module in modules:
        for name, query in inspect.getmembers(module, inspect.iscoroutinefunction):
            parameters = list(inspect.signature(query).parameters)
            if (
                query.__module__ == module.__name__
                and name[0] != "_"
                and parameters[1:]
                and "viewer" in parameters
            ):
                yield query


@pytest.fixture
async def deals(office):
    """A private channel of Tom's and Ines's, with work in it."""
    channel = await office.open_channel("deals", members=("Ines", "Tom"), private=True)
    await office.post(
        "Tom", "Today: due diligence for the takeover\nBlockers: the data room is locked", channel
    )
    return await office.team(channel)


async def test_every_query_refuses_a_channel_that_its_viewer_may_not_see(office, deals):
    tom, task = office.person("Tom"), deals.tasks(office.person("Tom"))[0]
    await office.say("Tom", "/pm milestone Takeover by 30 April", deals.channel.id)
    (milestone,) = await all_milestones(channel_viewer(office.bot, deals.channel), deals)
    found = await search(channel_viewer(office.bot, deals.channel), deals, "takeover")
    arguments = dict.fromkeys(("subject", "question", "topic", "thread", "ts", "text"), "takeover")
    arguments |= {"team": deals, "channel": deals.channel, "person": tom, "since": deals.now, "limit": 5}
    arguments |= {
        "work": task,
        "pieces": [task],
        "id": task.id,
        "ids": [task.id],
        "found": found,
        "milestone": milestone,
        "every": [milestone],
        "task": "takeover",
        "known": await expertise(channel_viewer(office.bot, deals.channel), deals, "takeover"),
        "similar": [task],
        "decisions": [],
        "excluded": set(),
        "choose": fit.relevant,
        "kinds": (),
        "stems": ["takeov"],
        "is_pull": False,
        "people": [tom],
        "stamps": [task.first.ts],
        **dict.fromkeys(("period", "days"), Period(deals.today, deals.today)),
    }
    outsiders = [
        channel_viewer(office.bot, (await office.team()).channel),
        await person_viewer(office.bot, office.person("Mei")),
    ]

    queries = list(team_queries())
    for query in queries:
        given = {name: arguments[name] for name in list(inspect.signature(query).parameters)[1:]}
        if query is talk_about:
            given["question"] = Question("takeover?", Intent.FACT, "takeover")
        await query(await person_viewer(office.bot, tom), **given)
        for viewer in outsiders:
            with pytest.raises(NotVisible):
                await query(viewer, **given)
    assert search in queries


async def test_a_person_sees_the_channels_that_slack_says_they_are_in_now(office, deals):
    async def seen_by(name):
        viewer = await person_viewer(office.bot, office.person(name))
        return [team.channel.name for team in await teams_of(viewer)]

    assert (await seen_by("Tom"), await seen_by("Mei")) == (["deals", "standup"], ["standup"])
    office.slack.faults.lost_events = 1
    await office.doing(office.slack.leave(office.person("Tom"), deals.channel.id))
    assert await seen_by("Tom") == ["standup"]


async def test_a_query_cannot_write_and_leaves_its_connection_writable(office):
    channel = (await office.team()).channel

    with pytest.raises(InternalError, match="read-only"):
        async with channel_viewer(office.bot, channel).ledger(channel.id) as tx:
            await tx.channels.rename(channel.id, "changed")

    for _ in range(10):
        async with office.bot.ledger.begin() as tx:
            await tx.channels.rename(channel.id, "renamed")
    assert (await office.team()).channel.name == "renamed"
