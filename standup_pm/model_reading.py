"""Having the model read a file's messages, with no ledger to queue them in."""

import logging
from asyncio import sleep
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.model.client import Model, ModelUnavailable
from bot.adapters.model.prompt import Rejected
from bot.core.clock import wall_clock
from bot.core.people import Person
from bot.core.updates import Reading
from bot.runtime.batches import first_batch
from bot.runtime.reading_batch import Batch, Said
from bot.runtime.reading_prompt import ReadPrompt
from standup_pm import logs
from standup_pm.settings import load_settings
from standup_pm.wiring import model_for

PATIENCE = timedelta(seconds=90)
"""The longest total wait for one batch, which is enough for a minute's quota or a passing fault."""


@dataclass(frozen=True)
class Outcome:
    """The readings that the model gave, by the ts of their messages."""

    readings: dict[str, Reading]
    cause: str
    """Why any message is missing from `readings`."""


async def read_with_model(
    channels: Sequence[Sequence[StoredMessage]], people: Mapping[str, Person], advance: Callable[[int], None]
) -> Outcome:
    """Has the model read each channel's messages in batches. Nothing is followed over time, so it sees no open work."""
    logs.configure(logging.ERROR)
    settings = load_settings()
    settings.require_model()
    model = model_for(settings, wall_clock)
    assert model
    readings: dict[str, Reading] = {}
    try:
        for waiting in channels:
            while batch := first_batch(waiting):
                waiting = waiting[len(batch) :]
                said = [Said(each, each.update.source) for each in batch if each.update]
                with suppress(Rejected):
                    read = await _read_with_retries(model, ReadPrompt(Batch(said, people)))
                    readings |= {ts: each.update.reading for ts, each in read.items() if each.update}
                advance(len(batch))
    except ModelUnavailable:
        return Outcome(readings, f"the model is away ({model.last_fault or 'its quota is spent'})")
    finally:
        await model.close()
    return Outcome(readings, "the model's replies could not be used")


async def _read_with_retries(model: Model, prompt: ReadPrompt) -> dict[str, StoredMessage]:
    """Asks the model, and waits out a spent quota or a fault for up to `PATIENCE` in all."""
    patience = PATIENCE
    while True:
        try:
            return await model.read(prompt)
        except ModelUnavailable as error:
            pause = error.retry_at - wall_clock()
            patience -= pause
            if patience < timedelta(0):
                raise
            await sleep(pause.total_seconds())
