"""Standing rules: how they are understood, applied and corrected."""

TASK = "add alt text to the product photos"


async def give_history(office):
    await office.post("Tom", "Yesterday: added alt text to the banner images\nToday: payroll export")
    await office.post("Ravi", "Yesterday: resized the product photos\nToday: loyalty points")


async def owner_of(office, task=TASK):
    return (await office.ask("Ines", f"/assign {task}")).text.split()[0]


async def test_a_rule_covers_work_that_does_not_use_its_word_and_no_other(office):
    await give_history(office)
    said = await office.ask(
        "Ines", "/decide Keep Tom and Mei off accessibility from 2 March until end of March"
    )
    assert "not suggest Tom or Mei for “accessibility” from Tue 2 Mar until Wed 31 Mar" in said.text
    assert "kept off" not in (await office.ask("Ines", f"/assign {TASK}")).text

    await office.until("03-02 11:00")
    assert await owner_of(office, "alt text for the banner images and product photos") == "Ravi"
    assert await owner_of(office, "payroll export for the north store") == "Tom"


async def test_a_rule_covers_work_like_that_which_the_team_has_called_by_its_name(office):
    await office.post("Tom", "Done: Juniper overtime export, Juniper overtime rounding")
    await office.say("Ines", "/decide Keep Tom off Juniper")
    assert "kept off this" in (await office.ask("Ines", "/assign overtime export rounds wrongly")).text


async def test_what_was_not_understood_is_said_and_can_be_made_a_rule_and_unmade(office):
    await give_history(office)
    said = await office.ask("Ines", "/decide Tom has had quite enough of payroll")
    assert "did not take this as a rule" in said.text
    await office.click("Ines", "Make it a rule")
    assert "For which work?" in await office.submit("Ines", {})
    await office.submit("Ines", {"For which work?": "payroll"})

    assert "not suggest Tom for “payroll” until it is withdrawn" in said.current_text
    assert "kept off this" in (await office.ask("Ines", "/assign payroll export")).text
    await office.click("Ines", "Correct the rule")
    await office.submit("Ines", {"What should I do?": "This is no rule"})
    assert await owner_of(office, "payroll export") == "Tom"


async def test_a_rule_can_be_told_in_a_mention(office):
    await give_history(office)
    said = await office.ask("Ines", "@pm no more payroll for Tom")

    assert "not suggest Tom for “payroll”" in said.text
    assert said.buttons == ["Correct the rule"]
    assert "kept off this" in (await office.ask("Ines", "/assign payroll export")).text


async def test_a_stale_replace_button_leaves_the_decision_that_stands(office):
    await office.say("Ines", "/decide We release on Thursdays")
    newer, _ = await office.say("Ines", "/decide We release on Tuesdays")
    await office.click("Ines", "Withdraw", message=newer)
    (refusal,) = await office.click("Ines", "Replace it")

    assert "no longer stands" in refusal.text
    assert "Thursdays" in (await office.ask("Ines", "/pm decisions")).text
