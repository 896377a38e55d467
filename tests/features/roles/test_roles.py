"""Roles that are told, introduced, set in Home or given as a job title."""

QA_TASK = "/assign write regression tests for the tills"


async def test_a_role_that_is_told_is_evidence_until_its_message_is_deleted(office):
    await office.post("Tom", "Today: shelf labels")
    ts = await office.post("Ines", "@pm Mei is our QA, nothing ships until she has had a go at it")
    assert "I'll think of Mei for “QA”" in office.slack.sent[-1].text
    answer = await office.ask("Ines", QA_TASK)

    assert answer.text.startswith("Mei")
    assert "Is known for “QA” (1 Mar)" in answer.text
    assert "no evidence" in (await office.ask("Ines", "/assign negotiate the warehouse lease")).text
    await office.doing(office.slack.delete(office.channel, ts))
    assert "no evidence" in (await office.ask("Ines", QA_TASK)).text
    assert "QA" not in await office.in_database()


async def test_a_role_is_set_in_home_corrected_by_its_button_and_given_up_in_words(office):
    ines = office.person("Ines")
    await office.doing(office.slack.open_home(ines))
    await office.doing(
        office.slack.click(ines, "Set someone's role…", office.person("Ravi"), office.slack.home(ines))
    )
    assert await office.submit("Ines", {"What does Ravi do, or know well?": "the"})
    await office.submit("Ines", {"What does Ravi do, or know well?": "QA"})
    assert (await office.ask("Ines", QA_TASK)).text.startswith("Ravi")

    await office.say("Ines", "@pm Ravi is no longer our QA")
    await office.say("Ines", "@pm Mei is our designer")
    await office.click("Ines", "Correct the role")
    await office.submit("Ines", {"What does Mei do, or know well?": "testing"})
    assert [(role.person, role.areas) for role in (await office.team()).roles] == [
        (office.person("Mei"), ("testing",))
    ]


async def test_a_job_title_is_evidence_for_someone_who_works_here(office):
    for name in ("Mei", "Ravi"):
        await office.doing(office.slack.update_person(office.person(name), title="Senior QA Engineer"))
    await office.post("Mei", "Today: setting up my laptop")
    answer = await office.ask("Ines", QA_TASK)

    assert "Is known for “QA” (Slack profile, 1 Mar)" in answer.text
    assert (answer.text[:3], "Ravi" in answer.text) == ("Mei", False)


async def test_a_newcomers_introduction_is_evidence(office):
    await office.post("Tom", "Today: shelf labels")
    await office.post(
        "Mei",
        "Hi all, first day here! I spent four years at Harbourline doing Kafka and Terraform. I live in Leeds.",
    )
    answer = await office.ask("Ines", "/assign rebalance the Kafka partitions")

    assert answer.text.startswith("Mei")
    assert "Is known for “Kafka, Terraform”" in answer.text


async def test_erasure_takes_a_persons_roles_and_concerns_about_them(office):
    await office.say("Ines", "@pm Mei is our QA")
    await office.say("Ines", "@pm I'm worried that Mei is stretched thin")
    await office.say("Mei", "/pm forget")
    await office.click("Mei", "Erase")
    await office.until("03-02 12:00")

    team = await office.team()
    assert (team.roles, team.stretched) == ((), set())
    assert not any(
        office.person("Mei") in line and "QA" in line for line in (await office.in_database()).splitlines()
    )


async def test_an_area_passes_from_one_person_to_another(office):
    await office.say("Ines", "@pm just so you know, Ravi looks after payroll")
    await office.say("Ines", "@pm Ravi has moved off payroll, Mei owns it now")
    assert [(role.person, role.areas) for role in (await office.team()).roles] == [
        (office.person("Mei"), ("payroll",))
    ]
