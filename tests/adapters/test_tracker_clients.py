"""The real clients against the stand-ins, over HTTP. Several tests are faults that other programs have had."""

from datetime import date, timedelta

import httpx
import pytest
from office import account, at

from bot.adapters.trackers.base import TrackerUnavailable
from bot.adapters.trackers.github import GitHub
from bot.adapters.trackers.jira import Jira
from bot.adapters.trackers.linear import Linear
from bot.core.trackers import Cursor, Fault, Service, Stage, fingerprint
from standup_pm.sandbox.trackers import Goal, TrackerSandbox

LONG_AGO = Cursor(at("01-01 00:00"))
PROJECTS = {"github": "acme/pay", "cloud": "PAY", "data center": "PAY", "linear": "PAY"}
every_service = pytest.mark.parametrize("service", PROJECTS)
with_keys = pytest.mark.parametrize("service", ["cloud", "data center", "linear"])


class Reader:
    def __init__(self, trackers, http, clock, service):
        url, token = trackers.url, trackers.token
        self.trackers, self.board, self.conditions = trackers, trackers.board, trackers.conditions
        self.project = PROJECTS[service]
        self.board.projects.append(self.project)
        self.client = {
            "github": GitHub(http, f"{url}/api/v3", token, clock),
            "cloud": Jira(http, url, trackers.jira_email, token),
            "data center": Jira(http, url, None, token),
            "linear": Linear(http, f"{url}/graphql", token, clock),
        }[service]

    def ticket(self, number, **changes):
        return self.board.ticket(f"{self.project}{'#' if '/' in self.project else '-'}{number}", **changes)

    async def changed(self, cursor=LONG_AGO):
        return [each async for page in self.client.changed(self.project, cursor) for each in page.tickets]

    async def fault(self):
        with pytest.raises(TrackerUnavailable) as raised:
            await self.changed()
        return raised.value


@pytest.fixture
async def reader(clock, service):
    async with TrackerSandbox(clock) as trackers, httpx.AsyncClient() as http:
        yield Reader(trackers, http, clock, service)


@every_service
async def test_a_ticket_comes_with_its_title_owner_times_and_release(reader, clock):
    release = Goal(7, "Spring, at last", date(2027, 4, 16))
    reader.ticket(12, title="Refunds <b>", assignee=account("Tom"), goals=[release])
    clock.advance(days=1)
    reader.ticket(12, state="done")

    (ticket,) = await reader.changed()

    assert (ticket.title, ticket.stage) == ("Refunds <b>", Stage.DONE)
    assert (ticket.created, ticket.closed) == (at("03-01 10:00"), at("03-02 10:00"))
    assert {fingerprint("email", "tom@example.com"), fingerprint(Service.GITHUB, "tom-dev")} & {
        *ticket.assignee
    }
    assert [(each.name, each.day) for each in ticket.targets] == [(release.name, release.day)]


@every_service
async def test_every_page_is_followed_by_its_link_or_token_though_pages_are_short(reader):
    reader.conditions.page_size = 30
    for number in range(1, 251):
        reader.ticket(number)

    assert len({each.key for each in await reader.changed()}) == 250


@every_service
async def test_no_change_is_skipped_for_an_account_west_of_utc(reader, clock):
    reader.ticket(1, title="old")
    clock.advance(hours=1)
    reader.ticket(2, title="new")

    assert [each.title for each in await reader.changed(Cursor(clock() - timedelta(minutes=1)))] == ["new"]


@every_service
async def test_done_with_no_resolution_is_finished_and_a_duplicate_is_closed(reader):
    for number, state in enumerate(("todo", "done", "dropped", "duplicate"), 1):
        reader.ticket(number, title=state, state=state)

    stages = {each.title: each.stage for each in await reader.changed()}
    still_open = [each.title async for page in reader.client.open(reader.project) for each in page.tickets]

    assert stages == {
        "todo": Stage.TODO,
        "done": Stage.DONE,
        "dropped": Stage.DROPPED,
        "duplicate": Stage.DROPPED,
    }
    assert still_open == ["todo"]


@every_service
async def test_reading_again_leaves_out_what_was_deleted(reader):
    kept, deleted = reader.ticket(1, title="kept"), reader.ticket(2)
    tickets = await reader.changed()
    del reader.board.items[deleted.key]

    assert [each.title for each in await reader.client.again(reader.project, tickets)] == [kept.title]


@every_service
async def test_an_expired_token_is_a_fault_and_not_an_empty_project(reader):
    reader.ticket(1)
    await reader.changed()
    reader.conditions.revoked = True

    assert (await reader.fault()).fault is Fault.REFUSED


@every_service
async def test_a_rate_limit_is_waited_out_whatever_its_status(reader, clock):
    reader.conditions.limited_until = clock() + timedelta(minutes=20)

    error = await reader.fault()

    assert (error.fault, error.retry_after) == (Fault.RATE_LIMITED, 1200)


@every_service
async def test_a_project_that_the_token_cannot_see_is_named_as_that(reader):
    await reader.client.check(reader.project)
    reader.board.projects.clear()

    assert (await reader.fault()).fault is Fault.NOT_FOUND
    with pytest.raises(TrackerUnavailable, match="not_found"):
        await reader.client.check(reader.project)


@with_keys
async def test_what_blocks_a_ticket_is_read_the_right_way_round_and_only_while_open(reader):
    schema, finished = reader.ticket(1, title="Schema"), reader.ticket(2, state="done")
    secret = reader.board.ticket("HR-9", title="Layoffs")
    reader.ticket(3, blocked_by=[schema, finished, secret])

    holds = {each.key: [hold.blocker for hold in each.holds] for each in await reader.changed()}

    assert holds == {"PAY-1": [], "PAY-2": [], "PAY-3": ["PAY-1 Schema", "HR-9"]}


@with_keys
async def test_a_sprint_is_a_target_whatever_its_field_and_name(reader):
    reader.ticket(1, goals=[Goal(4, "Sprint 4, tills", date(2027, 3, 12), "sprint")], due=date(2027, 3, 9))

    (ticket,) = await reader.changed()

    assert [(each.name, each.day) for each in ticket.targets] == [("Sprint 4, tills", date(2027, 3, 12))]
    assert ticket.due == date(2027, 3, 9)


@pytest.mark.parametrize("service", ["cloud"])
async def test_pages_that_go_round_in_a_circle_are_a_fault(reader):
    reader.conditions.page_size, reader.conditions.repeats_token = 1, True
    reader.ticket(1), reader.ticket(2)

    assert (await reader.fault()).fault is Fault.UNREADABLE


@pytest.mark.parametrize("service", ["github"])
class TestGitHub:
    async def test_a_renamed_repository_is_followed(self, reader):
        reader.ticket(1)
        reader.conditions.renamed = True

        assert [each.key for each in await reader.changed()] == ["pay#1"]

    async def test_a_pull_request_that_waits_for_a_team_is_kept(self, reader):
        reader.board.pull("acme/pay#4", reviewer=None)

        (pull,) = await reader.changed()

        assert (pull.is_pull, [each.reviewer for each in pull.holds]) == (True, [()])

    async def test_a_review_waits_from_when_the_draft_was_made_ready(self, reader, clock):
        reader.board.pull("acme/pay#4", state="draft", reviewer=account("Mei"))
        clock.advance(days=2)
        reader.board.pull("acme/pay#4", state="open")

        (pull,) = await reader.changed()

        assert [each.since for each in pull.holds] == [clock()]

    async def test_a_pull_request_that_was_closed_unmerged_is_not_finished(self, reader):
        reader.board.pull("acme/pay#4", state="closed"), reader.board.pull("acme/pay#5", state="merged")

        assert {e.key: e.stage for e in await reader.changed()} == {
            "pay#4": Stage.DROPPED,
            "pay#5": Stage.DONE,
        }
