"""JSON from a user's file, with errors that say where."""

import json
import re
from typing import Any

from bot.core.errors import UserError

MAX_NESTING = 64
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}]')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def parse_json(text: str, name: str, first_line: int = 1) -> Any:
    """The value in `text`, which starts at `first_line` of the file called `name`."""
    if (position := _too_deep_at(text)) is not None:
        line = first_line + text.count("\n", 0, position)
        raise UserError(
            f"{name}, line {line}: nested more than {MAX_NESTING} levels deep. Flatten or remove it."
        )
    try:
        value = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"{name}, line {first_line + error.lineno - 1}"
        cause = error.msg.removesuffix(" at")
        raise UserError(
            f"{where}: not valid JSON ({cause} at column {error.colno}). Mend or remove it."
        ) from None
    except ValueError:
        raise UserError(
            f"{name}, line {first_line}: holds a number too long to read. Put it in quotes."
        ) from None
    if _SURROGATE_ESCAPE.search(text):
        # Half an emoji, left where a tool cut a message short, can be neither printed nor stored.
        return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return value


def _too_deep_at(text: str) -> int | None:
    """The position of the first bracket that is nested too deeply, if there is one."""
    if text.count("[") + text.count("{") <= MAX_NESTING:
        return None
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_NESTING:
            return token.start()
    return None
