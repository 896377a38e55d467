"""Health, readiness, metrics and HTTP mode."""

import json
import socket
import time
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families
from pydantic import SecretStr
from slack_sdk.signature import SignatureVerifier
from sqlalchemy import text

from bot.core.errors import UserError
from standup_pm.embedded.processes import free_port
from standup_pm.listening import listening
from standup_pm.settings import Settings
from standup_pm.web import serving

SECRET = "an-invented-signing-secret"


@asynccontextmanager
async def served(settings):
    port = free_port()
    async with (
        serving(settings.model_copy(update={"standup_pm_http_port": port})) as routes,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as client,
    ):
        yield routes, client


@asynccontextmanager
async def in_http_mode(office):
    changes = {"slack_signing_secret": SecretStr(SECRET), "slack_app_token": None}
    settings = office.simulation.installation.settings.model_copy(update=changes)
    async with served(settings) as (routes, client), listening(settings, office.bot) as listener:
        await office.simulation.settle()
        with routes.open_for(office.bot, listener):
            yield client


async def deliver(client, body, secret=SECRET, age=0):
    """Signed as Slack signs. A dict is an event, and a string is a form."""
    kind = "application/json" if isinstance(body, dict) else "application/x-www-form-urlencoded"
    raw, stamp = json.dumps(body) if isinstance(body, dict) else body, str(int(time.time()) - age)
    signature = SignatureVerifier(secret).generate_signature(timestamp=stamp, body=raw)
    headers = {"Content-Type": kind, "X-Slack-Request-Timestamp": stamp, "X-Slack-Signature": signature}
    async with client.post("/slack/events", data=raw, headers=headers) as reply:
        return reply.status, await reply.text()


async def event_of(office, name, words):
    """A message that is in Slack, and of which no socket has heard."""
    office.slack.faults.lost_events = 1
    ts = await office.post(name, words)
    message = office.slack.message(office.channel, ts).as_json() | {"channel": office.channel}
    return {
        "type": "event_callback",
        "team_id": office.slack.team_id,
        "event_id": f"Ev{ts}",
        "event": message,
    }


async def work(office):
    await office.simulation.settle()
    return [each.text for each in (await office.team()).work]


async def scrape(client):
    async with client.get("/metrics") as reply:
        families = text_string_to_metric_families(await reply.text())
    samples = (each for family in families for each in family.samples if each.name.startswith("standup_pm_"))
    return {(each.name.removeprefix("standup_pm_"), *each.labels.values()): each.value for each in samples}


async def test_signed_events_commands_and_clicks_are_taken_once(office):
    async with in_http_mode(office) as client:
        status, body = await deliver(client, {"type": "url_verification", "challenge": "echo"})
        assert (status, json.loads(body)) == (200, {"challenge": "echo"})

        event = await event_of(office, "Tom", "Today: 货架 labels")
        assert [await deliver(client, event) for _ in range(2)] == [(200, "")] * 2
        assert await work(office) == ["货架 labels"]

        async def as_a_form(kind, payload, _):
            form = payload if kind == "slash_commands" else {"payload": json.dumps(payload)}
            assert await deliver(client, urlencode(form)) == (200, "")

        office.slack._ask = as_a_form
        await office.say("Ines", "/assign print the labels")
        await office.click("Ines", "Accept")
        assert "print the labels" in await work(office)


async def test_forged_stale_and_malformed_requests_are_refused(office):
    async with in_http_mode(office) as client:
        event = await event_of(office, "Tom", "Today: shelf labels")

        assert (await deliver(client, event, secret="another"))[0] == 401
        assert (await deliver(client, event, age=6 * 60))[0] == 401
        assert (await deliver(client, {"type": "url_verification", "challenge": "x"}, "another"))[0] == 401
        for body in (json.dumps(event), "{", "[]", b"\xff", "payload=1", ""):
            async with client.post("/slack/events", data=body) as reply:
                assert reply.status in (400, 401)
        assert await work(office) == []


async def test_an_event_that_was_not_committed_is_not_acknowledged(office):
    async def alter(change):
        async with office.simulation.installation.engine.begin() as connection:
            await connection.execute(text(f"ALTER TABLE inbox {change}"))

    async with in_http_mode(office) as client:
        event = await event_of(office, "Tom", "Today: shelf labels")
        await alter("ADD CONSTRAINT full_up CHECK (false) NOT VALID")
        assert (await deliver(client, event))[0] == 500

        await alter("DROP CONSTRAINT full_up")
        assert (await deliver(client, event))[0] == 200
        assert await work(office) == ["shelf labels"]


async def test_metrics_count_latency_tokens_and_fallbacks_under_no_ones_name(groq_office):
    office = groq_office
    await office.post("Tom", "Yesterday: fixed gift voucher payments\nToday: rota planner")
    async with in_http_mode(office) as client:
        before = await scrape(client)
        office.groq.fail(500, "openai/gpt-oss-120b")
        office.groq.answer = lambda _: "not what was asked for"
        await office.say("Ines", "/assign vouchers are refused at the till")
        after = await scrape(client)

    grown = {key for key, value in after.items() if value > before.get(key, 0)}
    assert grown >= {
        ("ack_seconds_count",),
        ("delivery_seconds_count", "request"),
        ("model_calls_total", "openai/gpt-oss-120b", "failed"),
        ("model_tokens_total", "openai/gpt-oss-20b"),
        ("model_fallbacks_total", "plain_words"),
    }
    assert (after["jobs", "requests"], after[("memory_backlog",)], after["up", "memory"]) == (0, 0, 1)
    assert not [word for word in (office.channel, *office.people.values(), "voucher") if word in str(after)]


async def test_readiness_needs_the_database_and_slack_but_not_memory(office, logs, monkeypatch):
    async def readiness():
        async with client.get("/readyz") as reply:
            return reply.status, {name for name, up in (await reply.json()).items() if not up}

    async def is_down():
        return False

    settings = office.simulation.installation.settings
    async with served(settings) as (routes, client), listening(settings, office.bot) as listener:
        assert (await client.get("/healthz")).status == 200
        assert await readiness() == (503, {"ready"})
        with routes.open_for(office.bot, listener):
            assert await readiness() == (200, set())
            assert (await deliver(client, {"type": "url_verification", "challenge": "x"}))[0] == 404
            monkeypatch.setattr(office.bot.memory, "is_up", is_down)
            assert await readiness() == (200, {"memory"})
            await office.simulation.settle()
            await listener.socket.close()
            assert await readiness() == (503, {"ready", "memory", "slack"})

    assert [each["connections"] for each in logs if each["event"] == "more_connections_than_expected"] == [2]


async def test_a_port_that_is_taken_names_its_setting():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = Settings(standup_pm_http_port=taken.getsockname()[1])
        with pytest.raises(UserError, match=r"already in use.*STANDUP_PM_HTTP_PORT"):
            async with serving(settings):
                pass
