"""The real command, in a process of its own."""

import signal

import aiohttp
import psutil
import psycopg
import pytest
from huggingface_hub import snapshot_download
from real_process import TASK, eventually

from standup_pm.embedded import scratch_database
from standup_pm.embedded.hindsight_main import MODEL_FILES
from standup_pm.embedded.processes import is_alive
from standup_pm.settings import Settings


@pytest.mark.slow
async def test_sigterm_lets_a_running_job_finish_and_failures_log_no_words_or_keys(site, external):
    slack = site.slack
    async with site.running(STANDUP_PM_READING_MODEL="invented/gone") as process:
        await eventually(await site.open_for_business())
        # PostgreSQL's errors quote the row: once in a listener, and once in a job.
        for table in ("inbox", "decisions"):
            with psycopg.connect(external, autocommit=True) as database:
                database.execute(f"ALTER TABLE {table} ADD CONSTRAINT full_up CHECK (false) NOT VALID")
                slack.faults.ack_seconds = 1 if table == "inbox" else 30
                await slack.command(site.tom, site.channel, "/decide zebra stripes stay")
                await eventually(lambda table=table: table == "inbox" or site.said("failed on my side"))
                database.execute(f"ALTER TABLE {table} DROP CONSTRAINT full_up")
        async with aiohttp.request(
            "GET", f"http://127.0.0.1:{site.logged('serving')[0]['port']}/metrics"
        ) as reply:
            assert (
                'standup_pm_problems_total{event="delivery_failed",level="error"} 1.0' in await reply.text()
            )

        site.groq.delay, site.groq.answer = 1.5, lambda _: "zebra"
        await slack.command(site.tom, site.channel, TASK)
        await eventually(lambda: "refused at the till" in str(site.groq.requests))
        process.send_signal(signal.SIGTERM)
        await process.wait()

    assert site.said("Confidence")
    assert site.logged("model_missing")[0]["model"] == "invented/gone"
    assert site.logged("model_failed")
    assert site.log[-1]["event"] == "stopped"
    secrets = [value for name, value in site.env.items() if name.endswith(("_TOKEN", "_API_KEY")) and value]
    assert not [word for word in ("zebra", "voucher", "Tom", external, *secrets) if word in str(site.log)]


@pytest.mark.slow
async def test_a_listener_only_takes_things_in_and_a_worker_needs_no_socket(site, external):
    async with site.running("--role", "listener"):
        noted = await site.open_for_business()
    assert not site.slack.sent

    async with site.running(
        "--role", "worker", until="working", SLACK_APP_TOKEN="", STANDUP_PM_HTTP_PORT="off"
    ):
        await eventually(noted)
    assert len(site.logged("serving")) == 1


@pytest.mark.slow
async def test_stored_messages_are_read_again_while_the_bot_runs(site, external):
    async with site.running():
        await eventually(await site.open_for_business())
        code, printed = await site.command("reread", SLACK_BOT_TOKEN="")
        assert (code, "Read 1 stored message again by rule." in printed) == (0, True), printed
        assert "The running bot has the model read 1 of them" in printed

        code, printed = await site.command("reread", "--channel", "#nowhere")
        assert (code, "Name one that it is in: #" in printed) == (1, True), printed


@pytest.mark.slow
async def test_an_external_database_is_backed_up_and_restored_without_slack(site, servers, external):
    async with site.running():
        await eventually(await site.open_for_business())
        assert (await site.command("backup", "saved.zip", SLACK_BOT_TOKEN=""))[0] == 0
        assert "Stop it" in (await site.command("restore", "saved.zip", "--replace"))[1]
    assert "exists already" in (await site.command("backup", "saved.zip"))[1]

    async with scratch_database(servers) as url:
        site.use(servers, url)
        code, printed = await site.command(
            "restore", "saved.zip", SLACK_BOT_TOKEN="", HINDSIGHT_API_KEY="guess"
        )
        assert code == 1
        assert "The ledger is restored, but memory is not" in printed
        assert "with 3 records" in (await site.command("rebuild-memory", SLACK_BOT_TOKEN=""))[1]
        assert (await site.command("doctor"))[0] == 0


@pytest.mark.slow
async def test_a_round_trip_into_a_new_data_folder_and_then_to_another_embedding_model(site):
    assert "There is no data in" in (await site.command("backup"))[1]
    async with site.running(until="memory_ready") as process:
        await eventually(await site.open_for_business())
        code, printed = await site.command("doctor")
        assert code == 0, printed
        assert "Saved 1 channel and 3 records" in (await site.command("backup"))[1]
        children = psutil.Process(process.pid).children(recursive=True)
    assert children
    assert not any(map(is_alive, children))

    site.env["STANDUP_PM_DATA_DIR"] = str(site.folder / "new")
    code, printed = await site.command("restore", *site.folder.glob("standup-pm-*.zip"))
    assert code == 0, printed

    # The same files under another name, which is all that tells two models apart.
    site.env["STANDUP_PM_EMBEDDING_MODEL"] = snapshot_download(
        Settings().standup_pm_embedding_model, allow_patterns=MODEL_FILES
    )
    assert "rebuild-memory" in (await site.command("run"))[1]
    assert "with 3 records" in (await site.command("rebuild-memory"))[1]
    # The model's stand-in would say that nobody fits.
    del site.env["GROQ_API_KEY"], site.env["GROQ_BASE_URL"]
    async with site.running(until="memory_ready"):
        assert "Equal to the ledger in 1 channel." in (await site.command("doctor"))[1]
        await site.slack.command(site.tom, site.channel, TASK)
        (answer,) = await eventually(lambda: site.said("Confidence"))
    assert "gift voucher payments" in answer.text
