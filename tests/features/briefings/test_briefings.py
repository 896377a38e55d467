"""The briefings that a person asks for, and the weekly update."""

import pytest

pytestmark = pytest.mark.long


@pytest.fixture
async def shop(office):
    await office.post("Tom", "Yesterday: fixed rounding in the VAT report\nToday: supplier portal login")
    await office.post("Ines", "@Tom can you write the gateway runbook by Wednesday?")
    await office.until("03-02 10:00")
    await office.post(
        "Tom", "Today: supplier portal login\nBlockers: waiting on @Ines to approve the portal budget"
    )
    await office.post("Mei", "Today: stock forecast\nBlockers: waiting on @Tom to review my forecast PR")
    await office.post("Ravi", "Today: shelf labels. I'm completely exhausted, barely slept all week")
    await office.post("Ravi", "Ines, which of the two label printers should I order?")
    await office.say("Ines", "/decide The loyalty card launches on 30 March")
    await office.until("03-05 14:00")
    return office


def under(heading, briefing):
    """The entries under a heading."""
    lines = briefing.text.splitlines()
    start = next(at for at, line in enumerate(lines) if line.startswith(heading)) + 1
    end = next((at for at in range(start, len(lines)) if not lines[at].startswith("•")), len(lines))
    return " ".join(lines[start:end])


@pytest.mark.parametrize(
    "asked", ["@pm help me prepare my 1:1 with Tom", "/pm brief 1:1 @Tom", "/pm brief @Tom"]
)
async def test_a_one_to_one_has_both_sides_waits_and_promises_and_is_private(shop, asked):
    (briefing,) = await shop.say("Ines", asked)

    assert briefing.only_for == shop.person("Ines")
    assert "VAT report" in under("Shipped", briefing)
    assert "forecast PR" in under("Others wait on them for", briefing)
    assert "gateway runbook”, due Wed 3 Mar" in under("Promised", briefing)
    assert "portal budget" in under("You owe them", briefing)
    assert under("Worth asking", briefing).count("?") in (2, 3)


async def test_a_one_to_one_starts_where_the_last_one_ended_and_holds_nothing_personal(shop):
    await shop.say("Ines", "/pm brief 1:1 @Tom")
    assert "VAT report" in (await shop.ask("Ines", "/pm brief 1:1 @Tom")).text
    assert "exhausted" not in (await shop.ask("Ines", "/pm brief 1:1 @Ravi")).text
    await shop.until("03-12 14:00")

    assert "VAT report" not in (await shop.ask("Ines", "/pm brief 1:1 @Tom")).text
    assert "VAT report" in (await shop.ask("Mei", "/pm brief 1:1 @Tom")).text


async def test_a_one_to_one_has_nothing_from_a_channel_that_the_person_is_not_in(shop):
    deals = await shop.open_channel("deals", members=("Ines", "Mei"), private=True)
    await shop.post("Mei", "Today: takeover\nBlockers: waiting on Tom for the Marigold figures", deals)

    (briefing,) = await shop.say("Ines", "prepare my 1:1 with Tom", shop.slack.dm(shop.person("Ines")))
    assert "Marigold" not in briefing.text
    assert "in a channel with you" in (await shop.ask("Ines", "/pm brief 1:1 @Tom", deals)).text


async def test_the_other_briefings_need_no_model(shop):
    update = await shop.ask("Ines", "/pm ask what should I tell my boss this week?")
    assert "Tue 30 Mar" in under("Dates", update)
    assert "VAT report" in under("Shipped", update)
    assert "overdue" in under("Risks", update)

    mine = await shop.ask("Ines", "/pm brief me")
    assert "portal budget" in under("Waiting on you", mine)
    assert "label printers" in under("Asked of you", mine)

    assert "loyalty card" in under("Decided", await shop.ask("Mei", "/pm brief catch-up since Monday"))
    assert "stock forecast" in under(
        "Who does what", await shop.ask("Ravi", "@pm I'm new here, who does what?")
    )


async def test_a_long_briefing_is_cut_to_a_glance_with_the_rest_behind_a_button(office):
    parts = [
        "till",
        "freezer",
        "trolley",
        "scanner",
        "kiosk",
        "shelf",
        "crate",
        "pallet",
        "forklift",
        "ramp",
        "awning",
        "boiler",
    ]
    for name, verb in [("Tom", "rewired"), ("Mei", "repainted"), ("Ravi", "insured")]:
        await office.post(
            name, "Done:\n" + "\n".join(f"- {verb} the {part} for the riverside branch" for part in parts[:5])
        )
        await office.say(
            name, f"/decide Every {parts.pop()} is {verb} {'by a firm that the owners chose ' * 4}"
        )
        parts = parts[2:] + parts[:2]

    briefing = await office.ask("Ines", "/pm brief update")
    assert len(briefing.text) < 1500
    assert " of 15)" in briefing.text
    await office.click("Ines", "Show all")
    assert briefing.current_text.count("riverside") == 15


async def test_the_update_comes_weekly_to_whoever_asked_until_they_stop_it(shop):
    await shop.say("Ines", "/pm brief update")
    (confirmed,) = await shop.click("Ines", "Send me this weekly")
    assert "each Friday" in confirmed.text
    await shop.say("Ines", "/pm brief update weekly thursday")
    await shop.say("Ines", "/pm away from 18 March until 19 March")
    await shop.until("03-23 12:00")

    sent = shop.sent("weekly-update")
    assert [(each.only_for, f"{each.at:%a %d %H:%M}") for each in sent] == [
        (shop.person("Ines"), "Thu 11 09:00"),
        (shop.person("Ines"), "Mon 22 09:00"),
    ]
    await shop.click("Ines", "Stop sending this weekly")
    await shop.until("03-26 12:00")
    assert shop.sent("weekly-update") == sent


async def test_home_offers_each_briefing_in_one_click(shop):
    await shop.doing(shop.slack.open_home(shop.person("Ines")))
    assert "portal budget" in (await shop.click("Ines", "What needs me"))[0].text
    assert "1:1 with Tom" in (await shop.click("Ines", "Prepare a 1:1 with…", "Tom"))[0].text


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("/pm brief sideways", "1:1 @person"),
        ("/pm brief 1:1", "A 1:1 with whom?"),
        ("/pm brief update weekly someday", "is not a weekday"),
    ],
)
async def test_a_briefing_that_cannot_be_made_gets_the_fix(office, text, fix):
    assert fix in (await office.ask("Ines", text)).text
