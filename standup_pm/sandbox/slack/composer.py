"""What Slack's message box makes of the text that a person types."""

import re

from standup_pm.sandbox.slack.emoji import EMOJI
from standup_pm.sandbox.slack.mrkdwn import BULLETS, escape, rich_text, unescape
from standup_pm.sandbox.slack.workspace import Json, Workspace

_EMOJI_NAMES = {symbol.rstrip("\ufe0f"): name for name, symbol in reversed(EMOJI.items())}
_SPECIAL = re.compile(
    r"\[(?P<label>[^\[\]\n]{1,300})\]\((?P<target>https?://[^\s()<>|]+)\)"
    r"|(?P<url>https?://[^\s<>|]*[^\s<>|.,;:!?)\]'\"*_`])"
    r"|(?<![A-Za-z0-9.])(?P<sigil>[@#])"
    rf"|(?P<emoji>[{''.join(_EMOJI_NAMES)}])\ufe0f?"
)
_ITEM = re.compile(r"(?P<indent>[ \t]*)(?:[-*•]|(?P<number>\d\d?\.)) +(?P<text>\S.*)")


def compose(workspace: Workspace, typed: str) -> Json:
    """Turns typed text into a message's `text` and `blocks`."""
    text = encode(workspace, _with_lists(typed.replace("\r\n", "\n").strip()))
    if not text:
        return {"text": ""}
    return {
        "text": text,
        "blocks": [{"type": "rich_text", "block_id": "b0", "elements": rich_text(text, True)}],
    }


def encode(workspace: Workspace, typed: str, labelled: bool = False) -> str:
    """Escapes typed text, and turns its names and addresses into Slack's tokens.

    In a command the tokens are `labelled`, as in `<@U1|ada>`.
    """
    pieces: list[str] = []
    position = 0
    while found := _SPECIAL.search(typed, position):
        pieces.append(escape(typed[position : found.start()]))
        position = found.end()
        if found["label"]:
            pieces.append(f"<{escape(found['target'])}|{escape(found['label'])}>")
        elif found["url"]:
            pieces.append(f"<{escape(found['url'])}>")
        elif found["emoji"]:
            pieces.append(f":{_EMOJI_NAMES[found['emoji']]}:")
        else:
            tokens = _tokens(workspace, found["sigil"], labelled)
            name = max((name for name in tokens if _stands_at(typed, position, name)), key=len, default="")
            pieces.append(tokens.get(name, found["sigil"]))
            position += len(name)
    return "".join(pieces) + escape(typed[position:])


def _tokens(workspace: Workspace, sigil: str, labelled: bool) -> dict[str, str]:
    if sigil == "#":
        channels = (channel for channel in workspace.channels.values() if channel.kind != "im")
        return {c.name: f"<#{c.id}|{c.name if c.kind == 'channel' else ''}>" for c in channels}
    people = {
        person.name: f"<@{person.id}|{escape(person.handle)}>" if labelled else f"<@{person.id}>"
        for person in workspace.people.values()
    }
    return people | {everyone: f"<!{everyone}>" for everyone in ("here", "channel", "everyone")}


def _stands_at(text: str, position: int, name: str) -> bool:
    """Whether the name is at this position in the text, as a whole word."""
    end = position + len(name)
    return text[position:end].lower() == name.lower() and not re.match(r"[A-Za-z0-9_]", text[end : end + 1])


def _with_lists(typed: str) -> str:
    """Rewrites typed list markers and indents as Slack's bullets, except inside code blocks."""
    lines: list[str] = []
    indents: list[int] = []
    in_code = False
    for line in typed.split("\n"):
        if not in_code and (item := _ITEM.fullmatch(line)):
            width = len(item["indent"].expandtabs(4))
            indents = [*(indent for indent in indents if indent < width), width]
            level = len(indents) - 1
            lines.append(f"{'    ' * level}{item['number'] or BULLETS[level % 3]} {item['text']}")
        else:
            indents = []
            lines.append(line)
        in_code ^= line.count("```") % 2 == 1
    return "\n".join(lines)


def as_typed(workspace: Workspace, text: str) -> str:
    """What the message box holds when a message is opened for editing."""

    def typed(token: re.Match[str]) -> str:
        target, _, label = token[1].partition("|")
        if target[0] in "@#!":
            return target[0].replace("!", "@") + workspace.name_of(target[1:])
        return f"[{label}]({target})" if label else target

    listed = re.sub(rf"(?m)^( *)[{BULLETS}] ", r"\1- ", text)
    return unescape(re.sub(r"<([^<>|][^<>]*)>", typed, listed))
