"""Finding the keys of tickets and pull requests in people's words."""

import re

_STANDARDS = "AES|COVID|CVE|ERC|GPT|HTTP|ISO|PEP|RFC|SHA|SOC|TLS|UTF"
TICKET = re.compile(rf"\b(?!(?:{_STANDARDS})-)([A-Z][A-Z0-9]{{1,9}})-(\d{{1,7}})\b")
"""What is surely a key, without knowing which projects there are."""
_PROJECT_KEY = re.compile(r"\b[A-Za-z][A-Za-z0-9_]{1,9}-\d{1,7}\b")
_IN_A_REPOSITORY = re.compile(r"([\w.-]{1,100})(?:#|/(?:pull|issues)/)(\d{1,7})\b")
_NUMBER = re.compile(r"(?:(?<![\w.-])#|\b(?:pr|issue) ?#?)(\d{1,7})\b", re.I)


def keys_in(text: str) -> set[str]:
    """In lower case: `ops-12`, `shop#461`, or `#461` where no repository is named."""
    found = {each.lower() for each in _PROJECT_KEY.findall(text)}
    found |= {f"{name.lower()}#{number}" for name, number in _IN_A_REPOSITORY.findall(text)}
    return found | {f"#{number}" for number in _NUMBER.findall(text)}


def ways_to_write(key: str) -> set[str]:
    """All that `keys_in` may give for this key."""
    _, mark, number = key.rpartition("#")
    return {key.lower(), f"#{number}"} if mark else {key.lower()}
