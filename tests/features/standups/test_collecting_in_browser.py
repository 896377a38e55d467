"""A standup by form, as a person goes through it in the demo page."""

import pytest
from playwright.async_api import expect

from standup_pm.sandbox.page import serve_page

pytestmark = pytest.mark.slow


async def test_from_the_reminder_through_the_form_to_the_thread_and_an_edit(office, page):
    await office.post("Tom", "Today:\n- thumbnail cache\n- kiosk firmware\nBlockers: no test device")
    await office.say("Ines", "/pm set collect on")
    await office.say("Ines", "/pm set reminder 09:45")
    await office.until("03-01 18:00")
    simulation, form = office.simulation, page.get_by_role("dialog")

    async with serve_page(office.slack, office.clock, simulation.next_morning, simulation.settle) as url:
        await page.goto(url)
        await page.get_by_label("You are").select_option(office.person("Tom"))
        await page.get_by_role("button", name="Next morning").click()
        await page.get_by_role("navigation").get_by_role("button", name="Standup PM").click()
        await page.get_by_role("tab", name="Messages").click()

        await page.get_by_role("button", name="Write update").click(timeout=20_000)
        await expect(form.get_by_label("Is anything in your way?")).to_have_value("no test device")
        await form.get_by_role("checkbox", name="thumbnail cache").check()
        await form.get_by_role("button", name="Post").click()

        await (
            page.get_by_role("article").filter(has_text="Your update is in").get_by_role("link").last.click()
        )
        update = page.get_by_role("region", name="Thread").get_by_role("article").filter(has_text="Tom")
        await expect(update).to_contain_text("✓ thumbnail cache")
        await update.get_by_role("button", name="Edit").click()
        await form.get_by_label("Is anything in your way?").fill("")
        await form.get_by_role("button", name="Save").click()
        await expect(update).not_to_contain_text("no test device")
        await simulation.settle()

    assert [work.text for work in (await office.team()).work] == ["kiosk firmware"]
