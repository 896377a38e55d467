"""Patterns from the language files, and the form of a text in which they are looked for."""

import re
from functools import cache

from bot.core.text import LABELLED_LINK, MENTION, URL
from bot.language.ticket_keys import TICKET
from bot.language.word_lists import Language, fold, languages, unaccented

EMOJI_NAME = re.compile(r"(?<![^\W_]):(?:[a-z][a-z0-9_+-]{0,40}|[+-]1|100):(?::skin-tone-\d:)?")
_LITERAL = re.compile(r"`[^`\n]{1,200}`|\"[^\"\n]{1,200}\"|“[^“”\n]{1,200}”")
# Not `\b`: Chinese has no spaces, and "non-blocking" or "off-site" must not count as their parts.
# No word starts inside a run of one mask, or a search for `@+` would take quadratic time.
_WORD_START = r"(?:(?<![a-z0-9_])(?<![a-z]-)|(?![a-z0-9]))(?!(?<=@)@|(?<=§)§)"
_WORD_END = r"(?:(?![a-z0-9_]|[-'][a-z])|(?<![a-z0-9]))"


def plain(text: str) -> str:
    """The text in lower case and at the same length, with `§` for links, code and quotations, and `@` for people."""
    for hidden, mask in (
        (LABELLED_LINK, "§"),
        (URL, "§"),
        (_LITERAL, "§"),
        (MENTION, "@"),
        (EMOJI_NAME, " "),
    ):
        text = _masked(text, hidden, mask)
    # A project's key may spell a word that is looked for, as in "VET-102" or "OFF-7".
    return fold(TICKET.sub(lambda key: f"{'x' * len(key[1])}-{key[2]}", text))


def _masked(text: str, hidden: re.Pattern[str], mask: str) -> str:
    return hidden.sub(lambda match: mask * len(match[0]), text)


def _alternatives(lines: str, language: Language) -> str:
    """An entry's lines as one pattern, with each `{name}` replaced by that part of its language file."""
    source = "|".join(line.strip() for line in lines.splitlines() if line.strip())
    return re.sub(
        r"\{([a-z_]+)\}", lambda part: f"({_alternatives(language['parts'][part[1]], language)})", source
    )


@cache
def _entry_pattern(name: str) -> str:
    """A pattern for the entry called `table.key` in any language, with no groups and no word boundaries."""
    table, key = name.split(".")
    entries = [_alternatives(each[table][key], each) for each in languages() if key in each.get(table, {})]
    if not entries:
        raise LookupError(f"No language file has {name}")
    return re.sub(r"(?<!\\)\((?!\?)", "(?:", f"({unaccented('|'.join(entries))})")


@cache
def pattern(template: str) -> re.Pattern[str]:
    """Compile a template in which `{table.key}` is an entry, and `<<` and `>>` are the ends of a word."""
    expanded = template.replace("<<", _WORD_START).replace(">>", _WORD_END)
    return re.compile(re.sub(r"\{([a-z_]+\.[a-z_]+)\}", lambda entry: _entry_pattern(entry[1]), expanded))


@cache
def cue(name: str) -> re.Pattern[str]:
    """A pattern that finds the entry called `table.key` as whole words."""
    return pattern(f"<<{{{name}}}>>")
