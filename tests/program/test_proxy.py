"""Names under .invalid never resolve, and nothing here connects to them."""

import asyncio
import json
import os
import sys
from pathlib import Path

import pytest

from bot.adapters.slack.client import web_client
from standup_pm.proxy import exempt_this_machine

PROXY = "http://proxy.invalid"


@pytest.fixture
def no_proxy_set(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize("variable", ["http_proxy", "HTTPS_PROXY"])
@pytest.mark.parametrize(
    ("host", "proxy"),
    [("slack.invalid", PROXY), ("inside.invalid", None), ("127.0.0.1:9", None), ("localhost:9", None)],
)
@pytest.mark.usefixtures("no_proxy_set")
def test_a_proxy_is_used_except_for_this_machine_and_what_no_proxy_lists(monkeypatch, variable, host, proxy):
    monkeypatch.setenv(variable, PROXY)
    monkeypatch.setenv("no_proxy", "inside.invalid")

    exempt_this_machine()

    assert web_client("xoxb-invented", f"https://{host}/api", session=None).proxy == proxy


@pytest.mark.slow
@pytest.mark.usefixtures("servers", "no_proxy_set")  # The servers have fetched the embedding model.
async def test_neither_the_bot_nor_its_servers_call_out_during_a_replay(monkeypatch, tmp_path):
    calls = []

    async def refuse(reader, writer):
        calls.append(await reader.readline())
        writer.close()

    update = {"author": "Kit", "text": "Today: shelf labels\nBlockers: the printer is broken"}
    log = tmp_path / "standups.jsonl"
    log.write_text("\n".join(json.dumps(update | {"date": f"2027-03-{day:02}"}) for day in range(1, 13)))
    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as proxy:
        for name in ("HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        program = Path(sys.executable).with_name("standup-pm")
        replay = await asyncio.create_subprocess_exec(program, "replay", log, stdout=asyncio.subprocess.PIPE)
        said, _ = await replay.communicate()

    assert b"Kit is held up" in said
    assert calls == []
