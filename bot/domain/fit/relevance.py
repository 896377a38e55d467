"""The gate: whether anything in memory really bears on a task or a question."""

import math
from collections.abc import Sequence

from bot.domain.fit.likeness import matches
from bot.domain.records import Hit, Record


def relevant(
    task: str, records: Sequence[Record], hits: Sequence[Hit], bank_size: int
) -> list[tuple[Record, float]]:
    """The records that bear on `task`, each with its strength from 0 to 1, strongest first."""
    floor = 0.29 + 0.08 * math.log10(max(1.0, bank_size / 20))
    passed = [
        (match.record, match.strength) for match in matches(task, records, hits) if match.strength >= floor
    ]
    return sorted(passed, key=lambda pair: (-pair[1], -pair[0].seen.timestamp(), pair[0].id))
