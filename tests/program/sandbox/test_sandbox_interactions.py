import pytest
from slack_sdk.webhook.async_client import AsyncWebhookClient
from toy_app import actions, button, error_of, field, modal, option, plain, section

from standup_pm.sandbox.slack import Refused


@pytest.fixture
def heard(toy):
    """The payloads of commands, clicks and shortcuts, each acked with nothing."""
    payloads = []

    async def keep(ack, body):
        payloads.append(body)
        await ack()

    for listen in (toy.app.command("/toy"), toy.app.action("press"), toy.app.shortcut("keep")):
        listen(keep)
    return payloads


async def test_a_command_is_escaped_and_its_ack_is_shown_privately(slack, toy, channel, ada):
    @toy.app.command("/toy")
    async def _(ack, command):
        await ack(f"got {command['text']}")

    await slack.command(ada, channel, "/toy @Ada <b>")
    assert [(sent.text, sent.only_for) for sent in slack.sent] == [("got @Ada <b>", ada)]


async def test_a_command_must_be_in_the_manifest_and_come_from_inside(slack, channel, ada):
    with pytest.raises(LookupError):
        await slack.command(ada, channel, "/other")
    with pytest.raises(PermissionError):
        await slack.command(slack.add_person("Guest", outsider=True), channel, "/toy")


async def test_an_unacked_command_times_out(slack, toy, channel, ada):
    slack.faults.ack_seconds, toy.deaf = 0.02, True
    assert not await slack.command(ada, channel, "/toy")
    assert slack.refused == [Refused("ack", "operation_timeout", "/toy")]


async def test_a_trigger_works_once_and_not_for_long(slack, heard, client, channel, ada):
    for _ in range(2):
        await slack.command(ada, channel, "/toy")
    first, second = ({"trigger_id": body["trigger_id"], "view": modal(section("x"))} for body in heard)
    await client.views_open(**first)
    assert await error_of(client.views_open(**first)) == "exchanged_trigger_id"
    slack.faults.ack_seconds = 0
    assert await error_of(client.views_open(**second)) == "expired_trigger_id"


async def test_a_response_url_works_five_times_within_half_an_hour(slack, heard, channel, ada, clock):
    for _ in range(2):
        await slack.command(ada, channel, "/toy")
    first, second = (AsyncWebhookClient(body["response_url"]) for body in heard)
    assert [(await first.send(text="x")).body for _ in range(6)] == ["ok"] * 5 + ["used_url"]
    clock.advance(minutes=31)
    assert (await second.send(text="x")).body == "expired_url"


async def test_a_reply_to_a_click_replaces_the_message_unless_told_not_to(slack, heard, client, channel, ada):
    await client.chat_postEphemeral(channel=channel, user=ada, text="x", blocks=[actions(button("Water"))])
    await slack.click(ada, "WATER")
    assert "message" not in heard[0]
    respond = AsyncWebhookClient(heard[0]["response_url"])
    await respond.send(text="aside", replace_original=False)
    await respond.send(text="watered")
    assert [sent.current_text for sent in slack.sent] == ["watered", "aside"]
    await respond.send(delete_original=True)
    assert [sent.current_text for sent in slack.sent] == ["", "aside"]


async def test_a_click_finds_the_newest_control_that_the_person_can_see(slack, heard, client, channel, ada):
    bo = slack.add_person("Bo")
    rows = [
        section("roses"),
        actions(button("Cut", value="1")),
        section("ivy"),
        actions(button("Cut", value="2")),
    ]
    await client.chat_postMessage(channel=channel, text="x", blocks=rows)
    await client.chat_postMessage(channel=ada, text="x", blocks=[actions(button("Cut", value="private"))])
    await slack.click(ada, "Cut")
    await slack.click(bo, "Cut")
    await slack.click(ada, "Cut", message=slack.sent[0], near="ivy")
    assert [body["actions"][0]["value"] for body in heard] == ["private", "1", "2"]
    with pytest.raises(LookupError, match="Bo can see nothing labelled 'Cut'"):
        await slack.click(bo, "Cut", message=slack.sent[1])


async def test_menus_are_found_by_placeholder_or_by_option(slack, heard, client, channel, ada):
    people = {"type": "users_select", "action_id": "press", "placeholder": plain("Who")}
    more = {"type": "overflow", "action_id": "press", "options": [option("Prune"), option("Feed")]}
    await client.views_publish(user_id=ada, view={"type": "home", "blocks": [actions(people), actions(more)]})
    await slack.click(ada, "Who", value="Ada")
    await slack.click(ada, "Feed")
    assert heard[0]["actions"][0]["selected_user"] == ada
    assert heard[1]["actions"][0]["selected_option"]["value"] == "feed"
    assert "response_url" not in heard[1]


async def test_a_shortcut_carries_its_message(slack, heard, channel, ada):
    await slack.shortcut(ada, "keep", channel, await slack.say(ada, channel, "mulch"))
    assert heard[0]["message"]["text"] == "mulch"


@pytest.fixture
async def order_form(slack, heard, client, channel, ada):
    await slack.command(ada, channel, "/toy")
    view = modal(
        field("Plant", "plain_text_input"),
        field("Count", "number_input", is_decimal_allowed=False, initial_value="3", max_value="9"),
    )
    await client.views_open(trigger_id=heard[0]["trigger_id"], view=view)


@pytest.mark.usefixtures("order_form")
async def test_a_form_is_checked_by_slack_and_then_by_the_app(slack, toy, ada):
    orders = []

    @toy.app.view("order")
    async def _(ack, view):
        orders.append([entry["value"]["value"] for entry in view["state"]["values"].values()])
        await (ack(response_action="errors", errors={"plant": "No weeds"}) if "weed" in orders[-1] else ack())

    assert (await slack.submit(ada, {"Count": 10})).keys() == {"Plant", "Count"}
    assert await slack.submit(ada, {"Plant": "weed"}) == {"Plant": "No weeds"}
    assert await slack.submit(ada, {"plant": "fern"}) == {}
    assert orders == [["weed", "3"], ["fern", "3"]]
    assert slack.modal(ada) is None


@pytest.mark.usefixtures("order_form")
@pytest.mark.parametrize(
    ("answer", "title", "refusals"),
    [
        ({"response_action": "update", "view": modal(section("x"), title="Thanks")}, "Thanks", 0),
        ({"response_action": "push", "view": modal(section("x"), title="More")}, "More", 0),
        ({"response_action": "clear"}, None, 0),
        ({"response_action": "errors", "errors": {"no_such_block": "x"}}, "Order", 1),
    ],
)
async def test_the_ack_of_a_form_decides_what_is_shown_next(slack, toy, ada, answer, title, refusals):
    @toy.app.view("order")
    async def _(ack):
        await ack(**answer)

    await slack.submit(ada, {"Plant": "fern"})
    shown = slack.modal(ada)
    assert (shown and shown.text.splitlines()[0], len(slack.refused)) == (title, refusals)
