"""The data folder, which one process holds at a time."""

import fcntl
import json
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from bot.core.errors import UserError


class FolderInUse(UserError):
    """Another process holds the data folder."""


@dataclass(frozen=True)
class Holder:
    """The process that holds a folder, with the ports of the servers that it runs."""

    pid: int
    postgres_port: int
    hindsight_port: int | None
    is_command: bool = False
    """A command, unlike the bot, ends by itself, and first waits for those that borrow its servers."""


@dataclass(frozen=True)
class Folder:
    """The paths, secrets and locks of one data folder."""

    path: Path

    @property
    def lock(self) -> Path:
        return self.path / "lock"

    @property
    def cluster(self) -> Path:
        return self.path / "postgres"

    @property
    def model_name_file(self) -> Path:
        """The file that names the embedding model with which memory was built."""
        return self.path / "embedding-model"

    @property
    def mark(self) -> str:
        """A word on the command line of this folder's servers, and of no other process.

        A pid can be reused, and anything written in the folder can be copied with it. An inode cannot.
        """
        lock = self.lock.stat()
        return f"standup-pm-{lock.st_dev}-{lock.st_ino}"

    def log(self, server: str) -> Path:
        return self.path / "logs" / f"{server}.log"

    def has_secret(self, name: str) -> bool:
        return (self.path / "secrets" / name).exists()

    def secret(self, name: str) -> str:
        """Reads the secret of this name, which is generated when it is first asked for."""
        file = self.path / "secrets" / name
        if not self.has_secret(name):
            write_private(file, secrets.token_hex(24))
        return file.read_text().strip()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Holds the folder's lock while the block runs. The kernel releases it however this process ends."""
        try:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            lock = os.open(self.lock, os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise UserError(
                f"Cannot keep data in {self.path}: {error.strerror}. "
                "Set STANDUP_PM_DATA_DIR to a folder that this user can write to."
            ) from None
        try:
            self._take(lock)
            os.ftruncate(lock, 0)
            yield
            os.ftruncate(lock, 0)
        finally:
            os.close(lock)

    @contextmanager
    def borrowing_lock(self) -> Iterator[Callable[[int], bool]]:
        """Gives a function that tries for the lock: shared to borrow the servers, exclusive to stop them."""
        # The folder itself is locked, since there may be no room for another file.
        descriptor = os.open(self.path, os.O_RDONLY)

        def take(kind: int) -> bool:
            try:
                fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
            return True

        try:
            yield take
        finally:
            os.close(descriptor)

    def publish(self, holder: Holder) -> None:
        """Writes the holder into the lock file, so that other commands can find its servers."""
        # The first release fails on `is_command`, and reads the lock of any throw-away folder that it finds.
        fields = {name: value for name, value in asdict(holder).items() if value is not False}
        self.lock.write_text(json.dumps(fields))

    def holder(self) -> Holder | None:
        """The process that holds the folder, or None until it has chosen its ports."""
        try:
            return Holder(**json.loads(self.lock.read_text()))
        except (OSError, ValueError):
            return None

    def _take(self, lock: int) -> None:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            which = f" (process {holder.pid})" if (holder := self.holder()) else ""
            raise FolderInUse(
                f"Another standup-pm{which} is using {self.path}. "
                "Stop it, or set STANDUP_PM_DATA_DIR to another folder."
            ) from None


def write_private(file: Path, text: str) -> None:
    """Writes the whole file or none of it, so that only its owner can read it."""
    file.parent.mkdir(0o700, exist_ok=True)
    draft = file.with_suffix(".new")
    with open(draft, "w", opener=private) as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)


def private(path: str, flags: int) -> int:
    """An `opener` for files that only their owner may read."""
    return os.open(path, flags, 0o600)
