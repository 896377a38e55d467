"""Whether the database's disk is full.

The embedded database's disk can be measured. An external one's is known only by the writes that it refuses.
"""

import errno
import os
import time
from dataclasses import dataclass
from pathlib import Path

import psycopg
import structlog

log = structlog.get_logger()

MEGABYTE = 1_000_000
# PostgreSQL stops when it cannot make its next log segment, which takes 17 MB.
FULL_BYTES = 20 * MEGABYTE
NEARLY_FULL_BYTES = 500 * MEGABYTE
REFUSAL_COUNTS_SECONDS = 600
SECONDS_BETWEEN_WARNINGS = {"disk_full": 60, "disk_nearly_full": 3600}
_NO_SPACE = (errno.ENOSPC, errno.EDQUOT)


@dataclass(frozen=True)
class Space:
    """The room that is left on a disk."""

    free_bytes: int

    @property
    def full(self) -> bool:
        return self.free_bytes < FULL_BYTES

    @property
    def low(self) -> bool:
        return self.free_bytes < NEARLY_FULL_BYTES

    def __str__(self) -> str:
        return f"{self.free_bytes // MEGABYTE:,} MB free"


def space_at(folder: Path) -> Space | None:
    """The room that an ordinary user has in the folder, or where it would be made, or None if that is unknown."""
    try:
        disk = os.statvfs(next(path for path in (folder, *folder.parents) if path.exists()))
    except OSError:
        return None
    out_of_inodes = disk.f_files and not disk.f_favail
    return Space(0 if out_of_inodes else disk.f_bavail * disk.f_frsize) if disk.f_blocks else None


def says_no_space(error: BaseException | None) -> bool:
    """Whether the error, or one that caused it, is a write that was refused for lack of space."""
    if error is None:
        return False
    if isinstance(error, psycopg.OperationalError):
        # An error while connecting has no code, but only the system's words.
        return isinstance(error, psycopg.errors.DiskFull) or os.strerror(errno.ENOSPC) in str(error)
    return (isinstance(error, OSError) and error.errno in _NO_SPACE) or says_no_space(error.__cause__)


class Disk:
    """What this process knows about the disk under its database."""

    def __init__(self) -> None:
        self.reset()

    def reset(self, folder: Path | None = None, holds_ledger: bool = True) -> None:
        """Forgets what it knew. `folder` is the data folder, if the bot uses one, even for memory alone."""
        self._folder, self._holds_ledger = folder, holds_ledger
        self._refused_at: float | None = None
        self._warned_at: dict[str, float] = {}

    @property
    def space(self) -> Space | None:
        return space_at(self._folder) if self._folder else None

    @property
    def full(self) -> bool:
        """Whether the ledger's disk is measured to be full."""
        return self._holds_ledger and bool((space := self.space) and space.full)

    @property
    def refused_lately(self) -> bool:
        return self._refused_at is not None and time.monotonic() - self._refused_at < REFUSAL_COUNTS_SECONDS

    def explains(self, error: BaseException) -> bool:
        """Whether a full disk is the reason for this failure of the database."""
        self.note(error)
        return says_no_space(error) or self.full

    def note(self, error: BaseException) -> None:
        """Logs and remembers the error, if it is a write that was refused for lack of space."""
        if says_no_space(error):
            self._refused_at = time.monotonic()
            if self._is_time_for("disk_full"):
                log.error("disk_full", fix="free some space on the database's disk")

    def measure(self) -> None:
        """Logs it if the data folder's disk is full, or nearly."""
        space = self.space
        if (
            space
            and space.low
            and self._is_time_for(event := "disk_full" if space.full else "disk_nearly_full")
        ):
            say = log.error if space.full else log.warning
            say(event, space=str(space), fix=f"free some space on the disk that holds {self._folder}")

    def _is_time_for(self, event: str) -> bool:
        now, last = time.monotonic(), self._warned_at.get(event)
        if due := last is None or now - last >= SECONDS_BETWEEN_WARNINGS[event]:
            self._warned_at[event] = now
        return due


# Like the metrics, it is the whole process's: the queue, the ledger and the log all report to it.
DISK = Disk()
