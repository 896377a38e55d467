"""Slack's mrkdwn, parsed into its rich_text structure."""

import re

from standup_pm.sandbox.slack.emoji import EMOJI
from standup_pm.sandbox.slack.workspace import Json

BULLETS = "•◦▪"

_STYLES = {"*": "bold", "_": "italic", "~": "strike"}
_INLINE = re.compile(
    r"<(?P<token>[^<>\s][^<>\n]*)>"
    r"|`(?P<code>[^`\n]+)`"
    r"|(?<!\w):(?P<emoji>[a-z0-9_+-]*[a-z][a-z0-9_+-]*|[+-]1):"
    r"|(?<![\w*~])(?P<mark>[*_~])(?!\s|(?P=mark))"
    r"(?P<styled>(?:<[^<>\n]*>|(?!(?P=mark)(?!\w))[^<\n]){1,2000})(?<!\s)(?P=mark)(?!\w|(?P=mark))"
)
_ITEM = re.compile(rf"(?P<indent>(?:    )*)(?:[{BULLETS}]|(?P<number>\d\d?)\.) (?P<text>.*)")
_QUOTE = re.compile(r"(?:>|&gt;) ?(.*)")


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def with_emoji(text: str) -> str:
    """Replaces each known `:name:` with its emoji."""
    return re.sub(r":([a-z0-9_+-]+):", lambda name: EMOJI.get(name[1], name[0]), text)


def rich_text(mrkdwn: str, lists: bool = False) -> list[Json]:
    """Parses mrkdwn into the containers of a rich_text block. Only Slack's own composer makes `lists`."""
    containers: list[Json] = []
    for index, part in enumerate(re.split(r"\n?```\n?(.+?)\n?```\n?", mrkdwn, flags=re.DOTALL)):
        if index % 2:
            containers.append({"type": "rich_text_preformatted", "elements": _verbatim(part)})
        elif part:
            for line in part.split("\n"):
                _add_line(containers, line, lists)
    return containers


def _add_line(containers: list[Json], line: str, lists: bool) -> None:
    last = containers[-1] if containers else {}
    if lists and (item := _ITEM.fullmatch(line)):
        style = "ordered" if item["number"] else "bullet"
        shape: Json = {"type": "rich_text_list", "style": style, "indent": len(item["indent"]) // 4}
        if not shape.items() <= last.items():
            if last.get("type") == "rich_text_section":
                _extend(last["elements"], [_text("\n")])
            if item["number"] and int(item["number"]) > 1:
                shape["offset"] = int(item["number"]) - 1
            containers.append(shape | {"elements": []})
        containers[-1]["elements"].append(
            {"type": "rich_text_section", "elements": _leaves(item["text"], {})}
        )
        return
    quote = _QUOTE.fullmatch(line)
    kind, leaves = (
        ("rich_text_quote" if quote else "rich_text_section"),
        _leaves(quote[1] if quote else line, {}),
    )
    if last.get("type") == kind:
        _extend(last["elements"], [_text("\n"), *leaves])
    else:
        containers.append({"type": kind, "elements": leaves})


def _extend(leaves: list[Json], more: list[Json]) -> None:
    for leaf in more:
        if leaves and leaves[-1].keys() == leaf.keys() == {"type", "text"}:
            leaves[-1]["text"] += leaf["text"]
        else:
            leaves.append(leaf)


def _text(escaped: str) -> Json:
    return {"type": "text", "text": unescape(escaped)}


def _verbatim(text: str) -> list[Json]:
    """Parses code, in which Slack reads tokens such as mentions but no styles."""
    parts = re.split(r"<([^<>\s][^<>\n]*)>", text)
    return [_token(part) if index % 2 else _text(part) for index, part in enumerate(parts) if part]


def _leaves(line: str, style: dict[str, bool]) -> list[Json]:
    """Parses one line into rich text's inline elements, each with its style."""
    leaves: list[Json] = []
    position = 0
    for found in _INLINE.finditer(line):
        leaves.append(_text(line[position : found.start()]))
        position = found.end()
        if found["token"]:
            leaves.append(_token(found["token"]))
        elif found["code"]:
            leaves += [leaf | {"style": style | {"code": True}} for leaf in _verbatim(found["code"])]
        elif found["emoji"]:
            leaves.append({"type": "emoji", "name": found["emoji"]})
        else:
            leaves += _leaves(found["styled"], style | {_STYLES[found["mark"]]: True})
    leaves.append(_text(line[position:]))
    return [({"style": style} if style else {}) | leaf for leaf in leaves if leaf.get("text") != ""]


def _token(token: str) -> Json:
    """The rich-text element for what stands between angle brackets."""
    target, _, label = token.partition("|")
    if target.startswith("@"):
        return {"type": "user", "user_id": target[1:]}
    if target.startswith("#"):
        return {"type": "channel", "channel_id": target[1:]}
    if target in ("!here", "!channel", "!everyone"):
        return {"type": "broadcast", "range": target[1:]}
    if target.startswith("!subteam^"):
        return {"type": "usergroup", "usergroup_id": target.removeprefix("!subteam^")}
    if target.startswith("!"):
        return _text(label or target)
    return {"type": "link", "url": unescape(target)} | ({"text": unescape(label)} if label else {})
