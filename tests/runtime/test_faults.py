"""Repeats, outages and poisoned input, as the team sees them. tests/chaos does this to the real process."""

import asyncio
import json
from dataclasses import replace

import pytest
from office import Office, at, prompt_of
from procrastinate.exceptions import ConnectorException
from scripted import event, reading

from bot.adapters import jobs, worker
from bot.adapters.ledger import LEDGER_UNAVAILABLE, schema, transactions
from bot.adapters.ledger.inbox import Inbox
from bot.adapters.memory.client import MemoryRefused
from bot.adapters.slack import client as slack_client
from bot.adapters.slack.blocks import note
from bot.core.agenda import ChoreKind
from bot.runtime import agenda, gaps, rule_reading
from bot.runtime.posting import post
from handlers import listeners
from handlers.chores import CHORES
from scheduler import tick
from standup_pm.embedded import scratch_database
from standup_pm.settings import Settings
from standup_pm.simulation import running, sandbox_for

pytestmark = pytest.mark.long

PROSE = "my whole morning went into the {}, and I have not seen the end of it"


async def open_work(office, channel=None):
    return sorted(work.text for work in (await office.team(channel)).work)


async def sql(office, statement, *parameters):
    async with office.simulation.installation.engine.begin() as connection:
        result = await connection.exec_driver_sql(statement, parameters)
        return result.all() if result.returns_rows else None


async def eventually(check):
    async with asyncio.timeout(60):
        while not await check():
            await asyncio.sleep(0.02)


def take(logs, event):
    """Removes the entries that a test has provoked, and returns them."""
    taken = [entry for entry in logs if entry["event"] == event]
    logs[:] = [entry for entry in logs if entry["event"] != event]
    return taken


reads_as_doing = reading(event("started", "harbour map"), event("started", "crew roster"))


async def test_repeated_events_clicks_and_ticks_each_count_once(office):
    office.slack.faults.duplicated_events = 99
    await office.post("Tom", "Yesterday: fixed the tide table import\nToday: ferry timetable")
    assert len(await office.say("Mei", "@pm what is Tom working on?")) == 1

    advice = await office.ask("Ines", "/assign speed up the tide table import")
    clicks = (office.slack.click(office.person("Ines"), advice.buttons[0]) for _ in range(2))
    await office.doing(asyncio.gather(*clicks))
    assert await open_work(office) == ["ferry timetable", "speed up the tide table import"]

    office.clock.move_to(at("03-02 09:00"))
    await office.doing(
        asyncio.gather(*(tick(office.bot, office.simulation.installation.jobs) for _ in range(3)))
    )
    assert len(office.sent("digest")) == 1


async def test_a_post_goes_out_once_from_two_jobs_at_once_or_with_its_reply_lost(office):
    def send(key):
        return post(office.bot, office.channel, f"trial:{key}", note("Ahoy"))

    assert len(set(await asyncio.gather(send("twice"), send("twice"), send("twice")))) == 1
    office.slack.faults.lose_reply()
    with pytest.raises(slack_client.SlackUnavailable):
        await send("lost")
    await send("lost")
    office.slack.faults.throttle("chat.postMessage", retry_after=1)
    await send("throttled")

    assert len(office.sent("trial")) == 3


async def test_a_call_to_slack_that_hangs_is_given_up(monkeypatch):
    monkeypatch.setattr(slack_client, "TIMEOUT_SECONDS", 0.01)

    class Hanging:
        async def auth_test(self):
            await asyncio.Event().wait()

    with pytest.raises(slack_client.SlackUnavailable):
        await slack_client.Slack(Hanging()).identify()


async def test_downtime_gives_one_late_digest_and_never_old_ones(servers, migrated, clock, logs):
    async with sandbox_for(Settings(), clock) as slack, scratch_database(servers, migrated) as url:

        def started():
            return running(Settings(), replace(servers, database_url=url), slack, clock)

        async def digests_after(downtime_until, then):
            await slack.say(office.person("Tom"), channel, f"Blockers: berth {clock().day} is not dredged")
            clock.move_to(at(downtime_until))
            async with started() as simulation:
                await simulation.run_until(at(then))
            return [f"{sent.at:%m-%d %H:%M}" for sent in office.sent("digest")]

        async with started() as simulation:
            office = Office(simulation)
            channel = await office.open_channel("standup")
            await office.until("03-02 08:58")

        assert await digests_after("03-02 09:20", then="03-02 18:00") == ["03-02 09:20"]
        assert "berth 2" in office.sent("digest")[0].text
        assert await digests_after("03-05 15:00", then="03-08 10:00") == ["03-02 09:20", "03-08 09:00"]


async def test_a_digest_reads_history_first_and_says_so_when_it_cannot(office):
    office.slack.faults.lost_events = 99
    await office.post("Tom", "Blockers: the crane permit has not come")
    await office.until("03-02 09:00")
    office.slack.faults.fail("conversations.history", "internal_error", times=None)
    await office.until("03-03 09:00")

    first, second = office.sent("digest")
    assert "crane permit" in first.text
    assert "incomplete" not in first.text
    assert "incomplete" in second.text


async def test_a_digest_waits_out_a_rate_limit_on_history_but_not_for_long(office):
    await office.post("Tom", "Blockers: the crane permit has not come")
    await office.until("03-02 08:59")
    office.slack.faults.throttle("conversations.history", times=2, retry_after=60)
    await office.until("03-03 08:59")
    office.slack.faults.throttle("conversations.history", times=None, retry_after=600)
    await office.until("03-03 09:30")

    digests = [(f"{each.at:%H:%M}", "incomplete" in each.text) for each in office.sent("digest")]
    assert digests == [("09:02", False), ("09:20", True)]


@pytest.fixture
def quick_to_notice_gaps(monkeypatch):
    monkeypatch.setattr(gaps, "LOOK_SECONDS", 0.05)


async def test_after_a_gap_missed_updates_are_read_and_missed_questions_answered_once(
    quick_to_notice_gaps, office, monkeypatch, logs
):
    await office.post("Ravi", "@pm what is Tom working on?")
    office.slack.faults.lost_events = 2
    await office.post("Tom", "Today: ferry timetable")
    missed = await office.post("Mei", "@pm who is blocked?")
    assert len(office.sent("answer")) == 1

    async def noticed():
        return take(logs, "hearing_again")

    with monkeypatch.context() as patch:
        patch.setattr(gaps, "GAP_SECONDS", 0)
        await eventually(noticed)
    await eventually(lambda: open_work(office))
    await office.until("03-01 10:05")

    assert [sent.thread for sent in office.sent("answer")][1:] == [missed]


async def test_half_an_hour_of_429_loses_nothing_and_shows_in_status(groq_office):
    office = groq_office
    office.groq.answer = reads_as_doing
    office.groq.fail("429", retry_after=600)
    await office.post("Tom", PROSE.format("harbour map"))
    await office.post("Mei", PROSE.format("crew roster"))
    await office.post("Ravi", "Today: ticket kiosk")
    await office.until("03-01 11:29")
    status = (await office.ask("Ines", "/pm status")).text
    assert "3 messages waiting" in status
    assert "my rules' reading serves meanwhile" in status
    assert len(office.groq.requests) == 3

    office.groq.recover()
    await office.until("03-01 11:35")
    assert await open_work(office) == ["crew roster", "harbour map", "ticket kiosk"]


async def test_with_its_models_retired_the_bot_says_so_once_and_goes_on(groq_office, logs):
    office = groq_office
    office.groq.fail("model_decommissioned")
    await office.post("Tom", "Today: ferry timetable\nBlockers: the crane permit has not come")
    for day in ("03-02", "03-03"):
        assert "ferry timetable" in (await office.ask("Mei", "@pm what is Tom working on?")).text
        await office.until(f"{day} 09:00")

    assert "crane permit" in office.sent("digest")[0].text
    assert "(retired)" in (await office.ask("Mei", "/pm status")).text
    assert sorted(entry["model"] for entry in take(logs, "model_retired")) == sorted(office.bot.model.names)


async def test_an_old_zone_name_resolves_and_broken_settings_give_way_to_defaults(office, logs):
    office.person("Asha", tz="Asia/Calcutta")
    kolkata = await office.open_channel("kolkata", ["Asha"])
    broken = {"timezone": "Atlantis/Harbour", "days": [], "holidays": "XX", "nudges": 7, "digest_at": "09:30"}
    await sql(office, "UPDATE channels SET settings = %s WHERE id = %s", json.dumps(broken), office.channel)
    await office.post("Asha", "Today: tide alerts", kolkata)
    await office.post("Tom", "Today: ferry timetable")
    await office.until("03-02 10:00")

    digests = [(sent.channel, sent.at) for sent in office.sent("digest")]
    assert digests == [(kolkata, at("03-02 03:30")), (office.channel, at("03-02 09:30"))]
    assert take(logs, "settings_broken")[0]["settings"] == ["days", "holidays", "nudges", "timezone"]


async def test_a_poisoned_message_holds_up_neither_events_nor_history(office, monkeypatch, logs):
    def read(text, today, around, sound=rule_reading.read):
        if "kraken" in text:
            raise RuntimeError
        return sound(text, today, around)

    monkeypatch.setattr(rule_reading, "read", read)
    await office.post("Tom", "Today: kraken survey")
    await office.post("Tom", "Today: ferry timetable")
    office.slack.faults.lost_events = 1
    await office.post("Mei", "Today: crew roster")
    await office.until("03-02 09:00")

    assert await open_work(office) == ["crew roster", "ferry timetable"]
    assert len(office.sent("digest")) == len(take(logs, "delivery_failed")) == 1


async def test_a_record_that_hindsight_refuses_holds_up_no_other(office, monkeypatch):
    async def retain(bank, records, sound=office.bot.memory.retain):
        if any("kraken" in record.text for record in records):
            raise MemoryRefused("Hindsight answered 500")
        await sound(bank, records)

    with monkeypatch.context() as patch:
        patch.setattr(office.bot.memory, "retain", retain)
        await office.post("Tom", "Today:\n- kraken survey\n- ferry timetable")
        await office.post("Mei", "Today: crew roster")
        assert len(await office.in_bank()) == 3
    await office.until("03-01 10:10")
    assert len(await office.in_bank()) == 5


async def test_a_message_that_the_model_fails_on_holds_up_no_other(groq_office):
    office = groq_office

    def answer(request):
        if "kraken" in str(prompt_of(request)["messages"]):
            raise RuntimeError("which the stand-in turns into a 500")
        return reads_as_doing(request)

    office.groq.answer, office.groq.quota = answer, False
    await office.post("Mei", PROSE.format("crew roster"))
    await office.post("Tom", PROSE.format("kraken survey"))
    await office.until("03-01 11:59")

    assert await open_work(office) == ["crew roster"]
    assert "waiting to be read" not in (await office.ask("Ines", "/pm status")).text


async def test_a_bank_that_has_lost_or_kept_the_wrong_things_comes_to_equal_the_ledger(office, logs):
    await office.post("Tom", "Today:\n- ferry timetable\n- harbour map")
    memory, bank = office.bot.memory, (await office.team()).channel.bank
    right = await memory.fingerprints(bank)

    await memory.erase(bank)
    await office.ask("Mei", "@pm who knows about timetables?")
    await office.until("03-01 10:05")
    assert await memory.fingerprints(bank) == right

    async with office.bot.ledger.begin() as tx:
        record, *_ = await tx.records.some(office.channel, right)
    await memory.retain(bank, [replace(record, text="an older wording"), replace(record, id="deleted")])
    await office.until("03-04 10:10")
    assert await memory.fingerprints(bank) == right
    assert [entry["records"] for entry in take(logs, "memory_differed")] == [3, 2]


async def test_a_job_whose_end_was_not_recorded_does_not_keep_its_lock(office, monkeypatch):
    queue = office.simulation.installation.jobs
    failures = [ConnectorException()]

    async def finish_job(job, sound=queue.app.job_manager.finish_job, **outcome):
        if job.lock == f"remember:{office.channel}" and failures:
            raise failures.pop()
        await sound(job=job, **outcome)

    async def both_remembered():
        await queue.recover()
        return len(await office.in_bank()) == 4

    async def lost():
        return not failures

    monkeypatch.setattr(queue.app.job_manager, "finish_job", finish_job)
    await office.slack.say(office.person("Tom"), office.channel, "Today: ferry timetable")
    await eventually(lost)
    await office.slack.say(office.person("Mei"), office.channel, "Today: crew roster")
    await eventually(both_remembered)
    assert await open_work(office) == ["crew roster", "ferry timetable"]


async def test_a_worker_whose_heartbeat_fails_is_replaced(office, monkeypatch):
    failed = set()

    async def update_heartbeat(worker_id):
        if worker_id > newest:
            failed.add(worker_id)
            raise ConnectorException

    async def replaced():
        return len(failed) > 1

    queue = office.simulation.installation.jobs
    ((newest,),) = await sql(office, "SELECT max(id) FROM procrastinate_workers")
    monkeypatch.setattr(worker, "HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr(queue.app.job_manager, "update_heartbeat", update_heartbeat)
    async with queue.working([jobs.Queue.EVENTS]):
        await eventually(replaced)


async def test_a_frozen_replica_loses_its_locks_and_takes_that_for_an_outage(servers, monkeypatch):
    monkeypatch.setattr(transactions, "IDLE_SECONDS", 0.5)
    engine, lock = schema.engine_for(servers.database_url), "SELECT pg_advisory_xact_lock(7)"
    async with engine.connect() as other, engine.connect() as frozen:
        await frozen.exec_driver_sql(lock)
        await asyncio.wait_for(other.exec_driver_sql(lock), 60)
        await other.commit()
        with pytest.raises(LEDGER_UNAVAILABLE):
            await frozen.exec_driver_sql("SELECT 1")
    await engine.dispose()


async def test_a_chore_outlives_its_job_and_one_that_kills_the_process_is_put_off(office, logs):
    await office.post("Tom", "Today: ferry timetable")
    await sql(office, "UPDATE agenda SET queued = true WHERE duty = 'digest'")
    await office.until("03-02 09:00")
    assert len(office.sent("digest")) == 1

    office.clock.move_to(at("03-03 09:00"))
    ((digest,),) = await sql(office, "SELECT id FROM agenda WHERE duty = %s", ChoreKind.DIGEST.value)
    await agenda.run(office.bot, CHORES, digest, deaths=jobs.MOST_DEATHS)
    assert [entry["duty"] for entry in take(logs, "chore_failed")] == [ChoreKind.DIGEST]


async def test_a_request_that_keeps_killing_the_process_is_recovered_once_and_apologised_for(office, logs):
    queue = office.simulation.installation.jobs
    command = {"command": "/decide", "text": "We sail at dawn", "trigger_id": "deadly", "response_url": ""}
    command |= {"user_id": office.person("Tom"), "channel_id": office.channel}
    await sql(
        office, "INSERT INTO inbox (key, at, payload) VALUES ('deadly', now(), %s)", json.dumps(command)
    )
    await sql(
        office,
        "INSERT INTO procrastinate_jobs (queue_name, task_name, status, args) "
        "VALUES ('requests', 'delivery', 'doing', %s)",
        json.dumps({"key": "deadly", "deaths": jobs.MOST_DEATHS - 1}),
    )
    await asyncio.gather(queue.recover(), queue.recover(), queue.recover())
    (told,) = await office.doing(sql(office, "UPDATE procrastinate_jobs SET scheduled_at = NULL"))

    assert "failed on my side" in told.text
    assert len(take(logs, "job_recovered")) == len(take(logs, "delivery_failed")) == 1


async def test_a_command_is_acknowledged_in_time_when_the_database_hangs_or_is_gone(office, monkeypatch):
    async def gone(*_):
        raise ConnectorException

    monkeypatch.setattr(listeners, "SAVE_SECONDS", 0.05)
    async with office.simulation.installation.engine.begin() as connection:
        await connection.exec_driver_sql("LOCK TABLE inbox")
        assert await office.slack.command(office.person("Tom"), office.channel, "/decide We sail at dawn")
        assert office.slack.sent[-1].text == listeners.SLOW

    async def decided():
        return office.sent("decision")

    await eventually(decided)
    monkeypatch.setattr(listeners, "SAVE_SECONDS", 2)
    monkeypatch.setattr(Inbox, "accept", gone)
    assert (await office.ask("Tom", "/pm status")).text == listeners.UNSAVED
