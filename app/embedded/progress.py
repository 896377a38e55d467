"""Says what a slow start is waiting for."""

import sys


def announce(step: str) -> None:
    print(step, file=sys.stderr, flush=True)
