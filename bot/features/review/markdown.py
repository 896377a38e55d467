"""Formatting for Markdown files, in which people's words never become markup."""

import re
from urllib.parse import quote

from rich.emoji import Emoji

from bot.adapters.slack.formatter import QUOTE, Formatter, written
from bot.adapters.slack.tracing import CLOSE, OPEN

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|!$")
_SKIN_TONE = re.compile(r":skin-tone-([2-6]):")
_FIRST_SKIN_TONE = 0x1F3FB


def escape(text: str) -> str:
    """Escape text for anywhere in a line but its start, and turn Slack's emoji names into emoji."""
    text = _SKIN_TONE.sub(lambda tone: chr(_FIRST_SKIN_TONE + int(tone[1]) - 2), Emoji.replace(text))
    return _MARKUP.sub(r"\\\g<0>", re.sub(rf"[\s{OPEN}{CLOSE}]+", " ", text))


class MarkdownFormatter(Formatter):
    """A formatter that writes Markdown in place of Slack's markup."""

    def prose(self, text: str, limit: int = QUOTE) -> str:
        """A person's words in full, whatever the limit, as a file has room."""
        return written(text, escape, self._token)

    def _escape(self, text: str) -> str:
        return escape(text)

    def _address(self, url: str, label: str) -> str:
        return f"[{escape(label)}]({quote(url, safe=':/?#@!$&+,;=%')})"
