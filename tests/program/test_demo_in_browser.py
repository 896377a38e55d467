"""One pass through the demo page, as a newcomer would make it."""

from playwright.async_api import expect

from standup_pm.commands.demo import demo_page
from standup_pm.settings import Settings


async def test_the_demo_shows_memory_at_work(servers, page, logs):
    async with demo_page(Settings(), servers, port=0) as (simulation, url):
        await page.goto(url)
        await expect(page.get_by_text("got past something similar")).to_be_visible()

        await page.get_by_role("button", name="Ask who should take a task").click()
        await expect(page.get_by_text("Screen reader announcement").last).to_be_visible()
        await page.get_by_role("button", name="Accept").click()
        await expect(page.get_by_text("I'll remember that Keiko took this")).to_be_visible()

        composer = page.get_by_placeholder("Message #standup")
        await composer.fill(
            "Today: <b>budget</b> review\nBlockers: waiting for the <i>insurance</i> quote for Nightjar"
        )
        await composer.press("Enter")
        await page.get_by_role("button", name="Next morning").click()
        digests = page.get_by_text("Digest for")
        await expect(digests).to_have_count(2)
        await expect(page.locator("blockquote", has_text="the <i>insurance</i> quote").last).to_be_visible()
        assert not simulation.slack.refused
