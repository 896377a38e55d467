"""A first load of a project, through a tracker that fails between pages and a kill in the middle of a poll."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest
from rig import until_none

from bot.core.clock import wall_clock
from standup_pm.sandbox.trackers import TrackerSandbox, User

pytestmark = pytest.mark.chaos

TICKETS, UNDER_WAY = 120, 6


async def test_short_trial_loses_and_doubles_no_ticket(rig):
    slack, ann = rig.slack, User("ann", "ann@example.com")
    slack.manifest = replace(slack.manifest, scopes=slack.manifest.scopes | {"users:read.email"})
    person, channel = slack.add_person("Ann", email=ann.email), slack.add_channel("harbour")
    await slack.invite_bot(channel, person)

    async def unfinished():
        read = await rig.query("SELECT count(body ->> 'reread_at') FROM tracker_links")
        return not read[0][0] or await rig.unfinished_jobs()

    async def without_fault():
        return not (await rig.query("SELECT count(body ->> 'fault') FROM tracker_links"))[0][0]

    async def stored():
        return (await rig.query("SELECT count(*) FROM linked_tickets"))[0][0]

    async with TrackerSandbox(wall_clock) as trackers:
        conditions, earlier = trackers.conditions, wall_clock() - timedelta(days=9)
        for number in range(1, TICKETS + 1):
            state = "doing" if number % (TICKETS // UNDER_WAY) == 1 else "done"
            trackers.board.ticket(
                f"PAY-{number}", earlier, title=f"Dredge berth {number}", assignee=ann, state=state
            )
        conditions.page_size, conditions.down_after = 10, 5
        await rig.servers.memory_ready()
        replica = rig.replica(
            STANDUP_PM_JIRA_URL=trackers.url,
            STANDUP_PM_JIRA_EMAIL=trackers.jira_email,
            STANDUP_PM_JIRA_TOKEN=trackers.token,
            STANDUP_PM_JIRA_PROJECTS="PAY",
            STANDUP_PM_POLL_MINUTES="0.05",
        )
        await replica.start()
        await slack.command(person, channel, "/pm link")
        await until_none(rig.unfinished_jobs)
        await slack.click(person, "Link")
        await until_none(without_fault)
        assert 0 < await stored() < TICKETS

        conditions.down_after, conditions.held_after = None, 8
        await asyncio.wait_for(conditions.holding.wait(), 120)
        replica.kill()
        assert await stored() < TICKETS
        conditions.held_after = None
        conditions.released.set()
        await replica.start()
        await until_none(unfinished)

    assert await stored() == TICKETS
    work = await rig.query("SELECT body ->> 'text', body ->> 'state' FROM work")
    assert (len(work), len(dict(work))) == (TICKETS, TICKETS)
    assert [state for _, state in work].count("open") == UNDER_WAY
    await until_none(rig.bank_differences)
    rig.assert_no_harm()
