"""Which folder of a Slack export belongs to which channel."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

# Many tools write a ZIP's names without the flag that says UTF-8, and others read them in a code page.
_READ_AS = ("cp437", "cp850", "cp866", "cp1252", "cp1251", "latin-1", "mac-roman")
# Windows writes them in its own code page, which Python reads as 437.
_WRITTEN_AS = ("cp850", "cp852", "cp866", "cp932", "cp949", "cp950", "gbk")


def channels_of_folders(folders: Iterable[str], names: Mapping[str, str]) -> dict[str, str]:
    """The channel id for each folder whose name, even garbled, fits one of `names`, which are keyed by id."""
    exact = {name: id for id, name in names.items()} | {id: id for id in names}
    owners = {folder: exact[_composed(folder)] for folder in folders if _composed(folder) in exact}
    if strays := [folder for folder in folders if folder not in owners]:
        fitting: defaultdict[str, set[str]] = defaultdict(set)
        for id, name in names.items():
            for spelling in _spellings(name):
                fitting[_composed(spelling).casefold()].add(id)
        for folder in strays:
            if len(ids := fitting[_composed(folder).casefold()]) == 1:
                (owners[folder],) = ids
    return owners


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _spellings(name: str) -> Iterator[str]:
    """A channel's name, and each way in which a ZIP tool may have garbled it."""
    yield name
    for form in (name, unicodedata.normalize("NFD", name)):
        yield from (form.encode().decode(page, "replace") for page in _READ_AS)
    for page in _WRITTEN_AS:
        with suppress(UnicodeError):
            yield name.encode(page).decode("cp437")
