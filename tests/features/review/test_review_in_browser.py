import re

import pytest
from playwright.async_api import expect

from standup_pm.sandbox.page import serve_page

pytestmark = pytest.mark.slow


async def test_the_chart_shows_in_the_thread_and_the_markdown_downloads(office, page):
    await office.post("Mei", "Done:\n- 修复登录页面\nToday:\n- the orchard map")
    await office.until("03-05 08:00")
    simulation = office.simulation
    async with serve_page(office.slack, office.clock, simulation.next_morning, simulation.settle) as url:
        await page.goto(url)
        await page.get_by_role("button", name="Next morning").click()
        await page.get_by_role("button", name="2 replies").click()
        await expect(page.get_by_text("Weekly review, Mon 1 Mar to Fri 5 Mar")).to_be_visible()

        chart = page.get_by_role("img", name=re.compile("Bar chart.*1 Mar: 1 shipped"))
        await expect(chart).to_be_visible()
        assert await chart.evaluate("image => image.decode().then(() => image.naturalWidth)") > 800

        async with page.expect_download() as started:
            await page.get_by_role("link", name="review-standup-2027-03-05.md").click()
        download = await started.value
        assert "“修复登录页面” · Mei" in (await download.path()).read_text("utf-8")
