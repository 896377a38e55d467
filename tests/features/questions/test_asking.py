"""Questions, decisions and the other commands."""

from scripted import answering


async def test_questions_about_people_topics_and_time(office):
    await office.post("Tom", "Yesterday: fixed rounding in the VAT report\nToday: supplier portal login")
    await office.say("Mei", "/pm away from tomorrow until Wednesday")
    await office.until("03-02 10:00")
    await office.post("Ravi", "Today: shelf labels\nBlockers: waiting on @Tom for the printer driver")
    await office.say("Ines", "/decide We release on Thursdays")
    await office.until("03-04 10:00")

    async def answer(name, question):
        return (await office.ask(name, f"@pm {question}")).text

    assert "Tom reported “fixed rounding in the VAT report” (1 Mar)" in await answer(
        "Mei", "who knows about VAT?"
    )
    assert "Tom is on “supplier portal login”" in await answer("Mei", "what is Tom working on?")
    assert "Ravi is waiting on Tom" in await answer("Ines", "who is blocked?")
    assert "printer driver" in await answer("Ines", "any risks?")
    assert "2 updates" in await answer("Ines", "status")
    assert "VAT report" in await answer("Ines", "what did Tom finish last week?")
    assert not await office.say("Ines", "@pm thanks!")
    assert "printer driver" in await answer("Tom", "what should I pick up next?")
    changes = await answer("Mei", "what changed while I was away?")
    assert "We release on Thursdays" in changes
    assert "shelf labels" in changes
    assert "VAT" not in changes
    assert await answer("Mei", "what do we know about the quantum telescope?") == "I have nothing on that."


async def test_a_follow_up_keeps_the_subject_and_an_edit_is_not_answered_again(office):
    await office.post("Tom", "Yesterday: fixed rounding in the VAT report\nToday: supplier portal login")
    await office.post("Ravi", "Yesterday: VAT rates for Norway\nToday: shelf labels")
    question = await office.post("Ines", "@pm what is happening with VAT?")

    follow_up = await office.ask("Ines", "@pm and Ravi?", thread=question)
    assert "Norway" in follow_up.text
    assert "shelf" not in follow_up.text
    assert "rounding" not in follow_up.text
    assert not await office.doing(
        office.slack.edit(office.channel, question, "@pm what's happening with VAT?")
    )


async def test_evidence_follows_the_id_and_a_shared_first_name_gets_a_question(office):
    await office.post("Sam Okoro", "Today: freezer alarms")
    await office.post("Sam Lindqvist", "Today: trolley tracking")
    assert "Do you mean" in (await office.ask("Ines", "@pm what is Sam working on?")).text

    await office.doing(office.slack.update_person(office.person("Sam Okoro"), name="Sam Adeyemi"))
    answer = await office.ask("Ines", "@pm who knows about freezer alarms?")
    assert "Sam Adeyemi is on “freezer alarms”" in answer.text


async def test_another_channels_project_reaches_neither_the_reply_nor_the_prompt(groq_office):
    office = groq_office
    deals = await office.open_channel("deals", private=True)
    await office.post("Tom", "Today: due diligence for the Marigold takeover", deals)
    await office.post("Tom", "Today: takeover banner on the home page")

    office.groq.answer = answering(lambda found: (f"{found[0]['who']} is on the takeover banner.", found[0]))
    answer = await office.ask("Ines", "@pm what is happening with the takeover?")

    assert "Tom is on the takeover banner. (1 Mar)" in answer.text
    assert "Marigold" not in str(office.groq.requests)


async def test_decisions_are_listed_replaced_and_withdrawn(office):
    first = await office.ask("Ines", "/decide Product photos are stored in S3")
    await office.say("Tom", "/decide Code freeze starts two days before a holiday")
    *_, question = await office.say("Ines", "/decide Product photos are stored on our own file server")
    assert "Does this replace" in question.text

    await office.click("Ines", "Replace it")
    assert "has been replaced" in first.current_text
    answer = await office.ask("Mei", "@pm where did we decide to keep the pictures?")
    assert "Ines decided “Product photos are stored on our own file server” (1 Mar)" in answer.text
    assert "S3" not in answer.text.splitlines()[0]
    assert "before that was replaced, “Product photos are stored in S3”" in answer.text

    await office.say("Mei", "/pm decisions")
    await office.doing(office.slack.click(office.person("Mei"), "Withdraw", near="Code freeze"))
    await office.doing(office.slack.click(office.person("Mei"), "Replace", near="file server"))
    await office.submit("Mei", {"What holds now?": "@Ravi owns product photos"})
    listing = await office.ask("Mei", "/pm decisions")
    assert "1 standing decision" in listing.text
    assert "Ravi owns product photos" in listing.text
    assert len(await office.in_bank()) == 2, "the decision, and the area of its rule"


async def test_a_command_that_cannot_work_gets_the_fix_in_private(office):
    elsewhere = office.slack.add_channel("random")
    for text, channel, fix in [
        ("/assign", None, "What is the task?"),
        ("/assign @Tom", None, "What is the task?"),
        ("/assign @nobody fix it", None, "Pick the name"),
        ("/assign @pm fix it", None, "Pick someone else"),
        ("/decide  ", None, "What was decided?"),
        ("/pm stauts", None, "Did you mean /pm status?"),
        ("/pm ask", None, "What would you like to know?"),
        ("/pm plan", None, "Paste the brief"),
        ("/pm away whenever", None, "until Friday"),
        ("/pm set timezone Europe/Berlni", None, "Did you mean Europe/Berlin?"),
        ("/pm set timezone <!channel>", None, "Use a name such as"),
        ("/assign fix the till", elsewhere, "I'm not in this channel"),
        ("/assign fix the till", office.slack.dm(office.person("Ines")), "Use it in the channel"),
    ]:
        (reply,) = await office.say("Ines", text, channel)
        assert (fix in reply.text, reply.only_for, reply.pings) == (True, office.person("Ines"), []), (
            reply.text
        )
    assert elsewhere not in await office.in_database()


async def test_help_status_workload_and_digest_are_shown_privately(office):
    await office.post("Tom", "Today: shelf labels\nBlockers: the label printer is broken")
    await office.say("Mei", "/pm away until Wednesday")
    await office.post("Mei", "Today: stock forecast")

    for text, expected in [
        ("/pm", "/assign task"),
        ("/pm status", "2 updates"),
        ("/pm workload", "Mei: away, back Thu 4 Mar\n• Tom: 1 open task as of 1 Mar: shelf labels"),
        ("/pm digest", "the label printer is broken"),
        ("/pm ask who is away?", "Mei is away from Mon 1 Mar to Wed 3 Mar"),
        ("/pm ask who should take bigger shelf labels?", "Tom should take this"),
    ]:
        (reply,) = await office.say("Ines", text)
        assert expected in reply.text
        assert reply.only_for == office.person("Ines")
    assert "Welcome back" in (await office.ask("Mei", "/pm back")).text
    assert "Mei: 1 open task" in (await office.ask("Ines", "/pm workload")).text
