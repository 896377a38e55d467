"""Home and the settings form, used in a real browser through the demo page."""

import pytest
from playwright.async_api import expect

from standup_pm.sandbox.page import serve_page

pytestmark = pytest.mark.slow


@pytest.fixture
async def as_tom(office, page):
    simulation = office.simulation
    async with serve_page(office.slack, office.clock, simulation.next_morning, simulation.settle) as url:
        await page.goto(url)
        await page.get_by_label("You are").select_option(label="Tom")
        yield page


async def test_an_item_is_corrected_and_then_finished_on_home(office, as_tom):
    await office.post("Tom", "Today: kiosk firmware")
    await office.post("Mei", "Blockers: waiting on @Tom for the till logs")
    await as_tom.get_by_role("navigation").get_by_role("button").last.click()
    home = as_tom.get_by_role("region", name="App Home")
    await expect(home.get_by_role("heading", name="Waiting on you")).to_be_visible()

    await home.get_by_role("button", name="More options").click()
    await home.get_by_role("menuitem", name="Correct").click()
    await expect(as_tom.get_by_label("What it should say")).to_have_value("kiosk firmware")
    await as_tom.get_by_label("What it should say").fill("kiosk boot screen")
    await as_tom.get_by_role("button", name="Save").click()
    await expect(home).to_contain_text("kiosk boot screen · since 1 Mar")

    await home.get_by_role("button", name="More options").click()
    await home.get_by_role("menuitem", name="Finished").click()
    await expect(home).to_contain_text("Nothing is open")


async def test_the_settings_form_stays_open_with_the_error_at_its_field(as_tom):
    await as_tom.get_by_role("textbox", name="Message", exact=True).fill("/pm settings")
    await as_tom.get_by_role("button", name="Send").click()
    form = as_tom.get_by_role("dialog", name="Channel settings")
    await form.get_by_label("Time zone").fill("Lisbn")
    await form.get_by_role("group", name="Observers").get_by_label("Mei").check()
    await form.get_by_role("button", name="Save").click()
    await expect(form.locator("[data-label='Time zone']")).to_contain_text("Did you mean Europe/Lisbon?")

    await form.get_by_label("Time zone").fill("Europe/Lisbon")
    await form.get_by_role("button", name="Save").click()
    await expect(form).to_have_count(0)
    announcement = as_tom.get_by_role("article").filter(has_text="Tom changed my settings")
    await expect(announcement).to_contain_text("Time zone: Europe/Lisbon")
    await expect(announcement).to_contain_text("Observers: Mei")
