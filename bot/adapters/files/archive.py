"""The JSON files in a ZIP, or in the folder that it was unpacked to, within limits on size."""

import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from bot.adapters.files.decoding import MEGABYTE, decode
from bot.adapters.files.json_text import parse_json
from bot.adapters.files.notices import notify, quoted
from bot.core.errors import UserError

MAX_FILES = 500_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_TOTAL_BYTES = 2_000 * MEGABYTE
MAX_RATIO = 200
"""The largest ratio of unpacked to packed size, for an export past `_SMALL`. JSON packs about ten to one."""
_SMALL = 10 * MEGABYTE
_DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    NotImplementedError,
    ValueError,
)


@dataclass(frozen=True)
class JsonFile:
    """One JSON file of an export, which is not read until it is loaded."""

    path: PurePosixPath
    name: str
    """Its name after the archive's, for use in errors."""
    size: int
    open: Callable[[], IO[bytes]]
    encoding: str | None

    def load(self) -> Any:
        """Read and parse the file, or raise `UserError` with what is wrong with it."""
        try:
            with self.open() as file:
                data = file.read(self.size)
        except RuntimeError:
            raise UserError(f"{self.name}: cannot be unpacked. Zip it again, with no password.") from None
        except _DAMAGED:
            raise UserError(f"{self.name}: is damaged. Download the export again.") from None
        if not (text := decode(data, self.name, self.encoding)).strip():
            raise UserError(f"{self.name}: is empty. Download the export again.")
        return parse_json(text, self.name)


def _open_binary(path: Path) -> IO[bytes]:
    return path.open("rb")


def _wanted(
    archive: Path, found: Iterator[tuple[str, int, Callable[[], IO[bytes]]]], encoding: str | None
) -> list[JsonFile]:
    """The JSON files among those found. An export that is too large raises `UserError`."""
    files: list[JsonFile] = []
    others = []
    total = 0
    for name, size, opener in found:
        path = PurePosixPath(name.replace("\\", "/"))
        # Folders' own entries and what macOS adds to a ZIP were never part of the export.
        if name.endswith(("/", "\\")) or "__MACOSX" in path.parts or path.name.startswith("."):
            continue
        if path.suffix.lower() != ".json":
            others.append(str(path))
            continue
        files.append(JsonFile(path, f"{archive}: {path}", size, opener, encoding))
        total += size
        if size > MAX_FILE_BYTES:
            raise UserError(
                f"{archive}: {path} is over {MAX_FILE_BYTES // MEGABYTE} MB unpacked. Leave it out."
            )
        if total > MAX_TOTAL_BYTES or len(files) > MAX_FILES:
            raise UserError(
                f"{archive}: holds more than {MAX_TOTAL_BYTES // MEGABYTE:,} MB or {MAX_FILES:,} files."
                " Export a shorter range of dates."
            )
    if files and others:
        notify(f"{archive}: left out, as they are not JSON files: {quoted(others)}.")
    return files


@contextmanager
def json_files(path: Path, encoding: str | None = None) -> Iterator[list[JsonFile]]:
    """Open an export and list its JSON files. Sizes are checked first, and nothing is unpacked to disk."""
    if path.is_dir():
        inside = (file for file in sorted(path.rglob("*")) if file.is_file())
        yield _wanted(
            path,
            ((f.relative_to(path).as_posix(), f.stat().st_size, partial(_open_binary, f)) for f in inside),
            encoding,
        )
        return
    try:
        archive = zipfile.ZipFile(path)
    except (FileNotFoundError, PermissionError) as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    except _DAMAGED:
        raise UserError(f"{path}: not a whole ZIP file. Download the export again.") from None
    with archive:
        files = _wanted(
            path, ((e.filename, e.file_size, partial(archive.open, e)) for e in archive.infolist()), encoding
        )
        if sum(file.size for file in files) > max(_SMALL, MAX_RATIO * path.stat().st_size):
            raise UserError(
                f"{path}: unpacks to over {MAX_RATIO} times its size, as no export does. Check its source."
            )
        yield files
