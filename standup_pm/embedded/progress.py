"""Says what a slow start is waiting for."""

import logging
import sys

import structlog

log = structlog.get_logger()


def announce(step: str) -> None:
    """Tells the operator about a slow step, on the terminal or in the log."""
    # Once logs are set up, and away from a terminal, standard error must stay JSON Lines.
    if logging.getLogger("standup_pm").level and not sys.stderr.isatty():
        log.info("preparing", step=step)
    else:
        print(step, file=sys.stderr, flush=True)
