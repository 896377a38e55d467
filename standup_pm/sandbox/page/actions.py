"""What a person does on the page, done in the sandbox."""

from standup_pm.sandbox.slack import SlackSandbox
from standup_pm.sandbox.slack.blockkit import controls
from standup_pm.sandbox.slack.interacting import Surface
from standup_pm.sandbox.slack.workspace import Json


async def perform(slack: SlackSandbox, action: Json) -> Json:
    """Carries out one action that the page sent, and returns the reply for the page."""
    match action:
        case {"do": "say", "person": str(person), "channel": str(channel), "text": str(text)} if text.strip():
            if not text.startswith("/"):
                await slack.say(person, channel, text, action.get("thread"))
            elif action.get("thread"):
                raise ValueError("Commands do not work in threads.")
            else:
                _check_answered(await slack.command(person, channel, text))
        case {"do": "edit", "person": str(person), "channel": str(channel), "ts": str(ts), "text": str(text)}:
            _check_author(slack, person, channel, ts)
            await (slack.edit(channel, ts, text) if text.strip() else slack.delete(channel, ts))
        case {"do": "delete", "person": str(person), "channel": str(channel), "ts": str(ts)}:
            _check_author(slack, person, channel, ts)
            await slack.delete(channel, ts)
        case {"do": "shortcut", "person": str(person), "channel": str(channel), "ts": str(ts), "id": str(id)}:
            _check_answered(await slack.shortcut(person, id, channel, ts))
        case {
            "do": "press",
            "person": str(person),
            "surface": str(key),
            "block": block_id,
            "action": action_id,
        }:
            surface, block, control = _control(slack, person, key, block_id, action_id)
            _check_answered(await slack.press(person, surface, block, control, action.get("value")))
        case {"do": "submit", "person": str(person), "fields": dict(fields)}:
            return {"errors": await slack.submit(person, fields)}
        case {"do": "close", "person": str(person)}:
            await slack.close_modal(person)
        case {"do": "open_app", "person": str(person), "tab": "home" | "messages" as tab}:
            await slack.open_home(person, tab)
        case _:
            raise ValueError("The page cannot do that.")
    return {}


def _control(
    slack: SlackSandbox, person: str, key: str, block_id: str, action_id: str
) -> tuple[Surface, Json, Json]:
    for surface in slack.surfaces(person, only=key):
        for block in surface.blocks:
            for control in controls(block):
                if (block["block_id"], control["action_id"]) == (block_id, action_id):
                    return surface, block, control
    raise LookupError("That is no longer there.")


def _check_author(slack: SlackSandbox, person: str, channel: str, ts: str) -> None:
    if slack.message(channel, ts).body.get("user") != person:
        raise PermissionError("Only its author can change a message.")


def _check_answered(answered: bool) -> None:
    if not answered:
        raise ConnectionError("The app did not respond.")
