"""Reading what was posted while the bot was not there, and importing it."""

import json
import zipfile
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.adapters.files.slack_export import read_export
from bot.adapters.files.tracker import read_tracker
from bot.adapters.slack.client import SlackUnavailable
from bot.features.imports import service as imports_service
from bot.runtime.catch_up import catch_up

pytestmark = pytest.mark.long


async def texts(office, channel=None):
    return sorted(work.text for work in (await office.team(channel)).work)


async def run(steps):
    return sum([step.added async for step in steps])


async def test_old_history_fills_memory_but_causes_no_reaction_post_or_alarm(office):
    channel, tom = office.slack.add_channel("old"), office.person("Tom")
    long_ago = office.clock() - timedelta(days=60)
    await office.slack.say(
        tom, channel, "Done: rebuilt the greenhouse sensors", at=long_ago - timedelta(days=60)
    )
    parent = await office.slack.say(office.person("Ines"), channel, "Standup thread", at=long_ago)
    update = "Yesterday: fixed the VAT report\nToday: till rolls by Friday\nBlockers: the printer is broken"
    ts = await office.slack.say(tom, channel, update, parent, at=long_ago + timedelta(hours=1))
    await office.doing(office.slack.invite_bot(channel, tom))

    assert not await office.until("03-04 10:00")
    assert office.slack.reactions(channel, ts) == []
    answer = await office.ask("Ines", "@pm who knows about VAT?", channel)
    assert "Tom" in answer.text
    assert f"thread_ts={parent}" in answer.links[0]
    assert "greenhouse" not in await office.in_database()


async def test_history_is_read_to_the_end_at_fifteen_messages_a_minute(office):
    channel, start = office.slack.add_channel("busy"), office.clock() - timedelta(days=2)
    for number in range(20):
        when = start + timedelta(minutes=number)
        parent = await office.slack.say(office.person("Tom"), channel, f"Done: ticket OPS-{number}", at=when)
        for reply in range(20 * (number in (3, 18))):
            text, later = f"Done: ticket WEB-{number}{reply:02}", when + timedelta(seconds=reply + 1)
            await office.slack.say(office.person("Mei"), channel, text, parent, at=later)
    office.slack.faults.rate_limits = office.slack.faults.fifteen_messages = True
    await office.doing(office.slack.invite_bot(channel, office.person("Tom")))
    assert "still reading history" in (await office.ask("Tom", "/pm status", channel)).text

    await office.until("03-01 10:20")
    status = (await office.ask("Tom", "/pm status", channel)).text
    assert "60 updates" in status
    assert "still reading" not in status


async def test_lost_posts_edits_and_deletions_are_made_up_for_before_the_digest(office):
    edited = await office.post("Tom", "Today: barcode scanner")
    deleted = await office.post("Ravi", "Today: shelf labels")
    parent = await office.post("Ines", "Standup thread")
    office.slack.faults.lost_events = 99
    await office.slack.edit(office.channel, edited, "Today: door counter")
    await office.slack.delete(office.channel, deleted)
    await office.post("Mei", "Today: posters\nBlockers: the plotter is out of ink", thread=parent)
    (digest,) = await office.until("03-02 09:00")

    assert "the plotter is out of ink" in digest.text
    assert await texts(office) == ["door counter", "posters", "the plotter is out of ink"]


async def stored(office):
    """The text of each message that the ledger keeps, by ts."""
    async with office.simulation.installation.engine.connect() as connection:
        return dict(
            (await connection.exec_driver_sql("SELECT ts, text FROM messages WHERE text <> ''")).all()
        )


async def read_history(office):
    await catch_up(office.bot, await office.bot.joined(office.channel))


@pytest.mark.parametrize(
    ("count", "page_size"), [(24, 5), pytest.param(1000, None, marks=pytest.mark.slow)], ids=["small", "1000"]
)
async def test_messages_posted_edited_and_deleted_in_an_outage_are_caught_up_exactly_and_used(
    office, count, page_size
):
    slack, channel, names = office.slack, office.channel, list(office.people)
    wanted = {}

    async def say(name, text, thread=None):
        office.clock.advance(seconds=20)
        wanted[ts := await slack.say(office.person(name), channel, text, thread)] = text
        return ts

    for number in range(8):
        await say(names[number % 4], f"Done: ticket OLD-{number}")
    await office.simulation.settle()
    assert await stored(office) == wanted

    slack.faults.lost_events, slack.faults.page_size = 10**6, page_size
    thread = await slack.say(office.person("Ines"), channel, "Good morning!")
    for number in range(count - 2):
        await say(names[number % 4], f"Done: ticket OPS-{number}", thread if number % 4 == 3 else None)
    for number, ts in enumerate(list(wanted)):
        if number % 7 == 1:
            wanted[ts] = f"Done: ticket NEW-{number}"
            await slack.edit(channel, ts, wanted[ts])
        elif number % 7 == 4:
            await slack.delete(channel, ts)
            del wanted[ts]
    expertise = await say("Mei", "Done: tuned the freezer alarm thresholds")
    await say("Tom", "Blockers: the plotter is out of ink")
    slack.faults.lost_events = 0
    digest, *_ = await office.until("03-02 09:00")

    assert await stored(office) == wanted
    assert "the plotter is out of ink" in digest.text
    advice = await office.ask("Ines", "/assign the freezer alarm is too sensitive")
    assert advice.text.startswith("Mei")
    assert any(expertise.replace(".", "") in link for link in advice.links)


async def test_an_empty_page_deletes_nothing_and_ends_nothing(office):
    parent = await office.post("Tom", "Today: barcode scanner")
    await office.post("Mei", "Today: posters", thread=parent)
    office.slack.faults.lost_events = 2
    await office.post("Ravi", "Today: shelf labels", thread=parent)
    await office.post("Ines", "Today: door counter")
    office.slack.faults.page_size, office.slack.faults.empty_pages = 1, True
    office.clock.advance(minutes=5)
    await read_history(office)

    assert await texts(office) == ["barcode scanner", "door counter", "posters", "shelf labels"]


async def test_a_deleted_parent_at_the_edge_of_a_page_is_removed(office):
    parent = await office.post("Tom", "Today: barcode scanner")
    await office.post("Mei", "Today: posters", thread=parent)
    office.slack.faults.lost_events = office.slack.faults.page_size = 1
    await office.slack.delete(office.channel, parent)
    office.clock.advance(minutes=5)
    await read_history(office)

    assert await texts(office) == ["posters"]


async def test_history_that_slacks_plan_hides_is_not_taken_for_deleted(office):
    parent = await office.post("Tom", "Today: barcode scanner")
    await office.post("Mei", "Today: posters", thread=parent)
    office.slack.faults.visible_days = 1
    office.clock.advance(days=2)
    await read_history(office)

    assert await texts(office) == ["barcode scanner", "posters"]


async def test_a_reply_that_comes_while_a_read_is_broken_off_is_found_by_the_next(office):
    older = await office.post("Mei", "Standup thread")
    await office.post("Mei", "Today: posters", thread=older)
    newer = await office.post("Ines", "Another thread")
    await office.post("Tom", "Thanks", thread=newer)
    office.clock.advance(minutes=5)
    office.slack.faults.fail("conversations.replies", "fatal_error")
    with pytest.raises(SlackUnavailable):
        await read_history(office)
    async with office.bot.ledger.begin() as tx:
        bookmark = await tx.channels.bookmark(office.channel)
        await tx.channels.move_bookmark(office.channel, replace(bookmark, before=newer))
    office.slack.faults.lost_events = 1
    office.clock.advance(hours=1)
    await office.slack.say(office.person("Ravi"), office.channel, "Today: shelf labels", newer)
    office.clock.advance(hours=1)
    await read_history(office)
    await read_history(office)

    assert await texts(office) == ["posters", "shelf labels"]


async def test_importing_an_export_twice_or_over_live_history_changes_nothing(office, tmp_path):
    live = await office.post("Tom", "Today: barcode scanner")
    tom, old = office.person("Tom"), f"{(office.clock() - timedelta(days=400)).timestamp():.6f}"
    messages = [
        {"type": "message", "user": tom, "ts": old, "text": "Done: rebuilt the greenhouse sensors"},
        {"type": "message", "user": tom, "ts": live, "text": "Today: barcode scanner"},
    ]
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("users.json", json.dumps([{"id": tom, "name": "tom"}]))
        archive.writestr("channels.json", json.dumps([{"id": office.channel, "name": "standup"}]))
        archive.writestr("standup/2026-01-25.json", json.dumps(messages))
    (exported,) = read_export(tmp_path / "export.zip").channels
    channel = await office.bot.joined(office.channel)

    assert await run(imports_service.import_messages(office.bot, channel, exported.messages)) == 1
    await office.simulation.settle()
    before = await office.in_database()
    assert await run(imports_service.import_messages(office.bot, channel, exported.messages)) == 0
    assert sorted((await office.in_database()).split("\n")) == sorted(before.split("\n"))
    assert "(25 Jan 2026)" in (await office.ask("Ines", "@pm who knows about greenhouse sensors?")).text


async def test_a_trackers_tasks_become_evidence_for_the_members_they_match(office, tmp_path):
    (tmp_path / "tasks.csv").write_text(
        "id,created,resolved,assignee,title\n"
        "SHOP-1,2027-01-04,2027-01-08,mei@example.com,Freezer alarm thresholds\n"
        "SHOP-2,2027-01-11,2027-01-15,T. Berg,Supplier portal login\n"
        "SHOP-3,2027-01-18,,A Contractor,Car park lights\n"
        "SHOP-4,2027-01-19,,,Unassigned idea\n"
    )
    tickets, channel = read_tracker(tmp_path / "tasks.csv"), await office.bot.joined(office.channel)
    matched = await imports_service.match_assignees(office.bot, channel, tickets, {"T. Berg": "Tom"})
    assert matched == {"mei@example.com": office.person("Mei"), "T. Berg": office.person("Tom")}

    assert await run(imports_service.import_tickets(office.bot, channel, tickets, matched)) == 2
    assert await run(imports_service.import_tickets(office.bot, channel, tickets, matched)) == 0
    answer = await office.ask("Ines", "/assign the freezer alarm is too sensitive")
    assert answer.text.startswith("Mei")
    assert "(SHOP-1, 8 Jan)" in answer.text
    assert len(await office.in_bank()) == 2
