import pytest
from toy_app import connected


async def test_typed_text_arrives_escaped_and_as_rich_text(slack, toy, channel, ada):
    slack.add_person("Mary")
    mary_jo = slack.add_person("Mary Jo")
    await slack.say(
        ada, channel, "*Beds* <3 @mary jo ✅\n- dig https://a.example/x?a&b.\n  - mail a@Mary.example"
    )
    [event] = toy.events
    assert event["text"] == (
        f"*Beds* &lt;3 <@{mary_jo}> :white_check_mark:\n"
        "• dig <https://a.example/x?a&amp;b>.\n    ◦ mail a@Mary.example"
    )
    heading, outer, inner = event["blocks"][0]["elements"]
    assert heading["elements"][:3] == [
        {"type": "text", "text": "Beds", "style": {"bold": True}},
        {"type": "text", "text": " <3 "},
        {"type": "user", "user_id": mary_jo},
    ]
    assert {"type": "link", "url": "https://a.example/x?a&b"} in outer["elements"][0]["elements"]
    assert (outer["indent"], inner["indent"]) == (0, 1)


async def test_only_subscribed_events_from_the_bots_own_channels_arrive(slack, toy, ada):
    private = slack.add_channel("shed", private=True)
    await slack.invite_bot(private, by=ada)
    toy.events.clear()
    await slack.say(ada, private, "message.groups is not subscribed to")
    await slack.say(ada, slack.add_channel("lobby"), "the bot is not here")
    assert toy.events == []


async def test_a_mention_arrives_twice_and_again_when_edited(slack, toy, channel, ada):
    ts = await slack.say(ada, channel, "@toy hello")
    await slack.edit(channel, ts, "@toy hello there")
    await slack.say(ada, slack.dm(ada), "@toy hello")
    assert sorted(event["type"] for event in toy.events) == ["app_mention"] * 2 + ["message"] * 3


async def test_the_bots_own_posts_come_back_as_events(slack, toy, client, channel):
    await client.chat_postMessage(channel=channel, text="echo")
    await slack.settle()
    assert (toy.events[0]["user"], toy.events[0]["bot_id"]) == (slack.bot_user, slack.bot_id)


async def test_a_deleted_parent_is_a_tombstone_until_its_last_reply_goes(slack, toy, channel, ada):
    parent = await slack.say(ada, channel, "parent")
    reply = await slack.say(ada, channel, "reply", thread=parent)
    await slack.delete(channel, parent)
    assert (toy.events[-1]["subtype"], toy.events[-1]["message"]["subtype"]) == (
        "message_changed",
        "tombstone",
    )
    await slack.delete(channel, reply)
    assert {event["deleted_ts"] for event in toy.events[-2:]} == {parent, reply}


async def test_an_unfurl_is_a_change_that_nobody_made(slack, toy, channel, ada):
    await slack.unfurl(channel, await slack.say(ada, channel, "see https://a.example"))
    now, before = toy.events[-1]["message"], toy.events[-1]["previous_message"]
    assert (now["text"], now.keys() - before.keys()) == (before["text"], {"attachments"})


async def test_updates_come_in_several_subtypes(slack, toy, channel, ada):
    parent = await slack.say(ada, channel, "with a file", file="plot.png")
    await slack.say(ada, channel, "for all", thread=parent, broadcast=True)
    await slack.workflow_post(channel, "@Ada\nToday: weeding")
    await slack.geekbot_post(channel, "Ada", {"What will you do today?": "Weeding"})
    shared, broadcast, workflow, geekbot = toy.events
    assert (shared["subtype"], broadcast["subtype"]) == ("file_share", "thread_broadcast")
    assert broadcast["root"]["ts"] == parent
    assert "user" not in workflow.keys() | geekbot.keys()
    assert geekbot["attachments"][0]["text"] == "Weeding"


async def test_changes_to_people_and_channels_are_announced(slack, toy, channel, ada):
    await slack.deactivate(ada)
    await slack.leave(ada, channel)
    await slack.rename_channel(channel, "orchard")
    await slack.remove_bot(await slack.change_channel_id(channel))
    assert [event["type"] for event in toy.events] == [
        "user_change",
        "member_left_channel",
        "channel_rename",
        "channel_id_changed",
        "channel_left",
    ]
    assert toy.events[0]["user"]["deleted"]


async def test_an_unacked_event_is_retried_at_once_then_after_one_and_five_minutes(
    slack, toy, channel, ada, clock
):
    slack.faults.ack_seconds, toy.deaf = 0.02, True
    await slack.say(ada, channel, "anyone?")
    missed = [len(slack.refused)]
    for seconds in (59, 1, 299, 1, 3600):
        clock.advance(seconds=seconds)
        await slack.settle()
        missed.append(len(slack.refused))
    assert missed == [2, 2, 3, 3, 4, 4]


@pytest.mark.parametrize(("outage", "attempts"), [(30, [2]), (120, [3]), (600, [])])
async def test_only_a_short_outage_loses_no_event(slack, channel, ada, clock, outage, attempts):
    async with connected(slack):
        pass
    await slack.say(ada, channel, "while it was down")
    clock.advance(seconds=outage)
    async with connected(slack) as toy:
        await slack.settle()
        assert toy.events == []
        clock.advance(minutes=10)
        await slack.settle()
    assert [attempt for _, attempt in toy.deliveries] == attempts


async def test_each_event_goes_to_just_one_of_several_connections(slack, toy, channel, ada):
    async with connected(slack) as second:
        for text in "abcd":
            await slack.say(ada, channel, text)
    assert sorted(toy.texts + second.texts) == list("abcd")
    assert len(second.texts) == 2


async def test_events_go_on_after_a_disconnect_frame(slack, toy, channel, ada):
    await slack.disconnect()
    await slack.say(ada, channel, "still there?")
    assert slack.calls.count("apps.connections.open") == 2
    assert toy.texts == ["still there?"]


@pytest.mark.parametrize(
    ("fault", "heard"), [("lost_events", "b"), ("duplicated_events", "aab"), ("reordered_events", "ba")]
)
async def test_events_go_astray_on_demand(slack, toy, channel, ada, fault, heard):
    setattr(slack.faults, fault, 1)
    for text in "ab":
        await slack.say(ada, channel, text)
    assert toy.texts == list(heard)
    assert len({id for id, _ in toy.deliveries}) == len(set(heard))
