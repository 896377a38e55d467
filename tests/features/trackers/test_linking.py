"""Linking, matching people, and unlinking."""

from datetime import date, timedelta

import pytest
from office import account, at

from bot.adapters.files.tracker import Ticket
from bot.features.imports.service import import_tickets
from standup_pm.sandbox.trackers import Goal, User


@pytest.fixture
def office(linked_office):
    return linked_office


def finished(office, key, title, name):
    office.trackers.board.ticket(key, at("02-01 09:00"), title=title, assignee=account(name))
    office.trackers.board.ticket(key, at("02-04 09:00"), state="done")


async def test_linking_asks_first_tells_the_channel_and_makes_assign_useful_at_once(office):
    finished(office, "PAY-1", "Retry failed webhook deliveries", "Mei")
    finished(office, "PAY-2", "Sign webhook payloads", "Mei")
    finished(office, "PAY-3", "New logo on invoices", "Tom")

    offer = await office.ask("Ines", "/pm link pay")
    assert "Do you mean" in offer.text
    offer = await office.ask("Ines", "/pm link jira PAY")
    assert offer.only_for
    assert "will see its titles" in offer.text
    assert not (await office.team()).links
    (told,) = [each for each in await office.click("Ines", "Link") if not each.only_for]
    advice = await office.ask("Ines", "/assign webhook deliveries time out")

    assert "will see its titles" in told.text
    assert advice.text.index("Mei") < advice.text.index("PAY-1")


async def test_only_what_the_operator_lists_can_be_linked(office):
    office.trackers.board.ticket("HR-1", title="Layoffs")

    assert "Nothing by that name may be linked" in (await office.ask("Ines", "/pm link HR")).text


async def test_the_settings_form_links_too(office):
    await office.say("Ines", "/pm settings")
    await office.submit("Ines", {"Linked trackers": ["ENG in Linear"]})

    assert [each.project.key for each in (await office.team()).links] == ["ENG"]


async def test_unlinking_erases_all_that_came_from_it_and_keeps_what_people_said(office):
    finished(office, "PAY-1", "Count the walruses", "Mei")
    goal, board = Goal(1, "Walrus release", date(2027, 3, 9)), office.trackers.board
    board.ticket("PAY-2", title="Walrus pen", state="doing", assignee=account("Tom"), goals=[goal])
    board.ticket("PAY-2", due=date(2027, 3, 1))
    await office.link("jira PAY")
    await office.post("Tom", "Today: PAY-2")
    await office.until("03-03 10:00")
    assert "Walrus pen" in office.sent("digest")[-1].text

    await office.say("Ines", "/pm unlink")
    await office.click("Ines", "Unlink")

    assert "walrus" not in (await office.in_database()).lower()
    assert not [
        each
        for each in office.slack.workspace.channels[office.channel].messages.values()
        if "alrus" in str(each.body)
    ]
    assert [each.text for each in (await office.team()).work] == ["PAY-2"]


async def test_a_ticket_that_was_imported_from_a_file_is_the_same_ticket(office):
    ticket = Ticket("PAY-1", "Sign webhook payloads", at("02-01 09:00"), at("02-04 09:00"), "mei")
    channel = (await office.team()).channel
    async for _ in import_tickets(office.bot, channel, [ticket], {"mei": office.person("Mei")}):
        pass
    finished(office, "PAY-1", ticket.title, "Mei")
    await office.link("jira PAY")

    assert (await office.ask("Ines", "/assign webhook payloads are too big")).text.count("Sign webhook") == 1


async def test_nobody_is_guessed_from_a_name_and_anyone_can_say_who_they_are(office):
    office.trackers.board.ticket(
        "PAY-1", title="Refunds", state="doing", assignee=User("Tom", "t@other.example")
    )
    await office.link("jira PAY")
    assert not (await office.team()).work

    await office.home("Tom")
    await office.click("Tom", "Say who I am")
    await office.submit("Tom", {"Jira email address, account id or username": "t@other.example"})
    assert [each.owner for each in (await office.team()).work] == [office.person("Tom")]

    await office.home("Mei")
    await office.click("Mei", "Say who I am")
    await office.submit("Mei", {"Jira email address, account id or username": "T@other.example"})
    assert "matched to someone else" in office.sent_to("Mei")[-1].text


async def test_someone_who_has_opted_out_is_not_followed_through_the_tracker(office):
    await office.say("Tom", "/pm opt out")
    office.trackers.board.ticket("PAY-1", title="Refunds", state="doing", assignee=account("Tom"))
    await office.link("jira PAY")

    assert not (await office.team()).work


class TestFaults:
    @pytest.fixture(autouse=True)
    async def with_work(self, office):
        for number in (1, 2):
            title = ("Refunds", "Ledger export")[number - 1]
            office.trackers.board.ticket(f"PAY-{number}", title=title, state="doing", assignee=account("Tom"))
        await office.link("jira PAY")

    async def test_a_revoked_token_loses_nothing_and_is_named(self, office):
        office.trackers.conditions.revoked = True
        await office.until("03-03 11:00")

        assert len((await office.team()).work) == 2
        assert "refuses the token" in (await office.ask("Ines", "/pm status")).text
        assert (
            "1 Mar"
            in (await office.ask("Ines", "/pm ask what is Tom working on?")).text.rpartition("Jira")[2]
        )

    async def test_a_failure_between_pages_is_made_up_by_the_next_poll(self, office):
        conditions = office.trackers.conditions
        for number in (1, 2):
            office.trackers.board.ticket(f"PAY-{number}", state="done")
        office.clock.advance(hours=1)
        conditions.page_size, conditions.down_after = 1, 1
        await office.poll()
        assert len((await office.team()).work) == 1

        conditions.down_after = None
        await office.poll()
        assert not (await office.team()).work

    async def test_an_empty_reply_deletes_nothing_but_one_deleted_ticket_goes(self, office):
        items = office.trackers.board.items
        first, _ = items.pop("PAY-1"), items.pop("PAY-2")
        await office.until("03-02 11:00")
        assert len((await office.team()).work) == 2

        items["PAY-1"] = first
        await office.poll()
        assert [each.text for each in (await office.team()).work] == ["PAY-1 Refunds"]

    async def test_a_rate_limit_is_obeyed(self, office):
        office.trackers.conditions.limited_until = office.clock() + timedelta(minutes=20)
        office.trackers.requests.clear()
        await office.poll()

        assert len(office.trackers.requests) == 1
        assert "limiting requests" in (await office.ask("Ines", "/pm status")).text


@pytest.mark.parametrize("project", ["jira PAY", "ENG", "acme/pay"])
async def test_a_poll_with_no_changes_costs_at_most_two_requests(office, project):
    for key in ("PAY-1", "ENG-1", "acme/pay#1"):
        office.trackers.board.ticket(key, at("02-20 09:00"))
    await office.link(project)
    await office.poll()
    office.trackers.requests.clear()
    await office.poll()

    assert 1 <= len(office.trackers.requests) <= 2
