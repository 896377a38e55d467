"""What counts as evidence for an owner, and what does not."""


async def owner_of(office, task):
    answer = await office.ask("Ines", f"/assign {task}")
    return answer.text.split()[0] if "Accept" in answer.buttons else None


async def test_one_everyday_word_in_common_is_no_evidence_but_a_subject_is(office):
    await office.post("Tom", "Yesterday: rotated the api key\nToday: nightly backup job")
    await office.post("Mei", "Yesterday: cpu alarm thresholds\nToday: checkout address step")

    for task in ("replace the front door key", "draft the job description", "check the fire alarm"):
        assert await owner_of(office, task) is None
    assert await owner_of(office, "backup restore drill") == "Tom"
    assert await owner_of(office, "checkout crashes on safari") == "Mei"


async def test_what_someone_worked_out_in_an_incidents_thread_is_evidence(office):
    await office.post("Tom", "Today: shelf labels")
    await office.post("Ravi", "Today: loyalty points")
    alarm = await office.post("Mei", "the tills in the north store are all frozen, anyone?")
    await office.post(
        "Ravi", "the redis cluster lost quorum after the failover, so sessions time out", thread=alarm
    )
    answer = await office.ask("Ines", "/assign make the redis failover safe")

    assert answer.text.startswith("Ravi")
    assert "lost quorum" in answer.text


async def test_a_ticket_key_finds_its_own_work_and_not_other_tickets(office):
    await office.post("Tom", "Done: OPS-310, OPS-318, OPS-371")
    await office.post("Mei", "Done: freezer alarms, OPS-370")
    assert await owner_of(office, "the leftovers of OPS-370") == "Mei"
