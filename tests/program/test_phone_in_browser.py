"""The demo page on a phone's screen."""

import pytest
from playwright.async_api import expect

from standup_pm.sandbox.page import serve_page

pytestmark = pytest.mark.slow

# The two rows of the sidebar scroll sideways on purpose.
STICKING_OUT = """() => [...document.querySelectorAll("body *:not(#places *, #suggestions *)")]
    .filter((each) => each.checkVisibility())
    .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
    .map((each) => each.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize("width", [360, 390])
async def test_nothing_is_wider_than_the_screen(office, page, width):
    await office.post("Ines", f"Today: kiosk firmware\nBlockers: https://example.com/{'x' * 90} is down")
    await office.until("03-02 09:00")
    await office.say("Ines", "/assign update the kiosk firmware")
    await page.set_viewport_size({"width": width, "height": 740})
    simulation = office.simulation
    async with serve_page(office.slack, office.clock, simulation.next_morning, simulation.settle) as url:

        async def fits(locator):
            await expect(locator).to_be_in_viewport()
            assert await page.evaluate(STICKING_OUT) == []

        await page.goto(url)
        await fits(page.get_by_role("article").last)
        assert (await page.get_by_role("main").bounding_box())["width"] == width

        await page.locator("button.replies").last.click()
        await fits(page.get_by_role("log", name="Replies").get_by_role("article").last)
        await page.get_by_label("Close thread").click()

        await page.get_by_role("textbox", name="Message", exact=True).fill("/pm settings")
        await page.get_by_role("button", name="Send").click()
        await fits(page.get_by_role("button", name="Save"))
        await page.get_by_role("button", name="Cancel").click()

        await page.get_by_role("navigation").get_by_role("button").last.click()
        await fits(page.get_by_role("region", name="App Home").get_by_role("heading").first)
