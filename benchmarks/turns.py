"""Timing two things against each other."""

from collections.abc import Awaitable, Callable
from statistics import median

WARM_UP = 3
SAMPLES = 30

Timed = Callable[[str], Awaitable[float]]


async def in_turn(first: Timed, second: Timed, next_text: Callable[[], str]) -> tuple[float, float]:
    """The median time of each side. Both get the same texts, and take turns at going first."""
    seconds: dict[Timed, list[float]] = {first: [], second: []}
    for number in range(WARM_UP + SAMPLES):
        text = next_text()
        for side in (first, second) if number % 2 else (second, first):
            seconds[side].append(await side(text))
    return median(seconds[first][WARM_UP:]), median(seconds[second][WARM_UP:])


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"
