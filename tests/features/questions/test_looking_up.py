"""What a question gets without a model, from a fortnight of one team's talk."""

import pytest

pytestmark = pytest.mark.long


@pytest.fixture
async def shop(office):
    await office.post("Ines", "Reminder that the loyalty card launches on 23 March")
    wait = await office.post(
        "Ravi", "Today: shelf labels\nBlockers: waiting on Brightprint for the label stock"
    )
    await office.until("03-02 10:00")
    outage = await office.post("Mei", "The tills in the north store are rejecting every card payment")
    await office.post(
        "Tom",
        "The cause was an expired certificate on the gateway. 31 customers were affected.",
        thread=outage,
    )
    await office.post("Tom", "Fixed it by renewing the certificate and restarting the gateway", thread=outage)
    await office.post("Ines", "@Tom can you write the gateway runbook by Friday?", thread=outage)
    await office.until("03-08 10:00")
    await office.post("Ravi", "Brightprint delivered the label stock, so I'm unblocked", thread=wait)
    await office.say(
        "Ines", "/decide The loyalty card launch moves from 23 March to 30 March, because the bank is late"
    )
    await office.post("Mei", "Today: stock forecast\nBlockers: waiting on @Tom to review my forecast PR")
    await office.say("Mei", "/pm away from 29 March until 31 March")
    await office.until("03-09 14:00")
    return office


async def test_the_answer_comes_first_and_its_evidence_is_dated(shop):
    for question, opening in [
        ("when does the loyalty card launch?", ["Tue 30 Mar, moved from Tue 23 Mar"]),
        ("why did the loyalty card launch slip?", ["The reason given", "the bank is late"]),
        ("why were the tills rejecting cards?", ["Tom", "expired certificate", "(2 Mar)"]),
        ("how did we fix the card payments last time?", ["renewing the certificate"]),
        ("how many customers were affected by the tills?", ["31 customers"]),
        ("how long did Brightprint hold us up?", ["5 working days, from Mon 1 Mar to Mon 8 Mar"]),
        ("who is waiting on Tom?", ["Mei is waiting on Tom"]),
        ("which PRs are waiting for review?", ["forecast PR"]),
        ("who is away on 30 March?", ["Mei is away from Mon 29 Mar to Wed 31 Mar, back Thu 1 Apr"]),
        ("who knows about the gateway?", ["Try Tom."]),
        ("what action items are open?", ["1 open"]),
        ("are we on track for the launch?", ["Tue 30 Mar", "I can't tell: I know of no work for it"]),
    ]:
        first, *evidence = (await shop.ask("Ines", f"/pm ask {question}")).text.splitlines()
        assert all(words in first for words in opening), (question, first)
        assert sum(line.startswith("•") for line in evidence) <= 5


async def test_it_says_so_when_it_has_nothing_or_does_not_understand(shop):
    for question, reply in [
        ("when is the fire drill?", "I have nothing on that."),
        ("what did we decide about electric vans?", "I have nothing on that."),
        ("what is the status of TILL-977?", "I have nothing on that."),
        ("who is Tom waiting on?", "no open blocker for Tom"),
        ("why?", "I didn't understand that."),
        ("who is the slowest on the team?", "I don't rank or judge people"),
        ("why is Mei away?", "reasons for being away"),
        ("¿quién sabe de neumáticos?", "only in English"),
    ]:
        assert reply in (await shop.ask("Ines", f"/pm ask {question}")).text, question


async def test_follow_ups_keep_their_subject_in_a_thread_and_in_private(shop):
    question = await shop.post("Ines", "@pm when does the loyalty card launch?")
    assert "the bank is late" in (await shop.ask("Ines", "@pm why?", thread=question)).text
    assert (
        "Mei is away from Mon 29 Mar"
        in (await shop.ask("Ines", "@pm is Mei around then?", thread=question)).text
    )
    thanks = await shop.post("Ines", "@pm great, thanks", thread=question)
    assert shop.slack.reactions(shop.channel, thanks) == ["+1"]

    direct = shop.slack.dm(shop.person("Ines"))
    assert "Mei" in (await shop.ask("Ines", "who is on the stock forecast?", direct)).text
    assert "back Thu 1 Apr" in (await shop.ask("Ines", "is she away soon?", direct)).text


async def test_wrong_shows_what_an_answer_rested_on_and_lets_it_be_corrected(shop):
    await shop.say("Ines", "@pm who is blocked?")
    (grounds,) = await shop.click("Ines", "Wrong")
    assert grounds.only_for == shop.person("Ines")
    assert "forecast PR" in grounds.text

    (reading,) = await shop.click("Ines", "How it was read")
    assert "Held up" in reading.text
    await shop.click("Ines", "It's over")
    assert "I know of no open blocker" in (await shop.ask("Ines", "@pm who is blocked?")).text


async def test_a_replaced_decision_is_never_given_as_current(office):
    await office.say("Ines", "/decide Product photos are stored in S3")
    await office.say("Ines", "/decide Product photos are stored on our own file server")
    await office.click("Ines", "Replace it")

    first, second, *_ = (
        await office.ask("Mei", "@pm what did we decide about product photos?")
    ).text.splitlines()

    assert first.startswith(
        "It changed, and this stands now: Ines decided “Product photos are stored on our own"
    )
    assert "before that was replaced, “Product photos are stored in S3”" in second


async def test_a_mention_that_tells_it_something_is_noted_and_found_again(office):
    noted = await office.ask("Ines", "@pm fyi the supplier audit has moved to 14 April")
    assert "Noted" in noted.text
    assert "14 Apr" in (await office.ask("Tom", "@pm when is the supplier audit?")).text.splitlines()[0]

    await office.say("Ines", "@pm Ravi is our refrigeration expert, freezers are his")
    assert not (await office.team()).work


async def test_a_worry_about_a_teammate_is_answered_in_private_and_not_kept(office):
    (reply,) = await office.say("Ines", "@pm I'm worried that Tom is stretched too thin")
    assert reply.only_for == office.person("Ines")
    assert "stretched" not in await office.in_database()


async def test_a_deleted_message_leaves_the_answers_that_quoted_a_sentence_of_it(office):
    said = await office.post(
        "Tom", "The freezer alarm fired because the okapi sensor was loose. I tightened the bracket."
    )
    answer = await office.ask("Ines", "@pm why did the freezer alarm fire?")
    assert "okapi" in answer.text

    await office.doing(
        office.slack.edit(office.channel, said, "The freezer alarm fired because the door was open.")
    )

    assert (
        "okapi"
        not in answer.current_text + (await office.ask("Ines", "@pm why did the freezer alarm fire?")).text
    )


async def test_a_reply_does_not_repeat_the_words_of_someone_who_has_since_opted_out(office):
    parent = await office.post("Tom", "The okapi freezer in the north store keeps tripping its alarm")
    await office.post("Mei", "The cause is a loose sensor", thread=parent)
    assert "okapi" in (await office.ask("Ines", "@pm what was wrong with the sensor?")).text

    await office.say("Tom", "/pm opt out")

    answer = await office.ask("Ines", "@pm what was wrong with the sensor?")
    (grounds,) = await office.click("Ines", "Wrong")
    assert "loose sensor" in answer.text
    assert "okapi" not in answer.text + grounds.text


async def test_someone_who_is_named_is_not_the_answer_to_who(shop):
    await shop.post("Ravi", "Tom takes the label printer tickets in my place")
    await shop.say("Ravi", "/pm away from 11 March until 12 March")

    assert (
        "Tom takes the label printer" in (await shop.ask("Ines", "@pm who covers while Ravi is away?")).text
    )
    with_room = (await shop.ask("Ines", "@pm who has capacity to help Ravi?")).text
    assert "• Mei" in with_room
    assert "• Ravi" not in with_room


async def test_a_question_about_two_people_is_about_the_wait_between_them(shop):
    await shop.post("Tom", "Today: gateway runbook\nBlockers: waiting on @Ines to approve the new router")

    answer = (await shop.ask("Ines", "@pm why hasn't Tom reviewed Mei's PR yet?")).text

    assert answer.startswith("Mei is waiting on Tom")
    assert "router" not in answer


async def test_a_follow_up_for_a_date_says_when_there_is_none(shop):
    question = await shop.post("Ines", "@pm what is Mei working on?")
    answer = await shop.ask("Ines", "@pm when will she be done with it?", thread=question)
    assert answer.text.startswith("I know of no date for the open work of Mei.")


async def test_what_leads_up_to_a_request_to_catch_up_is_no_subject(shop):
    answer = await shop.ask("Ines", "@pm I was at the trade fair since Monday, what did I miss?")
    assert answer.text.startswith("Since Mon 8 Mar")


async def test_a_decision_is_not_said_to_stand_against_a_later_denial(office):
    await office.say("Ines", "/decide The old tills get scrapped")
    await office.until("03-04 10:00")
    await office.post("Ines", "The old tills are not scrapped, the outlet store gets them")

    answer = (await office.ask("Mei", "@pm what did we decide about the old tills?")).text

    assert "the outlet store gets them" in answer.splitlines()[0]


async def test_a_follow_up_takes_its_subject_from_the_answer(shop):
    await shop.post("Mei", "Today: stock forecast\nBlockers: the gateway certificate has expired again")
    question = await shop.post("Ines", "@pm what is blocking Mei?")
    answer = await shop.ask("Ines", "@pm who could help her with that?", thread=question)
    assert answer.text.startswith("Try Tom.")
