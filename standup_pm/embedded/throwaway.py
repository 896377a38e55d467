"""Temporary data folders, which do not outlive their process for long even if it is killed."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.core.errors import UserError
from standup_pm.embedded.folder import Folder
from standup_pm.embedded.processes import end_marked

PREFIX = "standup-pm-throwaway-"
# This file is written once the folder is held. It tells a sweep that the folder is neither brand new nor a real one.
TAG = "throwaway"


@contextmanager
def throwaway_folder() -> Iterator[Folder]:
    """A temporary data folder, which is removed with its servers after the block."""
    folder = Folder(Path(tempfile.mkdtemp(prefix=PREFIX)))
    with folder.held():
        (folder.path / TAG).touch()
        try:
            yield folder
        finally:
            _remove(folder)


def sweep() -> None:
    """Removes this user's throw-away folders that nobody holds, with their servers."""
    for path in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        folder = Folder(path)
        with suppress(UserError, OSError):
            if not path.is_symlink() and path.stat().st_uid == os.geteuid() and (path / TAG).exists():
                with folder.held():
                    _remove(folder)


def _remove(folder: Folder) -> None:
    end_marked(folder.mark, "hindsight")
    end_marked(folder.mark, "postgres")
    # The bulk goes first, so that an interrupted removal leaves the tag for the next sweep.
    shutil.rmtree(folder.cluster, ignore_errors=True)
    shutil.rmtree(folder.path, ignore_errors=True)
