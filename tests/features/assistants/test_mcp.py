"""The MCP server, as the protocol's own client sees it."""

import re
from contextlib import asynccontextmanager

import httpx
import pytest
from mcp import Client
from mcp.client.streamable_http import create_mcp_http_client, streamable_http_client

from standup_pm.mcp_serving import serving_mcp

ARGUMENTS = {
    "ask": {"question": "what is Tom working on?"},
    "search": {"topic": "takeover retries"},
    "decisions": {"topic": "retries"},
    "my_work": {},
    "my_waits": {},
    "risks": {},
    "milestones": {},
    "suggest_owner": {"task": "takeover webhook retries"},
    "briefing": {"kind": "new"},
}


@pytest.fixture
async def office(linked_office):
    async with serving_mcp(linked_office.simulation.installation.settings, linked_office.bot):
        yield linked_office


async def token_of(office, name, label="Make a token"):
    await office.home(name)
    await office.click(name, label)
    return re.search(r"spm_[\w-]+", str(office.slack.modal(office.person(name)).blocks))[0]


@asynccontextmanager
async def client(office, token):
    async with (
        create_mcp_http_client({"Authorization": f"Bearer {token}"}) as http,
        Client(streamable_http_client(office.bot.mcp_url, http_client=http)) as connected,
    ):
        yield connected


async def status(office, token, **headers):
    headers |= {"Authorization": f"Bearer {token}", "Accept": "application/json, text/event-stream"}
    async with httpx.AsyncClient() as http:
        ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
        return (await http.post(office.bot.mcp_url, json=ping, headers=headers)).status_code


async def test_every_tool_answers_with_links_changes_nothing_and_shows_no_other_channel(office):
    deals = await office.open_channel("deals", members=("Ines", "Tom"), private=True)
    await office.post(
        "Tom", "Today: due diligence for the Zenith takeover\nBlockers: Zenith's room is locked", deals
    )
    await office.say("Tom", "/decide Zenith takeover retries stay secret", deals)
    await office.post("Mei", "Today: webhook retries\nBlockers: waiting on @Tom for the signing key")
    await office.post("Tom", "We decided that webhook retries stop after five attempts")
    token, sent = await token_of(office, "Mei"), len(office.slack.sent)

    async with client(office, token) as mcp:
        tools = (await mcp.list_tools()).tools
        results = {name: await mcp.call_tool(name, arguments) for name, arguments in ARGUMENTS.items()}
        refusals = [await mcp.call_tool("risks", {"channel": each}) for each in ("deals", deals, "nowhere")]

    assert {each.name for each in tools if each.annotations.read_only_hint} == ARGUMENTS.keys()
    assert not [name for name, each in results.items() if each.is_error or "Zenith" in str(each)]
    shown = {name: each.structured_content["results"][0] for name, each in results.items()}
    assert "signing key" in shown["my_waits"]["text"]
    assert "five attempts" in shown["decisions"]["text"]
    assert shown["decisions"]["links"]
    assert {(each.is_error, each.content[0].text) for each in refusals} == {
        (True, refusals[0].content[0].text)
    }
    assert len(office.slack.sent) == sent
    assert token not in await office.in_database()


async def test_a_token_stops_when_it_is_replaced_or_revoked_or_its_holder_leaves(office):
    first = await token_of(office, "Mei")
    second, toms = await token_of(office, "Mei", "Replace my token"), await token_of(office, "Tom")
    assert [await status(office, each) for each in (first, second, toms, "spm_x")] == [401, 200, 200, 401]
    assert await status(office, toms, Origin="https://site.example") == 403

    await office.click("Mei", "Revoke it")
    office.slack.faults.lost_events = 1
    await office.slack.deactivate(office.person("Tom"))

    assert [await status(office, each) for each in (second, toms)] == [401, 401]
