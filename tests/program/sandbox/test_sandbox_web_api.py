import aiohttp
import pytest
from slack_sdk.errors import SlackApiError
from slack_sdk.webhook.async_client import AsyncWebhookClient
from toy_app import actions, button, client_of, error_of, field, manifest, modal, option, plain, section

from standup_pm.sandbox.slack import METHOD_SCOPES, Refused, SlackSandbox
from standup_pm.sandbox.slack.methods import METHODS


def texts(reply):
    return [message["text"] for message in reply["messages"] if "subtype" not in message]


def test_every_method_has_its_scopes_listed():
    assert METHODS.keys() == METHOD_SCOPES.keys()


async def test_each_token_works_only_where_it_belongs(slack, client):
    assert await error_of(client_of(slack, "xoxb-wrong").auth_test()) == "invalid_auth"
    assert await error_of(client_of(slack, slack.app_token).auth_test()) == "not_allowed_token_type"
    assert await error_of(client.apps_connections_open(app_token=slack.bot_token)) == "not_allowed_token_type"
    assert "chat:write" in (await client.auth_test()).headers["x-oauth-scopes"]
    await slack.uninstall()
    assert await error_of(client.auth_test()) == "account_inactive"


async def test_an_unknown_method_is_refused_and_recorded(slack, client):
    assert await error_of(client.api_call("files.upload")) == "unknown_method"
    assert slack.refused == [Refused("files.upload", "unknown_method")]


async def test_the_scope_needed_depends_on_the_kind_of_conversation(clock):
    async with SlackSandbox(manifest("commands channels:history", events=""), clock) as slack:
        client, ada = client_of(slack), slack.add_person("Ada")
        public, private = slack.add_channel("garden"), slack.add_channel("shed", private=True)
        for channel in (public, private):
            await slack.invite_bot(channel, by=ada)
        assert (await client.conversations_history(channel=public))["ok"]
        assert await error_of(client.conversations_history(channel=private)) == "missing_scope"
        assert await error_of(client.chat_postMessage(channel=public, text="hi")) == "missing_scope"


def test_a_manifest_cannot_subscribe_to_an_event_without_its_scope(clock):
    with pytest.raises(ValueError, match="user_change needs the scope users:read"):
        SlackSandbox(manifest("commands", events="user_change"), clock)


async def test_the_bot_reaches_only_channels_that_it_is_in(slack, client, channel):
    public, private = slack.add_channel("lobby"), slack.add_channel("shed", private=True)
    assert await error_of(client.chat_postMessage(channel=public, text="hi")) == "not_in_channel"
    assert await error_of(client.conversations_history(channel=private)) == "channel_not_found"
    both = "public_channel,private_channel"
    assert [c["id"] for c in (await client.conversations_list(types=both))["channels"]] == [channel, public]
    assert [c["id"] for c in (await client.users_conversations(types=both))["channels"]] == [channel]


async def test_an_ephemeral_message_needs_its_reader_there_and_is_not_history(slack, client, channel, ada):
    call = client.chat_postEphemeral(channel=channel, user=slack.add_person("Bo"), text="psst")
    assert await error_of(call) == "user_not_in_channel"
    await client.chat_postEphemeral(channel=channel, user=ada, text="psst")
    assert slack.sent[-1].only_for == ada
    assert texts(await client.conversations_history(channel=channel)) == []


async def test_the_bot_changes_only_its_own_messages(slack, client, channel, ada):
    theirs = await slack.say(ada, channel, "mine")
    assert await error_of(client.chat_update(channel=channel, ts=theirs, text="no")) == "cant_update_message"
    assert await error_of(client.chat_delete(channel=channel, ts=theirs)) == "cant_delete_message"
    ours = await client.chat_postMessage(channel=channel, text="first")
    await client.chat_update(channel=channel, ts=ours["ts"], text="second")
    assert (slack.sent[0].text, slack.sent[0].current_text) == ("first", "second")


async def test_a_second_reaction_fails_without_counting_as_a_broken_rule(slack, client, channel, ada):
    ts = await slack.say(ada, channel, "sown")
    await client.reactions_add(channel=channel, timestamp=ts, name="eyes")
    assert (
        await error_of(client.reactions_add(channel=channel, timestamp=ts, name="eyes")) == "already_reacted"
    )
    assert (slack.reactions(channel, ts), slack.refused) == (["eyes"], [])


def menu(count, **fields):
    return {"type": "static_select", "options": [option(f"n{n}") for n in range(count)], **fields}


@pytest.mark.parametrize(
    ("limit", "build"),
    [
        (50, lambda n: [{"type": "divider"}] * n),
        (3000, lambda n: [section("x" * n)]),
        (10, lambda n: [{"type": "section", "fields": [plain("x")] * n}]),
        (150, lambda n: [{"type": "header", "text": plain("x" * n)}]),
        (10, lambda n: [{"type": "context", "elements": [plain("x")] * n}]),
        (25, lambda n: [actions(*(button("x", action_id=str(i)) for i in range(n)))]),
        (75, lambda n: [actions(button("x" * n))]),
        (2000, lambda n: [actions(button("x", value="v" * n))]),
        (255, lambda n: [actions(button("x", action_id="a" * n))]),
        (100, lambda n: [actions(menu(n))]),
        (5, lambda n: [actions(menu(n, type="overflow"))]),
        (10, lambda n: [actions(menu(n, type="checkboxes"))]),
    ],
)
async def test_blocks_may_reach_a_limit_but_not_pass_it(client, channel, limit, build):
    assert (await client.chat_postMessage(channel=channel, text="x", blocks=build(limit)))["ok"]
    too_much = client.chat_postMessage(channel=channel, text="x", blocks=build(limit + 1))
    assert await error_of(too_much) == "invalid_blocks"


@pytest.mark.parametrize(
    ("blocks", "why"),
    [
        ([section("")], "must not be empty"),
        ([section("x") | {"block_id": "a"}] * 2, "block_id a is used twice"),
        ([actions(button("a"), button("b"))], "action_id press is used twice"),
        ([actions()], "0 items"),
        ([section("x") | {"type": "header"}], "type mrkdwn is not allowed"),
        ([actions(button("x", style="default"))], "must match"),
        ([actions(menu(2, initial_option=option("other")))], "not one of the options"),
        ([section("x") | {"colour": "red"}], "not a known property"),
        ([section("x" * 1031)] * 11, "11341 characters"),
    ],
)
async def test_malformed_blocks_are_refused_with_the_reason(slack, client, blocks, why):
    await error_of(client.blocks_validate(blocks=blocks))
    assert why in slack.refused[0].detail


async def test_views_have_limits_of_their_own(client, ada):
    home = {"type": "home", "blocks": [{"type": "divider"}] * 100}
    assert (await client.views_publish(user_id=ada, view=home))["ok"]
    unsendable = modal(field("Name", "plain_text_input"))
    del unsendable["submit"]
    for view in (home | {"blocks": home["blocks"] * 2}, modal(section("x"), title="x" * 25), unsendable):
        assert await error_of(client.blocks_validate(view=view)) == "invalid_arguments"


@pytest.mark.parametrize(
    ("block", "pings"),
    [
        (section("look @here"), ["channel"]),
        (section("look @here", verbatim=True), []),
        (section("look <!channel>", verbatim=True), ["channel"]),
        (section("look &lt;!channel&gt;", verbatim=True), []),
        ({"type": "section", "text": plain("look <!channel> @here")}, []),
    ],
)
async def test_escaping_alone_does_not_stop_a_ping(slack, client, channel, block, pings):
    await client.chat_postMessage(channel=channel, text="look", blocks=[block])
    assert slack.sent[0].pings == pings


async def test_sent_holds_what_a_reader_sees(slack, client, channel, ada):
    blocks = [
        section(f"*<@{ada}>* dug <https://a.example/?x&amp;y|bed_2> &amp; more :tada:"),
        actions(button("OK")),
    ]
    await client.chat_postMessage(channel=channel, text="unseen", blocks=blocks)
    [sent] = slack.sent
    assert sent.text == "@Ada dug bed_2 & more 🎉"
    assert (sent.links, sent.pings, sent.buttons) == (["https://a.example/?x&y"], [ada], ["OK"])


async def test_history_is_newest_first_within_exclusive_bounds_and_omits_replies(slack, client, channel, ada):
    a, _, c = [await slack.say(ada, channel, text) for text in "abc"]
    await slack.say(ada, channel, "reply", thread=a)
    assert a < c
    assert texts(await client.conversations_history(channel=channel)) == ["c", "b", "a"]
    assert texts(await client.conversations_history(channel=channel, oldest=a, latest=c)) == ["b"]
    assert texts(await client.conversations_history(channel=channel, oldest=c, inclusive=True)) == ["c"]
    assert texts(await client.conversations_replies(channel=channel, ts=a)) == ["a", "reply"]


@pytest.mark.parametrize(("fault", "value", "size"), [("page_size", 7, 7), ("fifteen_messages", True, 15)])
async def test_a_short_page_is_not_the_end(slack, client, channel, ada, fault, value, size):
    for number in range(40):
        await slack.say(ada, channel, str(number))
    setattr(slack.faults, fault, value)
    pages = [texts(page) async for page in await client.conversations_history(channel=channel, limit=200)]
    assert len(pages[0]) == size
    assert [int(text) for page in pages for text in page] == list(range(39, -1, -1))


async def test_metadata_comes_back_whole_only_on_request(client, channel):
    metadata = {"event_type": "note", "event_payload": {"key": "k"}}
    await client.chat_postMessage(channel=channel, text="x", metadata=metadata)
    brief = await client.conversations_history(channel=channel)
    whole = await client.conversations_history(channel=channel, include_all_metadata=True)
    assert brief["messages"][0]["metadata"] == {"event_type": "note"}
    assert whole["messages"][0]["metadata"] == metadata


async def test_bad_metadata_is_dropped_while_the_post_succeeds(slack, client, channel):
    await client.chat_postMessage(
        channel=channel, text="x", metadata={"event_type": "a.b", "event_payload": {}}
    )
    assert slack.sent[0].metadata is None
    assert slack.refused[0].error == "invalid_metadata_format"


async def test_rate_limits_run_on_the_injected_clock(slack, client, clock):
    slack.faults.rate_limits = True
    for _ in range(20):
        await client.users_list()
    clock.advance(seconds=45)
    with pytest.raises(SlackApiError) as caught:
        await client.users_list()
    assert (caught.value.response.status_code, caught.value.response.headers["Retry-After"]) == (429, "15")
    clock.advance(seconds=15)
    assert (await client.users_list())["ok"]


async def test_a_fault_lasts_as_many_calls_as_asked(slack, client):
    slack.faults.throttle("auth.test", times=2)
    assert [await error_of(client.auth_test()) for _ in range(2)] == ["ratelimited"] * 2
    slack.faults.fail("auth.test", "fatal_error")
    assert await error_of(client.auth_test()) == "fatal_error"
    assert (await client.auth_test())["ok"]
    assert slack.refused == []


async def test_a_post_can_succeed_and_lose_its_reply(slack, client, channel):
    slack.faults.lose_reply()
    with pytest.raises(aiohttp.ClientError):
        await client.chat_postMessage(channel=channel, text="once")
    assert [sent.text for sent in slack.sent] == ["once"]


async def test_an_upload_needs_a_conversation_and_completes_once(slack, client, ada):
    upload = {"content": b"seeds", "filename": "list.txt", "alt_txt": "A list"}
    assert await error_of(client.files_upload_v2(channel=ada, **upload)) == "channel_not_found"
    dm = (await client.conversations_open(users=ada))["channel"]["id"]
    file = (await client.files_upload_v2(channel=dm, **upload))["file"]
    [sent] = slack.sent
    assert (sent.only_for, sent.files[0].content, sent.files[0].alt_text) == (ada, b"seeds", "A list")
    assert await error_of(client.files_completeUploadExternal(files=[{"id": file["id"]}])) == "file_not_found"


async def test_the_bot_deletes_only_its_own_files_and_leaves_a_tombstone(slack, client, channel, ada):
    theirs = slack.message(channel, await slack.say(ada, channel, "plan", file="plan.txt")).body["files"][0]
    ours = (await client.files_upload_v2(channel=channel, content=b"seeds", filename="list.txt"))["file"]
    await client.files_delete(file=ours["id"])
    newest = (await client.conversations_history(channel=channel))["messages"][0]
    assert newest["files"] == [{"id": ours["id"], "mode": "tombstone"}]
    assert (slack.sent[0].current_text, slack.sent[0].files[0].content) == ("This file was deleted.", None)
    errors = [await error_of(client.files_delete(file=id)) for id in (ours["id"], theirs["id"], "F0")]
    assert errors == ["file_deleted", "cant_delete_file", "file_not_found"]


async def test_history_starts_from_the_oldest_end_unless_latest_is_given(slack, client, channel, ada):
    a, *_, f = [await slack.say(ada, channel, text) for text in "abcdef"]
    pages = [
        texts(page) async for page in await client.conversations_history(channel=channel, oldest=a, limit=2)
    ]
    assert pages == [["c", "b"], ["e", "d"], ["f"]]
    assert texts(await client.conversations_history(channel=channel, oldest=a, latest=f, limit=2)) == [
        "e",
        "d",
    ]


async def test_an_empty_page_is_not_the_end(slack, client, channel, ada):
    await slack.say(ada, channel, "sown")
    slack.faults.empty_pages = True
    assert [texts(page) async for page in await client.conversations_history(channel=channel)] == [
        [],
        ["sown"],
    ]


async def test_an_edit_takes_fewer_bytes_of_text_than_a_post(client, channel):
    ts = (await client.chat_postMessage(channel=channel, text="é" * 2001))["ts"]
    assert (await client.chat_update(channel=channel, ts=ts, text="é" * 2000))["ok"]
    assert await error_of(client.chat_update(channel=channel, ts=ts, text="é" * 2001)) == "msg_too_long"


@pytest.mark.parametrize(("kind", "in_thread"), [("in_channel", True), ("ephemeral", False)])
async def test_only_a_public_response_lands_in_a_thread(slack, channel, ada, kind, in_thread):
    parent = await slack.say(ada, channel, "parent")
    hook = slack.responses.open(ada, slack.workspace.channels[channel])
    await AsyncWebhookClient(hook.url).send_dict({"text": "x", "response_type": kind, "thread_ts": parent})
    assert slack.sent[-1].thread == (parent if in_thread else None)
