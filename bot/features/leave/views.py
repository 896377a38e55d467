"""What `/pm status` says of the calendars of leave."""

from collections.abc import Iterator, Sequence

from bot.adapters.slack.formatter import local_time
from bot.core.absences import FeedState


def status_lines(states: Sequence[FeedState]) -> Iterator[str]:
    for state in states:
        read = f"read {local_time(state.read_at)}" if state.read_at else "not read yet"
        unmatched = f"; entries that match no one person: {state.unmatched}" * bool(state.unmatched)
        fault = (
            f". :warning: I can't read it now, and go by the last copy: {state.fault}." if state.fault else ""
        )
        yield f"*Leave calendar:* {read}{unmatched}{fault}"
