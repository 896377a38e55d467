"""Having the model read a file's messages, with no ledger to queue them in."""

import logging
from asyncio import sleep
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from bot.adapters.model.client import Model, ModelUnavailable
from bot.adapters.model.prompt import Rejected
from bot.core.clock import wall_clock
from bot.core.updates import Reading, Update
from bot.runtime.reading_prompt import ReadPrompt
from standup_pm import logs
from standup_pm.settings import load_settings
from standup_pm.wiring import model_for

PATIENCE = timedelta(seconds=90)
"""The longest total wait for one message, which is enough for a minute's quota or a passing fault."""


@dataclass(frozen=True)
class Outcome:
    """The readings that the model gave, by the keys of their messages."""

    readings: dict[int, Reading]
    cause: str
    """Why any message is missing from `readings`."""


async def read_with_model(messages: Iterable[tuple[int, str, Update]]) -> Outcome:
    """Has the model read messages, each given as a key, its text and what the rules made of it."""
    logs.configure(logging.ERROR)
    settings = load_settings()
    settings.require_model()
    model = model_for(settings, wall_clock)
    assert model
    readings = {}
    try:
        for key, text, update in messages:
            with suppress(Rejected):
                readings[key] = await _read_with_retries(model, ReadPrompt(text, update, ()))
    except ModelUnavailable:
        return Outcome(readings, f"the model is away ({model.last_fault or 'its quota is spent'})")
    finally:
        await model.close()
    return Outcome(readings, "the model's replies could not be used")


async def _read_with_retries(model: Model, prompt: ReadPrompt) -> Reading:
    """Asks the model, and waits out a spent quota or a fault for up to `PATIENCE` in all."""
    patience = PATIENCE
    while True:
        try:
            return (await model.read(prompt)).reading
        except ModelUnavailable as error:
            pause = error.retry_at - wall_clock()
            patience -= pause
            if patience < timedelta(0):
                raise
            await sleep(pause.total_seconds())
