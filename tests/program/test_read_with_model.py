"""`standup-pm read --model`, against the stand-in for Groq. The examples are invented."""

import asyncio
import json
from datetime import timedelta

import pytest
from scripted import event, reading

from bot.core.clock import wall_clock
from bot.core.errors import UserError
from standup_pm import logs, model_reading
from standup_pm.commands.read import read
from standup_pm.sandbox.groq import GroqSandbox

PLAIN = "Today: seat map"
PROSE = "my till firmware saga has no end in sight"


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "configure", lambda level: None)
    path = tmp_path / "log.jsonl"
    lines = ({"date": "2028-06-06", "author": "Noor", "text": text} for text in (PLAIN, PROSE))
    path.write_text("\n".join(map(json.dumps, lines)))
    return path


@pytest.fixture
async def groq(monkeypatch):
    async with GroqSandbox(wall_clock) as sandbox:
        monkeypatch.setenv("GROQ_BASE_URL", sandbox.url)
        monkeypatch.setenv("GROQ_API_KEY", sandbox.api_key)
        sandbox.answer = reading(event("started", "till firmware saga"))
        yield sandbox


@pytest.fixture
def run(log, capsys):
    async def items_and_warning(model=True):
        await asyncio.to_thread(read, log, as_json=True, model=model)
        out, err = capsys.readouterr()
        lines = [json.loads(line) for line in out.splitlines() if line.startswith("{")]
        return [[item["text"] for item in line["items"]] for line in lines], err

    return items_and_warning


async def test_the_model_reads_in_batches_and_only_when_asked(groq, run):
    assert await run(model=False) == ([["seat map"], []], "")
    assert await run() == ([["seat map"], ["till firmware saga"]], "")
    assert len(groq.requests) == 1


async def test_a_spent_quota_is_waited_out(groq, run):
    groq.fail(429, times=1, retry_after=1)
    assert await run() == ([["seat map"], ["till firmware saga"]], "")


async def test_the_rules_reading_stands_if_the_model_stays_away(groq, run, monkeypatch):
    monkeypatch.setattr(model_reading, "PATIENCE", timedelta(0))
    groq.fail(503)
    items, warning = await run()
    assert items == [["seat map"], []]
    assert "stands for 2 of the 2 messages meant for the model: the model is away" in warning


async def test_an_item_that_does_not_quote_the_message_is_left_out(groq, run):
    groq.answer = reading(event("started", "rewiring the foyer", within="saga"))
    assert await run() == ([["seat map"], []], "")


def test_the_model_needs_a_key(log):
    with pytest.raises(UserError, match="GROQ_API_KEY"):
        read(log, model=True)
