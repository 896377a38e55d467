"""From `/pm me` to an export and an erasure, as a person does it."""

import json
import re

import pytest
from playwright.async_api import expect

from standup_pm.sandbox.page import serve_page

pytestmark = pytest.mark.slow


async def test_a_person_sees_downloads_and_erases_their_data(office, page):
    async def send(text):
        await page.get_by_role("textbox", name="Message", exact=True).fill(text)
        await page.keyboard.press("Enter")

    async def press(label):
        await page.get_by_role("button", name=label, exact=True).click()

    simulation = office.simulation
    await office.post(
        "Tom", "Yesterday: fixed the café's till\nToday: quince importer\nBlockers: the gazebo is locked"
    )
    await office.post("Mei", "Today: posters\nBlockers: the plotter is out of ink")
    await office.say("Tom", "/decide We buy paper in bulk")
    await office.until("03-02 09:30")
    digest = page.get_by_role("article").filter(has_text="Digest for")

    async with serve_page(office.slack, office.clock, simulation.next_morning, simulation.settle) as url:
        await page.goto(url)
        await page.get_by_label("You are").select_option(office.person("Tom"))
        await expect(digest).to_contain_text("the gazebo is locked")
        await send("/pm me")
        await expect(page.get_by_text("1 update, 3 pieces of work and 1 standing decision")).to_be_visible()

        await press("Export")
        await expect(page.get_by_text("sent you the file")).to_be_visible()
        sidebar = page.get_by_role("navigation")
        await sidebar.get_by_role("button", name="Standup PM").click()
        await page.get_by_role("tab", name="Messages").click()
        async with page.expect_download() as download:
            await page.get_by_role("link", name="standup-pm-my-data-2027-03-02.json").click()
        document = json.loads((await (await download.value).path()).read_bytes())
        assert "the café's till" in document["yours"]["messages"]["rows"][0]["text"]

        await sidebar.get_by_role("button", name=re.compile("standup$")).click()
        await press("Forget me…")
        await expect(page.get_by_text("This cannot be undone")).to_be_visible()
        await press("Erase")
        await expect(page.get_by_text("Your data is erased")).to_be_visible()
        await expect(digest).not_to_contain_text("gazebo")
        await expect(digest).to_contain_text("the plotter is out of ink")

    assert "quince" not in await office.in_database()
    assert len(await office.in_bank()) == 3
