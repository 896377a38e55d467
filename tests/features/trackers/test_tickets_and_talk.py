"""A ticket and the talk about it are one piece of work."""

from datetime import date

import pytest
from office import account

from standup_pm.sandbox.trackers import Goal

pytestmark = pytest.mark.long


@pytest.fixture
async def office(linked_office):
    await linked_office.link("jira PAY")
    return linked_office


async def ticket(office, key="PAY-12", **changes):
    office.trackers.board.ticket(key, **changes)
    await office.poll()


async def refunds(office, **changes):
    await ticket(office, title="Partial refunds API", state="doing", assignee=account("Tom"), **changes)


async def link_github(office):
    for name in ("Tom", "Mei"):
        await office.home(name)
        await office.click(name, "Say who I am")
        await office.submit(name, {"GitHub login": f"@{account(name).login}"})
    await office.link("acme/pay")


async def owners_and_texts(office):
    team = await office.team()
    return [(office.slack.workspace.name_of(each.owner), each.text) for each in team.work]


@pytest.mark.parametrize("words", ["PAY-12", "pay-12", "the partial refunds API"])
async def test_a_key_or_a_title_is_the_ticket_whichever_comes_first(office, words):
    await office.post("Tom", f"Today: {words}")
    await refunds(office)
    await office.until("03-02 10:00")
    await office.post("Tom", f"Today: {words}")

    ((owner, text),) = await owners_and_texts(office)
    assert (owner, "refunds API" in text) == ("Tom", True)
    assert "/browse/PAY-12" in str((await office.ask("Ines", "/pm ask what is Tom working on?")).blocks)


async def test_closing_a_ticket_ends_its_risk(office):
    await refunds(office, due=date(2027, 3, 1))
    await office.until("03-03 10:00")
    assert "Partial refunds" in office.sent("digest")[-1].text

    await ticket(office, state="done")

    assert not await owners_and_texts(office)
    assert "was done on" in (await office.ask("Ines", "/pm ask what is the status of PAY-12?")).text


async def test_reassigning_and_moving_a_date_are_followed(office):
    await refunds(office, due=date(2027, 3, 3))
    await ticket(office, due=date(2027, 3, 10))
    assert [each.due for each in (await office.team()).work] == [date(2027, 3, 10)]

    await ticket(office, assignee=account("Mei"))
    assert await owners_and_texts(office) == [("Mei", "PAY-12 Partial refunds API")]


async def test_a_ticket_that_nobody_here_owns_or_mentions_raises_no_risk(office):
    await ticket(office, title="Audit", state="doing", assignee=account("Stranger"), due=date(2027, 2, 1))
    await ticket(office, "PAY-13", title="Backlog", assignee=account("Tom"))

    assert not await owners_and_texts(office)


async def test_a_blocking_ticket_is_a_wait_until_it_is_closed(office):
    await refunds(office, blocked_by=[office.trackers.board.ticket("PAY-3", title="Ledger schema")])
    assert ("Tom", "PAY-12 is blocked by PAY-3 Ledger schema") in await owners_and_texts(office)

    await ticket(office, "PAY-3", state="done")
    await office.until("03-02 12:00")
    assert len(await owners_and_texts(office)) == 1


async def test_an_owner_hears_once_and_privately_that_the_ticket_is_still_open(office):
    await refunds(office)
    await office.post("Tom", "Finished PAY-12")
    await office.until("03-09 12:00")

    (told,) = office.sent("disagreement")
    assert (told.only_for, "still open" in told.text) == (office.person("Tom"), True)


async def test_nothing_is_said_if_the_ticket_is_closed_soon_after(office):
    await refunds(office)
    await office.post("Tom", "Finished PAY-12")
    await office.until("03-02 08:00")
    await ticket(office, state="done")
    await office.until("03-05 12:00")

    assert not office.sent("disagreement")


async def test_a_version_is_a_milestone_whose_date_follows(office):
    version = Goal(3, "Checkout 2.0", date(2027, 3, 19))
    await refunds(office, goals=[version])
    version.day = date(2027, 3, 26)
    await office.until("03-02 12:00")

    status = (await office.ask("Ines", "/pm milestones")).text
    assert all(each in status for each in ("Checkout 2.0", "26 Mar", "19 Mar", "Partial refunds"))


async def test_the_standup_form_opens_with_a_draft_from_tickets(office):
    await refunds(office)
    await ticket(office, "PAY-13", title="Cookie banner", state="done", assignee=account("Tom"))
    await office.say("Tom", "/pm standup")

    await office.submit("Tom", {})

    assert [each for each in office.slack.sent if "Cookie banner" in each.text and not each.only_for]
    assert await owners_and_texts(office) == [("Tom", "PAY-12 Partial refunds API")]


async def test_a_review_that_waits_on_someone_away_names_who_else_knows_the_code(office):
    await link_github(office)
    await office.post("Ravi", "Finished the webhook retry queue")
    await office.post("Ines", "Finished the marketing site footer")
    await office.say("Mei", "/pm away from 2 March until 12 March")
    board = office.trackers.board
    board.pull(
        "acme/pay#41", title="Back off webhook retries", assignee=account("Tom"), reviewer=account("Mei")
    )
    await office.poll()
    await office.until("03-04 10:00")

    digest = office.sent("digest")[-1].text
    assert all(each in digest for each in ("pay#41", "Mei", "Ravi"))
    board.pull("acme/pay#41", reviewed_by=account("Mei"))
    await office.poll()
    assert not (await office.team()).blockers(office.person("Tom"))


async def test_working_on_a_closed_ticket_is_told_but_writing_about_one_is_not(office):
    await refunds(office)
    await ticket(office, "PAY-13", title="Cookie banner", state="doing", assignee=account("Mei"))
    await office.until("03-01 15:00")
    for key in ("PAY-12", "PAY-13"):
        await ticket(office, key, state="done")
    await office.until("03-02 10:00")
    await office.post("Tom", "Still on PAY-12")
    await office.post("Mei", "Today: writing a postmortem about PAY-13")
    await office.until("03-04 10:00")

    assert [each.only_for for each in office.sent("disagreement")] == [office.person("Tom")]


async def test_assign_goes_by_a_tickets_title_and_not_by_the_likeness_of_keys(office):
    await ticket(office, "PAY-101", title="Appointment reminders", state="done", assignee=account("Tom"))
    await ticket(office, "PAY-104", title="Double booking of rooms")

    said = "\n".join(each.text for each in await office.say("Ines", "/assign PAY-104"))

    assert "PAY-104 Double booking of rooms" in said
    assert "Appointment" not in said


async def test_questions_reach_what_only_the_tracker_knows(office):
    await refunds(office, due=date(2027, 3, 3))
    await ticket(office, "PAY-13", title="Fax gateway upgrade", state="dropped")
    await ticket(office, "PAY-14", title="Dose calculator for horses")
    await office.until("03-02 10:00")
    await ticket(office, due=date(2027, 3, 8), assignee=account("Mei"))
    expected = {
        "what is the history of PAY-12?": "passed from Tom to Mei on Tue 2 Mar; moved from Wed 3 Mar to Mon 8 Mar",
        "what happened to the fax ticket?": "PAY-13 was dropped",
        "how is the horse calculator going?": "PAY-14 is not started",
        "which tickets have no owner?": "PAY-14",
        "what tickets does Tom have?": "open: none",
    }

    answers = {each: (await office.ask("Ines", f"/pm ask {each}")).text for each in expected}

    assert {each: text for each, text in answers.items() if expected[each] not in text} == {}


@pytest.mark.parametrize("words", ["waiting for a review on #41", "the refunds PR is still with @Mei"])
async def test_a_review_that_is_said_and_tracked_is_one_wait_from_the_request_to_the_close(office, words):
    await link_github(office)
    await refunds(office)
    board, tom = office.trackers.board, office.person("Tom")
    board.pull("acme/pay#41", title="PAY-12 refunds", assignee=account("Tom"), reviewer=account("Mei"))
    await office.poll()
    (before,) = (await office.team()).blockers(tom)
    await office.until("03-03 10:00")
    await office.post("Tom", f"Blockers: {words}")

    (wait,) = (await office.team()).blockers(tom)
    assert (wait.id, wait.first, wait.waiting_on) == (before.id, before.first, office.person("Mei"))
    assert "waiting on Mei" in (await office.ask("Ines", "/pm ask what is holding up PAY-12?")).text

    office.clock.advance(minutes=1)
    board.pull("acme/pay#41", state="closed")
    await office.poll()
    assert not (await office.team()).blockers(tom)


async def test_carrying_on_with_a_dropped_ticket_by_its_title_is_told(office):
    await refunds(office)
    await office.until("03-01 15:00")
    await ticket(office, state="dropped")
    await office.until("03-02 10:00")
    await office.post("Tom", "Today: carrying on with the partial refunds API")
    await office.until("03-03 10:00")

    assert "had been closed" in office.sent("disagreement")[0].text
