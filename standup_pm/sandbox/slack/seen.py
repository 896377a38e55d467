"""What a reader sees in a message or a view."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from standup_pm.sandbox.slack.blockkit import controls
from standup_pm.sandbox.slack.mrkdwn import rich_text, with_emoji
from standup_pm.sandbox.slack.workspace import Json, Workspace

_BARE_BROADCAST = re.compile(r"(?<![\w<])@(here|channel|everyone)\b")


@dataclass(frozen=True)
class Seen:
    """The text, links, notified people and control labels of a message or a view."""

    text: str
    links: list[str]
    pings: list[str]
    buttons: list[str]


def see(workspace: Workspace, body: Json) -> Seen:
    """Renders a message or a view for a reader. Controls are listed in `buttons`, and left out of `text`."""
    blocks = body.get("blocks", [])
    fallback = _leaves(rich_text(body.get("text", "")))
    paragraphs = [list(_leaves(each)) for block in blocks for each in _paragraphs(block)] or [list(fallback)]
    shown = [leaf for paragraph in paragraphs for leaf in paragraph]
    lines = ["".join(_words(workspace, leaf) for leaf in paragraph).strip("\n") for paragraph in paragraphs]
    lines += [part for file in body.get("files", ()) for part in _file_lines(file)]
    elements = [control for block in blocks for control in controls(block)]
    # With blocks the fallback text is not shown, but it still notifies.
    pings = (_pinged(leaf) for leaf in (*shown, *fallback))
    return Seen(
        text="\n".join(line for line in lines if line),
        links=[each["url"] for each in (*shown, *elements) if "url" in each],
        pings=list(dict.fromkeys(ping for ping in pings if ping)),
        buttons=[label for element in elements for label in labels(element)],
    )


def labels(control: Json) -> list[str]:
    """What a person would call a control: a button's text, a menu's placeholder, or else its options."""
    named = control.get("text") or control.get("placeholder")
    texts = [named] if named else [option["text"] for option in control.get("options", ())]
    return [with_emoji(text["text"]) for text in texts]


def containers(text: Json) -> list[Json]:
    """Converts a text object to the containers of a rich_text block."""
    if text["type"] == "plain_text":
        plain = with_emoji(text["text"]) if text.get("emoji", True) else text["text"]
        return [{"type": "rich_text_section", "elements": [{"type": "text", "text": plain}]}]
    return rich_text(text["text"] if text.get("verbatim") else _BARE_BROADCAST.sub(r"<!\1>", text["text"]))


def _file_lines(file: Json) -> list[str]:
    return ["This file was deleted."] if file.get("mode") == "tombstone" else [file["title"], file["alt_txt"]]


def _paragraphs(block: Json) -> Iterator[list[Json]]:
    if block["type"] == "rich_text":
        yield block["elements"]
        return
    parts = [block.get(key) for key in ("title", "label", "text", "hint")] + block.get("fields", [])
    if block["type"] == "context":
        parts += [element for element in block["elements"] if element["type"] != "image"]
    if block["type"] == "image":
        parts.append({"type": "plain_text", "text": block["alt_text"]})
    yield from (containers(part) for part in parts if part)


def _leaves(elements: list[Json]) -> Iterator[Json]:
    for element in elements:
        if element["type"] == "rich_text_list":
            for item in element["elements"]:
                yield {"type": "text", "text": "    " * element.get("indent", 0) + "• "}
                yield from _leaves([item])
        else:
            yield from element["elements"]
            yield {"type": "text", "text": "\n"}


def _words(workspace: Workspace, leaf: Json) -> str:
    match leaf["type"]:
        case "user":
            return "@" + workspace.name_of(leaf["user_id"])
        case "channel":
            return "#" + workspace.name_of(leaf["channel_id"])
        case "broadcast" | "usergroup":
            return f"@{leaf.get('range') or leaf['usergroup_id']}"
        case "emoji":
            return with_emoji(f":{leaf['name']}:")
    return str(leaf.get("text") or leaf.get("url", ""))


def _pinged(leaf: Json) -> str | None:
    return "channel" if leaf["type"] == "broadcast" else leaf.get("user_id") or leaf.get("usergroup_id")
