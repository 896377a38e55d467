"""Plain text, the form in which everything that people write is kept.

Nothing in it is escaped. A person is `<@U123>`, a labelled link is `[label](url)`, and a list item starts
with `- `, indented two spaces a level.
"""

import re
from collections.abc import Callable, Iterable

MENTION = re.compile(r"<@([UW][A-Z0-9]+)>")
LABELLED_LINK = re.compile(r"\[([^\[\]\n]{1,300})\]\((https?://[^\s()<>|]{1,2000})\)")
URL = re.compile(r"https?://[^\s<>|]*[^\s<>|.,;:!?)\]'\"*_`]")
_TRACKED = re.compile(r"https?://[^/]+/(?:[^/]+/)+?([^/]+)/(?:-/)?(?:pull|issues|merge_requests)/(\d+)")


def mentioned(text: str) -> list[str]:
    """The ids of the people whom the text mentions, in order and without repeats."""
    return list(dict.fromkeys(MENTION.findall(text)))


def with_names(text: str, name_of: Callable[[str], str]) -> str:
    """The text with each mention replaced by a name."""
    return MENTION.sub(lambda mention: name_of(mention[1]), text)


def link_label(url: str) -> str:
    """A short name for a bare link: `repo#12` for a pull request or an issue, else its host and last part."""
    if tracked := _TRACKED.match(url):
        return f"{tracked[1]}#{tracked[2]}"
    host, *path = re.split(r"[?#]", url)[0].split("/")[2:]
    last = next((part for part in reversed(path) if part), "")
    return f"{host}/{'…/' if len(path) > 1 else ''}{last[:40]}" if last else host


def bare(text: str) -> str:
    """The text without mentions and with links cut to their labels, since names and addresses make recall worse."""
    text = LABELLED_LINK.sub(r"\1", MENTION.sub("", text))
    return " ".join(URL.sub(lambda url: link_label(url[0]), text).split())


def shorten(text: str, limit: int) -> str:
    """Cuts text to one line of about `limit` visible characters. A link or a mention is kept whole or not at all."""
    kept: list[str] = []
    room = limit
    for piece in re.finditer(rf"(?:{LABELLED_LINK.pattern}|\S)+", text):
        word = piece[0]
        width = min(len(word), len(bare(word)) or 8) + 1
        if width > room + 1:
            return (" ".join(kept) or bare(word)[:limit]) + "…"
        kept.append(word)
        room -= width
    return " ".join(kept)


def is_cut_from(part: str, texts: Iterable[str]) -> bool:
    """Whether one of the texts has every word of `part`, as when a deadline or the end was left out."""
    words = re.findall(r"\w+", part)
    return any(all(word in text for word in words) for text in texts)


def storable(text: str) -> str:
    """The text without NUL and half surrogate pairs, which JSON can carry and PostgreSQL cannot."""
    return text.replace("\0", "").encode(errors="replace").decode()
