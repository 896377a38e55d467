"""Logs, which hold ids and never people's words or a secret."""

import logging
import re
import sys
import traceback
from pathlib import Path

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from bot.adapters import metrics
from bot.adapters.disk import says_no_space
from bot.adapters.memory.client import MemoryUnavailable
from bot.adapters.slack.client import SlackRefused, SlackUnavailable

_SAFE_TO_QUOTE = (MemoryUnavailable, SlackUnavailable, SlackRefused)


def configure(level: int | str = logging.INFO) -> None:
    """Sends logs to standard error: as readable text on a terminal, and as JSON Lines anywhere else."""
    renderer: Processor = (
        structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else structlog.processors.JSONRenderer()
    )
    shared: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        _error_without_its_message,
    ]
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[structlog.stdlib.add_logger_name, _without_details, *shared],
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, renderer],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("standup_pm").setLevel(level)
    structlog.configure(
        processors=[_counted, *shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=lambda *_: logging.getLogger("standup_pm"),
        wrapper_class=structlog.stdlib.BoundLogger,
    )


def _counted(_: WrappedLogger, method: str, event: EventDict) -> EventDict:
    """Counts each warning and error in the metrics."""
    if method not in ("debug", "info"):
        metrics.PROBLEMS.labels("warning" if method == "warning" else "error", event["event"]).inc()
    return event


def _without_details(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    """Cuts a library's message at the first colon or bracket, after which payloads and URLs come."""
    event["event"] = re.split(r"[:({\n]", str(event["event"]), maxsplit=1)[0].strip()[:120]
    return event


def _error_without_its_message(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    """Logs an exception's type and place only, since its message can quote a row or a payload."""
    info = event.pop("exc_info", None)
    error = sys.exception() if info is True else info[1] if isinstance(info, tuple) else info
    if isinstance(error, BaseException):
        frames = traceback.extract_tb(error.__traceback__)
        event["error"] = type(error).__name__ + (f": {error}" if isinstance(error, _SAFE_TO_QUOTE) else "")
        if says_no_space(error):
            event["error"] += ": the disk is full"
        event["at"] = [f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in frames]
    return event
