"""Text files as people save them. Every reader of a user's file decodes it here."""

from pathlib import Path

import chardet

from bot.adapters.files.notices import notify
from bot.core.errors import UserError

MEGABYTE = 1_000_000
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Nearly any bytes are valid in each of these, so every one more makes a short file likelier to be misread.
_CODE_PAGES = ("cp1252", "cp1251")
_FIX = "Save the file as UTF-8, or name its encoding, as in --encoding cp1250."


def read_text(path: Path, limit: int, encoding: str | None = None) -> str:
    """The text of a file of at most `limit` bytes, with `\\n` for every kind of line end."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    if len(data) > limit:
        raise UserError(f"{path}: larger than the limit of {limit / MEGABYTE:g} MB. Split it into parts.")
    return decode(data, str(path), encoding)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Decode bytes in the given encoding, or else the detected one. `name` is the file's, for messages."""
    chosen = encoding or _detected(data, name)
    try:
        text = data.decode(chosen)
    except LookupError:
        raise UserError(f"--encoding {chosen!r} is not known. Give one such as utf-8 or cp1250.") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise UserError(f"{name}, line {line}: not readable as text in {chosen}. {_FIX}") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise UserError(f"{name}, line {line}: binary data, not text. {_FIX}")
    if not encoding and chosen in _CODE_PAGES:
        notify(f"{name}: not UTF-8, so read as {chosen}. If its letters come out wrong, pass --encoding.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _detected(data: bytes, name: str) -> str:
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _CODE_PAGES, compat_names=False
    )
    if not found["encoding"]:
        raise UserError(f"{name}: binary data, not text. {_FIX}")
    return found["encoding"]
