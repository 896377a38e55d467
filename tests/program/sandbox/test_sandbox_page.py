import aiohttp
import pytest
from playwright.async_api import expect
from toy_app import actions, button, field, modal, option, plain, section

from standup_pm.sandbox.page import serve_page
from standup_pm.sandbox.sample import Suggestion


@pytest.fixture
async def url(slack, clock, toy, ada):
    async def next_morning():
        clock.advance(hours=21)

    suggestions = [Suggestion("Say hello", ada, "hello from the list", send=True)]
    async with serve_page(slack, clock, next_morning, slack.settle, suggestions=suggestions) as address:
        yield address


async def send(page, text):
    await page.get_by_role("textbox", name="Message", exact=True).fill(text)
    await page.keyboard.press("Enter")


async def choose(message, item):
    await message.get_by_role("button", name="Message actions").click()
    await message.get_by_role("menuitem", name=item).click()


async def test_only_the_page_itself_can_act(url, slack, channel, ada):
    bo = slack.add_person("Bo")
    delete = {"do": "delete", "person": ada, "channel": channel, "ts": await slack.say(ada, channel, "mine")}
    async with aiohttp.ClientSession(url) as http:

        async def status(body, **headers):
            async with http.post("/act", json=body, headers=headers) as response:
                return response.status

        assert await status(delete) == 403
        assert await status(delete, Origin="http://other.example") == 403
        assert await status(delete, Origin="http://other.example", Host="other.example") == 403
        assert await status(delete | {"person": bo}, Origin=url) == 400
        assert await status(delete, Origin=url) == 200


async def test_a_person_posts_edits_and_deletes_and_text_stays_text(page, url, client, channel):
    await client.chat_postMessage(channel=channel, text="<javascript:void(0)|not a link>")
    await page.goto(url)
    await send(page, "<img src=x> *tall* beans")
    message = page.get_by_role("article").filter(has_text="<img src=x> tall beans")
    await choose(message, "Edit message")
    await expect(page.get_by_role("textbox", name="Edit message")).to_have_value("<img src=x> *tall* beans")
    await page.get_by_role("textbox", name="Edit message").fill("peas")
    await page.keyboard.press("Enter")
    message = page.get_by_role("article").filter(has_text="(edited)")
    await choose(message, "Delete message")
    await expect(message).to_have_count(0)
    await expect(page.get_by_text("not a link")).to_be_visible()
    await expect(page.get_by_role("link")).to_have_count(0)

    await page.get_by_role("button", name="Say hello").click()
    await expect(page.get_by_role("article").last).to_contain_text("hello from the list")
    await page.get_by_role("button", name="Next morning").click()
    await expect(page.get_by_role("timer")).to_have_text("Thu 15 Apr, 09:00 UTC")


async def test_a_private_button_opens_a_form_that_shows_its_errors(page, url, slack, toy):
    bo, orders = slack.add_person("Bo"), []
    sure = {"title": plain("Sure?"), "text": plain("It costs"), "confirm": plain("Yes"), "deny": plain("No")}
    form = modal(field("Plant", "plain_text_input"), field("Sun", "checkboxes", options=[option("Shade")]))

    @toy.app.command("/toy")
    async def _(ack):
        await ack(blocks=[actions(button("Order", confirm=sure))])

    @toy.app.action("press")
    async def _(ack, body, client):
        await ack()
        await client.views_open(trigger_id=body["trigger_id"], view=form)

    @toy.app.view("order")
    async def _(ack, view):
        orders.append(view["state"]["values"]["plant"]["value"]["value"])
        await ack()

    await page.goto(url)
    await send(page, "/toy")
    await page.get_by_role("button", name="Order").click()
    await page.get_by_role("alertdialog").get_by_role("button", name="Yes").click()
    dialog = page.get_by_role("dialog", name="Order")
    await dialog.get_by_label("Plant").fill("fern")
    await dialog.get_by_role("button", name="Go").click()
    await expect(dialog.get_by_text("Please complete this required field.")).to_have_count(1)
    await dialog.get_by_label("Shade").check()
    await dialog.get_by_role("button", name="Go").click()
    await expect(dialog).to_have_count(0)
    assert orders == ["fern"]

    await expect(page.get_by_text("Only visible to you")).to_be_visible()
    await page.get_by_label("You are").select_option(bo)
    await expect(page.get_by_text("Only visible to you")).to_have_count(0)


async def test_home_links_into_a_thread_and_a_file_can_be_downloaded(page, url, slack, client, channel, ada):
    reply = await slack.say(ada, channel, "the evidence", thread=await slack.say(ada, channel, "parent"))
    link = (await client.chat_getPermalink(channel=channel, message_ts=reply))["permalink"]
    await client.views_publish(user_id=ada, view={"type": "home", "blocks": [section(f"<{link}|14 Apr>")]})
    await client.files_upload_v2(channel=channel, content=b"seeds", filename="list.html")
    linked = page.get_by_role("region", name="Thread").locator(".linked")

    await page.goto(link)
    await expect(linked).to_contain_text("the evidence")
    await page.get_by_role("navigation").get_by_role("button", name="Toy").click()
    await page.get_by_role("region", name="App Home").get_by_role("link", name="14 Apr").click()
    await expect(linked).to_contain_text("the evidence")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="list.html").click()
    assert (await (await download.value).path()).read_bytes() == b"seeds"
