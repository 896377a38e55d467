"""The bot's Slack client, against the sandbox."""

import pytest

from bot.adapters.slack.client import Slack
from bot.domain.posts import File
from bot.views.blocks import note


@pytest.fixture
def ours(client):
    return Slack(client)


@pytest.mark.parametrize("place", ["channel", "thread", "direct"])
async def test_one_message_is_read_as_it_now_is_until_it_is_gone(slack, ours, channel, ada, place):
    channel = await ours.direct_channel(ada) if place == "direct" else channel
    thread = await slack.say(ada, channel, "parent") if place == "thread" else None
    _, ts, _ = [await ours.post(channel, key, note(key), thread) for key in "abc"]
    await ours.update(channel, ts, note("edited"))
    assert (await ours.message(channel, ts, thread))["blocks"][0]["text"]["text"] == "edited"
    await ours.delete(channel, ts)
    assert await ours.message(channel, ts, thread) is None


async def test_a_tombstone_and_a_reply_in_a_vanished_thread_are_gone(ours, channel):
    parent = await ours.post(channel, "a", note("parent"), None)
    reply = await ours.post(channel, "b", note("reply"), parent)
    await ours.delete(channel, parent)
    assert await ours.message(channel, parent, None) is None
    assert await ours.has_message(channel, parent)
    await ours.delete(channel, reply)
    assert await ours.message(channel, reply, parent) is None


async def test_deleting_a_file_twice_is_no_error(slack, ours, channel):
    file = await ours.upload(File("list.txt", "List", b"seeds"))
    await ours.share(channel, {file: "List"}, None)
    await ours.delete_file(file)
    await ours.delete_file(file)
    assert (slack.workspace.files[file].content, slack.refused) == (None, [])
