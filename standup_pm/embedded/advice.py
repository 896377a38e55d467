"""The fix for a server's failure, which depends on whether the server is embedded or external."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg

from bot.adapters.disk import says_no_space, space_at
from bot.adapters.ledger.schema import DatabaseUnusable, DiskFull, explained
from bot.core.errors import UserError
from standup_pm.embedded.folder import Folder, FolderInUse
from standup_pm.settings import Settings


def data_folder(settings: Settings) -> Folder:
    return Folder(settings.standup_pm_data_dir.expanduser().absolute())


def data_folder_in_use(settings: Settings) -> Path | None:
    """The data folder's path, or None if both servers are external."""
    return None if settings.database_url and settings.hindsight_url else data_folder(settings).path


def require_room(folder: Path) -> None:
    """Raises if the folder's disk is full."""
    if (space := space_at(folder)) and space.full:
        raise _full(folder) from None


@contextmanager
def reporting_full_disk(folder: Path) -> Iterator[None]:
    """Reports an embedded server's failure as a full disk if the disk is full, since few failures say so."""
    try:
        yield
    except (FolderInUse, DiskFull):
        raise
    except (UserError, OSError, psycopg.Error) as error:
        if says_no_space(error):
            raise _full(folder) from None
        require_room(folder)
        raise


@contextmanager
def advising_on_database(settings: Settings) -> Iterator[None]:
    """Adds the fix to a failure of the ledger's database."""
    try:
        with explained():
            yield
    except DatabaseUnusable as error:
        if settings.database_url:
            fix = "Check DATABASE_URL, that the server is up, and that the user owns the database."
        else:
            folder = data_folder(settings)
            require_room(folder.path)
            fix = (
                "The embedded PostgreSQL stops with the standup-pm that started it. Run this again, "
                f"and if it still fails see {folder.log('postgres')}."
            )
        raise UserError(f"{error} {fix}") from None
    except DiskFull:
        if settings.database_url:
            raise
        raise _full(data_folder(settings).path) from None


def memory_advice(settings: Settings) -> str:
    """Says where to look when Hindsight fails."""
    if settings.hindsight_url:
        return "Check HINDSIGHT_URL and HINDSIGHT_API_KEY, and Hindsight's log."
    return f"See {data_folder(settings).log('hindsight')}."


def _full(folder: Path) -> DiskFull:
    return DiskFull(
        f"The disk that holds {folder} is full ({space_at(folder)}). Free some space on it, or move the folder "
        "and set STANDUP_PM_DATA_DIR. Delete nothing inside the folder but its logs."
    )
