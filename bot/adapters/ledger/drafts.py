"""The file that a backup is written to, which gets the backup's name only when it is whole.

Its writer holds a lock on it. The kernel lets go of that however the writer ends, so a draft that can be locked
has been abandoned.
"""

import errno
import fcntl
import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import psutil

PREFIX, SUFFIX = "standup-pm-", ".unfinished-backup"
_RANDOM = "[a-z0-9_]" * 8
# The first release's draft is not yet open, or no longer, for an instant at each end of its life.
SETTLED_SECONDS = 2


@contextmanager
def draft_in(folder: Path) -> Iterator[IO[bytes]]:
    """A new draft that only its owner can read. The folder's abandoned drafts are removed first."""
    _remove_abandoned(folder)
    _remove_hidden(folder)
    while True:
        with tempfile.NamedTemporaryFile(prefix=PREFIX, suffix=SUFFIX, dir=folder, delete=False) as draft:
            try:
                # Where the file system has no locks, nobody can lock the draft to remove it either.
                with suppress(OSError):
                    fcntl.flock(draft, fcntl.LOCK_EX)
                # Another backup can have taken it for abandoned before it was locked.
                if Path(draft.name).exists():
                    yield draft
                    return
            finally:
                Path(draft.name).unlink(missing_ok=True)


def publish(draft: IO[bytes], names: Iterable[str]) -> Path:
    """Gives the draft the first of the names that no file has."""
    draft.flush()
    os.fsync(draft.fileno())
    for file in map(Path(draft.name).with_name, names):
        with suppress(FileExistsError):
            file.touch(0o600, exist_ok=False)
            return Path(draft.name).replace(file)
    raise FileExistsError(errno.EEXIST, "another file has taken that name meanwhile")


def _remove_abandoned(folder: Path) -> None:
    for path in folder.glob(f"{PREFIX}{_RANDOM}{SUFFIX}"):
        with suppress(OSError), path.open("r+b") as draft:
            fcntl.flock(draft, fcntl.LOCK_EX | fcntl.LOCK_NB)
            path.unlink()


def _remove_hidden(folder: Path) -> None:
    """Removes drafts left by the first release, which kept one unlocked file open in a hidden folder."""
    for hidden in folder.glob(f".backup-{_RANDOM}"):
        with suppress(OSError):
            files = list(hidden.iterdir())
            if hidden.is_symlink() or len(files) > 1 or files != list(hidden.glob(f"tmp{_RANDOM}")):
                continue
            changed = max(path.stat().st_mtime for path in (hidden, *files))
            if time.time() - changed > SETTLED_SECONDS and not any(map(_is_open, files)):
                for file in files:
                    file.unlink()
                hidden.rmdir()


def _is_open(file: Path) -> bool:
    processes = psutil.process_iter(["open_files"])
    return str(file.resolve()) in {
        each.path for process in processes for each in process.info["open_files"] or ()
    }
