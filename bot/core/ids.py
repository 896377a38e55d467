"""Ids that come out the same when a job is run again."""

from datetime import UTC, datetime
from hashlib import sha256


def stable_id(*parts: object) -> str:
    """A short hash that is always the same for the same parts."""
    return sha256("/".join(map(str, parts)).encode()).hexdigest()[:16]


def moment_of(ts: str) -> datetime:
    """When the Slack message with this id was posted."""
    return datetime.fromtimestamp(float(ts), UTC)


def ts_of(moment: datetime) -> str:
    """The id that a Slack message posted at this moment would have."""
    return f"{moment.timestamp():017.6f}"
