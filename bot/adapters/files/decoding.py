"""Text files as people save them. Every reader of a user's file decodes it here."""

import codecs
from pathlib import Path

from bot.domain.errors import UserError

MEGABYTE = 1_000_000
# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_text(path: Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes, with `\\n` for every kind of line end."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    if len(data) > limit:
        raise UserError(f"{path}: larger than the limit of {limit / MEGABYTE:g} MB. Split it into parts.")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252 as text. `name` is for the error."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "ignore").count("\n") + 1
        raise UserError(f"{name}, line {line}: not readable as text. Save the file as UTF-8.") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise UserError(f"{name}, line {line}: binary data, not text. Save the file as UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[1:4:2] == b"\0\0":
        return "utf-16-le"
    if data[0:4:2] == b"\0\0":
        return "utf-16-be"
    # A file with some good UTF-8 in it is damaged UTF-8, which Windows-1252 would garble without a word.
    return "cp1252" if not data.isascii() and data.decode("utf-8", "ignore").isascii() else "utf-8"
