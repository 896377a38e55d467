"""The doctor's check that Hindsight finds records by their meaning."""

import secrets
from contextlib import suppress

from app.doctor.report import Report
from bot.adapters.memory import Memory, MemoryAway
from bot.domain.clock import wall_clock
from bot.domain.errors import UserError
from bot.domain.records import Record, RecordKind


async def examine(report: Report, memory: Memory) -> None:
    bank, now = f"standup-pm-doctor-{secrets.token_hex(4)}", wall_clock()
    texts = {"near": "Repaired the slow database queries", "far": "Drew the icons for the spring poster"}
    records = [Record(name, RecordKind.TASK, "nobody", text, now, now) for name, text in texts.items()]
    try:
        await memory.retain(bank, records)
        hits = await memory.recall(bank, "SQL performance", now)
    finally:
        with suppress(MemoryAway):
            await memory.erase(bank)
    if [hit.id for hit in hits[:1]] != ["near"]:
        raise UserError("Hindsight stored a record but does not find it. Check its embedding model.")
    report.add("Memory", "Retained a record in a scratch bank, and recalled it by its meaning.")
