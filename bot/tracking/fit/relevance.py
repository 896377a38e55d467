"""Whether anything in memory really bears on a task or a question."""

import math
from collections.abc import Sequence

from bot.core.records import Hit, Record
from bot.tracking.fit.likeness import matches

_SMALL_BANK = 30
_FLOOR = 0.29
# The more a bank holds, the nearer its nearest record comes to anything, by chance alone.
_RISE_PER_TENFOLD = 0.06
# Beside a near copy of the task, a match that barely clears the floor is noise.
_SHARE_OF_BEST = 0.35


def relevant(
    task: str, records: Sequence[Record], hits: Sequence[Hit], bank_size: int
) -> list[tuple[Record, float]]:
    """The records that bear on `task`, each with its strength from 0 to 1, strongest first."""
    found = sorted(
        matches(task, records, hits),
        key=lambda match: (match.strength, match.record.seen, match.record.id),
        reverse=True,
    )
    if not found:
        return []
    by_chance = _FLOOR + _RISE_PER_TENFOLD * math.log10(max(1.0, bank_size / _SMALL_BANK))
    floor = max(by_chance, _SHARE_OF_BEST * found[0].strength)
    return [(match.record, match.strength) for match in found if match.strength >= floor]
