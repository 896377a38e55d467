"""A channel's data as it ages, at an admin's word, and after the bot has gone."""

from dataclasses import replace
from datetime import timedelta

import pytest
from hindsight_client_api.exceptions import ApiException

from bot.adapters.files.tracker import Ticket
from bot.adapters.memory.client import MemoryUnavailable
from bot.features.imports import service as imports_service
from bot.runtime.catch_up import catch_up
from standup_pm.purging import purging_if_uninstalled
from standup_pm.tokens import Uninstalled, identified

pytestmark = pytest.mark.long

UPDATE = "Yesterday: fixed the walrus exporter\nToday: quince importer\nBlockers: the gazebo is locked"


def set_admin(office, name, admin):
    """With no event, so that only asking Slack shows it."""
    office.slack.workspace.people[office.person(name)].admin = admin


async def skip(office, **span):
    """Straight there, as after an outage."""
    office.clock.move_to(office.clock() + timedelta(**span))
    return await office.doing(office.simulation.settle())


async def bring_in_the_past(office):
    channel = (await office.team()).channel
    await catch_up(office.bot, replace(channel, read_until=None))
    ticket = Ticket("OPS-1", "tune the trombone", channel.joined_at - timedelta(days=1), None, "tom")
    async for _ in imports_service.import_tickets(
        office.bot, channel, [ticket], {"tom": office.person("Tom")}
    ):
        pass
    await office.simulation.settle()


async def still_held(office):
    held = await office.in_database()
    return [
        word for word in ("walrus", "quince", "gazebo", "marmalade", "envelopes", "trombone") if word in held
    ]


@pytest.fixture
async def bank(office):
    """The bank of a channel with an update, a decision, an assignment and a ticket in it."""
    await office.post("Tom", UPDATE)
    await office.say("Ines", "/decide We buy marmalade in bulk")
    await office.say("Ines", "/assign @Mei order envelopes")
    await bring_in_the_past(office)
    assert len(await office.in_bank()) == 7
    return (await office.team()).channel.bank


async def test_retention_erases_daily_and_keeps_only_work_that_was_mentioned_since(office, bank):
    set_admin(office, "Ines", True)
    await office.say("Ines", "/pm set retention 7 days")
    assert "7 days" in (await office.click("Ines", "Keep 7 days"))[-1].text
    await skip(office, days=4)
    await office.post("Tom", "Today: quince importer")
    assert len(await still_held(office)) == 6
    await skip(office, days=4)
    assert await still_held(office) == ["quince"]

    await office.say("Mei", "/pm set retention keep")
    await bring_in_the_past(office)
    assert await still_held(office) == ["quince"]
    assert len(await office.in_bank() - {work.id for work in (await office.team()).work}) == 1


async def test_only_an_admin_shortens_retention_by_command_or_form_and_only_after_confirming(office, bank):
    async def retention():
        return (await office.team()).channel.settings.retention_days

    await skip(office, days=8)
    assert "Only an admin" in (await office.ask("Tom", "/pm set retention 7")).text
    for name in ("Tom", "Ines"):
        set_admin(office, "Ines", True)
        await office.say(name, "/pm settings")
        await office.submit(name, {"Keep data for": "1 week"})
    assert "Only an admin" in office.sent_to("Tom")[-1].text
    assert "1 update, 4 pieces of work, 1 ticket and 1 standing decision" in office.sent_to("Ines")[-1].text
    assert await retention() is None

    set_admin(office, "Ines", False)
    assert "Only an admin" in (await office.click("Ines", "Keep 7 days"))[-1].text
    assert await retention() is None
    set_admin(office, "Ines", True)
    await office.click("Ines", "Keep 7 days")
    assert (await retention(), await still_held(office)) == (7, [])


async def test_an_admin_erases_one_channel_for_good(office, bank):
    other = await office.open_channel("other")
    await office.post("Tom", "Today: shelf labels", other)
    assert "Only an admin" in (await office.ask("Ines", "/pm erase-channel")).text
    set_admin(office, "Ines", True)
    await office.say("Ines", "/pm erase-channel")
    set_admin(office, "Ines", False)
    await office.click("Ines", "Erase the channel's data")
    assert len(await still_held(office)) == 6

    set_admin(office, "Ines", True)
    (notice,) = await office.click("Ines", "Erase the channel's data")
    await bring_in_the_past(office)
    assert (notice.only_for, await still_held(office), await office.in_bank()) == (None, [], set())
    assert len(await office.in_bank(other)) == 2

    await office.doing(office.slack.remove_bot(office.channel))
    await skip(office, days=31)
    await office.doing(office.slack.invite_bot(office.channel, office.person("Ines")))
    assert await still_held(office) == []


async def test_removal_stops_posting_and_erases_after_thirty_days_even_if_hindsight_is_late(
    office, bank, monkeypatch
):
    async def away(*_):
        raise MemoryUnavailable("down")

    assert "erase this channel's data after 30 days" in office.sent("introduction")[0].text
    await office.doing(office.slack.remove_bot(office.channel))
    assert not await office.until("03-31 09:00")
    assert len(await still_held(office)) == 6
    with monkeypatch.context() as patch:
        patch.setattr(office.bot.memory, "forget", away)
        patch.setattr(office.bot.memory, "erase", away)
        await office.until("03-31 10:01")
        assert await still_held(office) == []
    await office.until("03-31 10:05")

    held = await office.in_database()
    assert await office.bot.memory.stored_ids(bank) == set()
    assert [each for each in ("Tom", office.person("Tom"), office.channel) if each in held] == []


@pytest.mark.parametrize("lost_events", [0, 9])
async def test_an_invitation_within_the_grace_period_saves_the_data(office, bank, lost_events):
    await office.doing(office.slack.remove_bot(office.channel))
    await skip(office, days=29)
    office.slack.faults.lost_events = lost_events
    await office.doing(office.slack.invite_bot(office.channel, office.person("Ines")))
    await skip(office, days=2)

    assert (len(await still_held(office)), len(await office.in_bank())) == (6, 7)


async def test_an_erasure_outlasts_the_purge_of_everybody(office, bank, monkeypatch):
    """The first deletion of the bank fails, as it does when it meets Hindsight's tidying after the erasure."""
    client, errors = office.bot.memory._client, [ApiException(status=500)]
    delete_bank = client.adelete_bank

    async def deadlocking(bank):
        if errors:
            raise errors.pop()
        await delete_bank(bank)

    monkeypatch.setattr(client, "adelete_bank", deadlocking)
    await office.say("Tom", "/pm forget")
    await office.click("Tom", "Erase")
    await office.post("Mei", "Today: shelf labels")
    await office.doing(office.slack.remove_bot(office.channel))
    await skip(office, days=31)
    assert "Tom" not in await office.in_database()
    await office.doing(office.slack.invite_bot(office.channel, office.person("Ines")))

    team = await office.team()
    assert [work.text for work in team.work] == ["shelf labels"]
    assert team.name(office.person("Tom")) == "Tom"


@pytest.mark.parametrize("with_event", [True, False])
async def test_uninstalling_stops_posting_and_erases_after_thirty_days(office, bank, with_event):
    if with_event:
        await office.doing(office.slack.uninstall())
    office.slack.installed = False
    assert not await office.until("03-30 10:00")
    assert len(await still_held(office)) == 6
    await office.until("04-02 10:00")

    assert await still_held(office) == []
    assert await office.bot.memory.stored_ids(bank) == set()
    assert "Tom" not in await office.in_database()
    office.slack.refused.clear()


async def test_a_start_that_fails_because_of_the_uninstall_still_erases(office, bank, servers):
    await office.doing(office.slack.uninstall())
    url = office.simulation.installation.engine.url.set(drivername="postgresql")
    ours = replace(servers, database_url=url.render_as_string(hide_password=False))

    for days, left in [(29, 6), (31, 0)]:
        with pytest.raises(Uninstalled):
            async with purging_if_uninstalled(ours, lambda days=days: office.clock() + timedelta(days=days)):
                await identified(office.bot.slack)
        assert len(await still_held(office)) == left
        assert bool(await office.bot.memory.stored_ids(bank)) == bool(left)
    office.slack.refused.clear()


async def test_a_token_that_was_replaced_stops_posting_but_never_erases(office, bank, logs):
    token, office.slack.bot_token = office.slack.bot_token, "xoxb-another"
    assert not await skip(office, hours=23, minutes=5)
    assert not await skip(office, days=31)
    assert "slack_token_dead" in {entry["event"] for entry in logs}
    assert len(await still_held(office)) == 6

    office.slack.bot_token = token
    office.slack.refused.clear()
    await office.post("Tom", UPDATE)
    await office.until("04-05 09:30")
    assert office.sent("digest")
