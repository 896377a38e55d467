"""The bot's Slack client, against the sandbox."""

import pytest

from bot.adapters.slack.blocks import message, note, sections
from bot.adapters.slack.client import Slack
from bot.core.posts import File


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


@pytest.mark.parametrize("in_thread", [False, True])
async def test_searches_and_lists_go_past_short_and_empty_pages(slack, ours, channel, ada, in_thread):
    start = await slack.say(ada, channel, "start")
    thread = start if in_thread else None
    stamps = [await ours.post(channel, key, note(key), thread) for key in "abc"]
    file = await ours.upload(File("list.txt", "List", b"seeds"))
    await ours.share(channel, {file: "List"}, thread)
    stamps += [await ours.post(channel, key, note(key), thread) for key in "de"]
    slack.faults.page_size, slack.faults.empty_pages = 1, True

    assert [await ours.find_post(channel, key, thread, start) for key in "abcdez"] == [*stamps, None]
    assert await ours.is_shared(channel, file, thread, start)
    assert (await ours.message(channel, stamps[2], thread))["text"] == "c"
    assert await ours.has_message(channel, start)
    assert await ours.members(channel) == {ada, slack.bot_user}
    assert await ours.channels_of(ada) == {channel}


async def test_a_thread_is_read_whole_or_as_far_as_the_rate_limit_allows(slack, ours, channel, ada):
    parent = await slack.say(ada, channel, "parent")
    stamps = [parent, *[await slack.say(ada, channel, str(number), parent) for number in range(20)]]
    slack.faults.fifteen_messages = True
    whole = await ours.thread(channel, parent)
    slack.faults.rate_limits = True
    part = await ours.thread(channel, parent)
    assert ([each["ts"] for each in whole.messages], whole.more) == (stamps, False)
    assert ([each["ts"] for each in part.messages], part.more) == (stamps[:16], True)


@pytest.mark.parametrize("word", ["plain", "收银台", "🌱🌱", "<https://example.com/a|b> &amp;"])
async def test_the_longest_message_can_be_posted_whispered_and_edited(slack, ours, channel, ada, word):
    long = message(*sections([" ".join([word] * 20)] * 500))
    ts = await ours.post(channel, "a", long, None)
    await ours.post_ephemeral(channel, ada, "b", long, None)
    await ours.update(channel, ts, long)

    assert all("the rest is left out" in sent.current_text for sent in slack.sent)
    text = (await ours.message(channel, ts, None))["text"]
    assert (text.count("<"), text.count("&")) == (text.count(">"), text.count(";"))
