"""What is suggested to someone who has finished their work, or who asks."""


async def test_someone_who_finishes_is_offered_an_action_item_once_and_can_take_it(office):
    await office.post("Tom", "Today: freezer temperature alarms")
    await office.post("Ines", "someone needs to test the freezer alarm sirens")
    await office.post("Tom", "Finished the freezer temperature alarms")
    (offer,) = await office.until("03-01 10:30")

    assert offer.only_for == office.person("Tom")
    assert "freezer alarm sirens" in offer.text
    assert "It is like your" in offer.text
    (said,) = await office.click("Tom", "I'll take it")
    assert "Tom has taken" in said.text
    assert [work.owner for work in (await office.team()).work] == [office.person("Tom")]
    await office.post("Ines", "someone needs to order spare freezer sensors")
    await office.post("Tom", "Finished testing the freezer alarm sirens")
    assert not await office.until("03-01 11:30")


async def test_nothing_is_offered_to_someone_who_has_said_what_is_next(office):
    await office.post("Tom", "Today: freezer temperature alarms")
    await office.post("Ines", "someone needs to test the freezer alarm sirens")
    await office.post("Tom", "Finished the freezer temperature alarms")
    await office.post("Tom", "Today: shelf labels")
    assert not await office.until("03-01 11:30")


async def test_what_followed_such_work_before_is_suggested(office):
    await office.post("Mei", "Today: upgrade Postgres to 15 on staging")
    await office.until("03-02 10:00")
    await office.post("Mei", "Done: upgrade Postgres to 15 on staging\nToday: rebuild the Postgres indexes")
    await office.until("03-03 10:00")
    await office.post("Mei", "Done: rebuild the Postgres indexes\nToday: shelf labels")
    await office.until("03-22 10:00")
    await office.post("Tom", "Finished the upgrade of Postgres to 16 on staging")

    answer = await office.ask("Tom", "@pm what should I pick up next?")
    assert "what followed such work last time" in answer.text
    assert "rebuild the Postgres indexes" in answer.text


async def test_a_promise_is_finished_though_the_next_task_shares_a_word(office):
    await office.post("Ravi", "Picking up the online receipt page for members, done by Friday")
    await office.until("03-03 10:00")
    await office.post("Ravi", "Online receipt page done. Now fixing VAT rounding on receipts")
    assert [work.text for work in (await office.team()).work] == ["Now fixing VAT rounding on receipts"]
