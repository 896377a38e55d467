"""Slack's two forms of text, mrkdwn and blocks, as our plain text."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

Json = Mapping[str, Any]

MAX_INDENT = 8
_TOKEN = re.compile(r"<([^<>\n]{1,4000})>")
_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_BULLET = re.compile(r"^([ \t]{0,40})[•◦▪‣]\ufe0e? ?", re.MULTILINE)


def objects(parent: Json, key: str) -> list[Json]:
    """The objects in a list field. Exports and other apps leave out fields, or put anything in them."""
    value = parent.get(key)
    return [each for each in value if isinstance(each, Mapping)] if isinstance(value, list) else []


def string(parent: Json, key: str) -> str:
    value = parent.get(key)
    return value if isinstance(value, str) else ""


def _link(url: str, label: str) -> str:
    if not url.startswith(("http://", "https://")):
        return label or url.removeprefix("mailto:")
    if not label or label == url:
        return url
    label = " ".join(label.replace("[", "(").replace("]", ")").split())
    return f"[{label[:300]}]({url.replace('(', '%28').replace(')', '%29').replace('|', '%7C')})"


def _token(match: re.Match[str]) -> str:
    target, _, label = match[1].partition("|")
    if target.startswith("@"):
        return f"<{target}>"
    if target.startswith("#"):
        return f"#{label or 'channel'}"
    if target.startswith("!subteam"):
        return label or "@group"
    if target.startswith("!"):
        return label if target.startswith("!date") else f"@{target[1:]}"
    return _link(target, label) if re.match(r"[a-z][a-z0-9+.-]*:\S", target) else match[0]


def plain_text(mrkdwn: str) -> str:
    """Slack's escaped text, of a message or a command, as plain text."""
    text = re.sub("&(?:amp|lt|gt);", lambda entity: _ENTITIES[entity[0]], _TOKEN.sub(_token, mrkdwn))
    return _BULLET.sub(lambda bullet: "  " * (len(bullet[1].expandtabs(4)) // 4) + "- ", text)


def _styled(text: str, style: object) -> str:
    if not isinstance(style, Mapping):
        return text
    for name, mark in (("code", "`"), ("strike", "~"), ("bold", "*")):
        if style.get(name):
            text = re.sub(r"\S(?:[^\n]*\S)?", rf"{mark}\g<0>{mark}", text)
    return text


def _leaf(leaf: Json) -> str:
    match leaf.get("type"):
        case "user" | "canvas_user_mention":
            return f"<@{string(leaf, 'user_id')}>"
        case "emoji":
            return f":{string(leaf, 'name')}:"
        case "broadcast":
            return f"@{string(leaf, 'range')}"
        case "channel":
            return "#channel"
        case "usergroup":
            return "@group"
    words = next(filter(None, (string(leaf, key) for key in ("text", "label", "fallback", "value"))), "")
    # Links, and the chips that stand for a ticket, a file, a message, a canvas or a list's row.
    if url := string(leaf, "url"):
        return _link(url, words)
    return words or string(leaf, "file_id") or ("a message" if leaf.get("message_ts") else "")


def _inline(container: Json) -> str:
    """The text of a rich-text container.

    Neighbours in one style are joined first, so that a crossed-out line with a link is one run.
    """
    runs: list[tuple[object, list[str]]] = []
    for leaf in objects(container, "elements"):
        if not runs or runs[-1][0] != leaf.get("style"):
            runs.append((leaf.get("style"), []))
        runs[-1][1].append(_leaf(leaf))
    return "".join(_styled("".join(texts), style) for style, texts in runs)


def _list(container: Json) -> Iterator[str]:
    level = container.get("indent")
    indent = "  " * (min(level, MAX_INDENT) if isinstance(level, int) else 0)
    for item in objects(container, "elements"):
        yield f"{indent}- " + _inline(item).strip().replace("\n", f"\n{indent}  ")


def _rich_text(block: Json) -> Iterator[str]:
    for container in objects(block, "elements"):
        match container.get("type"):
            case "rich_text_list":
                yield from _list(container)
            case "rich_text_preformatted":
                yield f"```\n{_inline(container)}\n```"
            case "rich_text_quote":
                yield from (f"> {line}" for line in _inline(container).splitlines())
            case _:
                yield _inline(container).removesuffix("\n")


def _text_object(value: object) -> str:
    if not isinstance(value, Mapping):
        return ""
    return plain_text(string(value, "text")) if value.get("type") == "mrkdwn" else string(value, "text")


def _block(block: Json) -> Iterator[str]:
    match block.get("type"):
        case "rich_text":
            yield from _rich_text(block)
        case "section" | "header":
            yield from filter(None, map(_text_object, [block.get("text"), *objects(block, "fields")]))
        case "context":
            yield " ".join(filter(None, map(_text_object, objects(block, "elements"))))
        case "markdown":
            yield string(block, "text")


def blocks_text(holder: Json) -> str:
    """The text of the blocks of a message or an attachment. Unknown kinds of block are skipped."""
    return "\n".join(line for block in objects(holder, "blocks") for line in _block(block)).strip("\n")
