"""Says what a slow start is waiting for."""

import sys

import structlog

log = structlog.get_logger()


def announce(step: str) -> None:
    # Away from a terminal, standard error is the log, and must stay JSON Lines.
    if structlog.is_configured() and not sys.stderr.isatty():
        log.info("preparing", step=step)
    else:
        print(step, file=sys.stderr, flush=True)
