"""Commands, clicks, shortcuts and forms."""

from collections.abc import Iterator, Mapping
from typing import Any

from standup_pm.sandbox.clock import Clock
from standup_pm.sandbox.slack import forms
from standup_pm.sandbox.slack.blockkit import checked_view, controls
from standup_pm.sandbox.slack.composer import compose, encode
from standup_pm.sandbox.slack.errors import Refused, SlackError
from standup_pm.sandbox.slack.manifest import Manifest
from standup_pm.sandbox.slack.messaging import Messaging
from standup_pm.sandbox.slack.methods.views import push_modal
from standup_pm.sandbox.slack.responses import Responses
from standup_pm.sandbox.slack.seen import labels, see
from standup_pm.sandbox.slack.sent import Sent, View
from standup_pm.sandbox.slack.socket_mode import NotConnected
from standup_pm.sandbox.slack.workspace import Json, Message

Surface = Message | View

_NO_ANSWER = {"": "We had some trouble connecting. Try again?"}


class Interacting(Messaging):
    """The part of the sandbox in which people use commands, buttons, shortcuts, forms and the Home tab."""

    def __init__(self, manifest: Manifest, clock: Clock) -> None:
        super().__init__(manifest, clock)
        self.responses = Responses(self)
        self._home_opened: dict[str, str] = {}

    def home(self, person: str) -> View | None:
        return self.homes.get(person)

    def modal(self, person: str) -> View | None:
        """The modal on top of the person's stack, if one is open."""
        return self.modals[person][-1] if self.modals[person] else None

    def surfaces(self, person: str, only: str | None = None) -> Iterator[Surface]:
        """Yields the messages and views that a person sees, newest first. `only` is a ts or a view's id."""
        for surface in self._newest_first(person):
            if only in (None, surface.ts if isinstance(surface, Message) else surface.id):
                yield surface

    async def open_home(self, person: str, tab: str = "home") -> None:
        self._home_opened[person] = self.workspace.new_ts()
        view = {"view": self.homes[person].as_json()} if person in self.homes else {}
        self.emit({"type": "app_home_opened", "user": person, "channel": self.dm(person), "tab": tab} | view)
        await self.settle()

    async def command(self, person: str, channel: str, typed_text: str) -> bool:
        """Sends a slash command, and returns whether the app acknowledged it in time."""
        name, *rest = typed_text.split(maxsplit=1)
        if name not in self.manifest.commands:
            raise LookupError(f"{name} is not a valid command")
        self._check_insider(person)
        await self.join(person, channel)
        place, text = self.workspace.channels[channel], "".join(rest).strip()
        response_url = self.responses.open(person, place)
        escaped = self.manifest.commands[name].get("should_escape")
        payload = {
            "command": name,
            "text": encode(self.workspace, text, labelled=True) if escaped else text,
            "team_id": self.workspace.id,
            "channel_id": channel,
            "channel_name": "privategroup" if place.kind == "group" else place.name,
            "user_id": person,
            "user_name": self.workspace.people[person].handle,
            "api_app_id": self.app_id,
            "is_enterprise_install": "false",
            "response_url": response_url.url,
            "trigger_id": self.new_trigger(person),
        }
        ack = await self._ask("slash_commands", payload, name)
        if ack and ack.get("response_type") == "in_channel":
            self.post(place, {"user": person} | compose(self.workspace, typed_text))
        if ack and (ack.get("text") or ack.get("blocks")):
            try:
                self.responses.reply(response_url, ack)
            except SlackError as error:
                self.refuse("ack", error)
        await self.settle()
        return ack is not None

    async def shortcut(self, person: str, callback_id: str, channel: str, ts: str) -> bool:
        """Uses a shortcut on a message, and returns whether the app acknowledged it in time."""
        if callback_id not in self.manifest.shortcuts:
            raise LookupError(f"The app has no shortcut {callback_id}")
        self._check_insider(person)
        message = self.message(channel, ts)
        payload = {
            "callback_id": callback_id,
            "channel": {"id": channel, "name": message.channel.name},
            "message": message.as_json(),
            "message_ts": ts,
            "action_ts": self.workspace.new_ts(),
            "response_url": self.responses.open(person, message.channel).url,
        }
        return await self._interact("message_action", person, payload) is not None

    async def click(
        self,
        person: str,
        label: str,
        value: Any = None,
        message: Sent | View | str | None = None,
        near: str = "",
    ) -> bool:
        """Uses the control with that label in the newest place where the person can see one.

        `message` (a sent message, its ts, or a view) says where to look. Of several in one place it takes
        the first, or the first that comes with or after the text `near`.
        """
        only = (
            message.ts if isinstance(message, Sent) else message.id if isinstance(message, View) else message
        )
        for surface in self.surfaces(person, only):
            reached = not near
            for block in surface.blocks:
                reached = (
                    reached or near.casefold() in see(self.workspace, {"blocks": [block]}).text.casefold()
                )
                for control in controls(block) if reached and block["type"] != "input" else ():
                    if any(forms.same_label(shown, label) for shown in labels(control)):
                        chosen = label if value is None and "placeholder" not in control else value
                        return await self.press(person, surface, block, control, chosen)
        raise LookupError(f"{self.workspace.name_of(person)} can see nothing labelled {label!r}")

    async def press(self, person: str, surface: Surface, block: Json, control: Json, value: Any) -> bool:
        """Uses one control, and agrees to its confirmation if it has one."""
        action = {"block_id": block["block_id"], "action_id": control["action_id"]}
        if control["type"] == "button":
            action |= {key: control[key] for key in ("type", "text", "value", "style") if key in control}
        elif value is None:
            raise LookupError(f"The menu {labels(control)} needs a value")
        else:
            action |= forms.state(self.workspace, control, value)
        payload: Json = {"actions": [action | {"action_ts": self.workspace.new_ts()}]}
        if isinstance(surface, View):
            container = {"type": "view", "view_id": surface.id}
            payload |= {"container": container, "view": surface.as_json(self._entered(surface, {}))}
        else:
            payload |= self._message_context(person, surface)
        return await self._interact("block_actions", person, payload) is not None

    async def submit(self, person: str, fields: Mapping[str, Any] | None = None) -> dict[str, str]:
        """Fills in the open modal by label, over its initial values. Returns the errors, by label."""
        view = self.modal(person)
        if view is None or "submit" not in view.body:
            raise LookupError(f"{self.workspace.name_of(person)} has no form open")
        inputs = {block["block_id"]: block for block in view.blocks if block["type"] == "input"}
        values = self._entered(
            view, {_input_id(inputs, name): given for name, given in (fields or {}).items()}
        )
        errors = {
            id: input_error
            for id, block in inputs.items()
            if (input_error := forms.input_error(block, values[id][block["element"]["action_id"]]))
        }
        if not errors:
            payload = {"view": view.as_json(values), "response_urls": []}
            ack = await self._interact("view_submission", person, payload)
            if ack is None:
                return dict(_NO_ANSWER)
            try:
                errors = self._follow(view, ack, inputs)
            except SlackError as error:
                self.refuse("ack", error)
                return dict(_NO_ANSWER)
        return {inputs[id]["label"]["text"]: error for id, error in errors.items()}

    async def close_modal(self, person: str) -> None:
        view = self.modals[person].pop()
        if cleared := view.body.get("clear_on_close", False):
            self.modals[person].clear()
        if view.body.get("notify_on_close"):
            await self._interact("view_closed", person, {"view": view.as_json(), "is_cleared": cleared})

    def _follow(self, view: View, ack: Json, inputs: Mapping[str, Json]) -> dict[str, str]:
        """Does what the ack of a submission asks."""
        stack = self.modals[view.person]
        match ack.get("response_action"):
            case "errors" if ack.get("errors") and ack["errors"].keys() <= inputs.keys():
                return dict(ack["errors"])
            case "update":
                view.show(checked_view(ack.get("view"), "modal"))
            case "push":
                push_modal(self, view.person, checked_view(ack.get("view"), "modal"))
            case "clear":
                stack.clear()
            case None if not ack:
                stack[:] = [other for other in stack if other is not view]
            case _:
                raise SlackError("invalid_response_action", "unknown action, or an error that names no input")
        return {}

    def _entered(self, view: View, given: Mapping[str, Any]) -> Json:
        """The `state.values` of a view: the given values by block id, and the initial ones elsewhere."""
        values: Json = {}
        for block in view.blocks:
            for control in controls(block):
                if control["type"] not in ("button", "overflow"):
                    id = block["block_id"]
                    values.setdefault(id, {})[control["action_id"]] = (
                        forms.state(self.workspace, control, given[id])
                        if id in given
                        else forms.initial_state(control)
                    )
        return values

    def _newest_first(self, person: str) -> Iterator[Surface]:
        """Yields all that a person sees. The Home tab counts as being as new as their last visit to it."""
        if modal := self.modal(person):
            yield modal
        home, opened = self.home(person), self._home_opened.get(person, "")
        for sent in reversed(self.sent):
            if home and sent.ts < opened:
                yield home
                home = None
            if sent.message.visible_to(person):
                yield sent.message
        if home:
            yield home

    def _message_context(self, person: str, message: Message) -> Json:
        channel = message.channel
        container = {
            "type": "message",
            "message_ts": message.ts,
            "channel_id": channel.id,
            "is_ephemeral": message.only_for is not None,
        }
        context = {
            "container": container | ({"thread_ts": message.thread} if message.thread else {}),
            "channel": {"id": channel.id, "name": channel.name},
            "response_url": self.responses.open(person, channel, clicked=message).url,
            "state": {"values": {}},
        }
        # Slack keeps no copy of an ephemeral message, so it cannot send one.
        return context if message.only_for else context | {"message": message.as_json()}

    def _check_insider(self, person: str) -> None:
        if self.workspace.people[person].outsider:
            raise PermissionError("People of another organisation cannot use the app's commands or shortcuts")

    async def _interact(self, kind: str, person: str, payload: Json) -> Json | None:
        if not self.manifest.interactive:
            raise LookupError("The manifest does not enable interactivity")
        user = self.workspace.people[person]
        common = {
            "type": kind,
            "user": {"id": person, "username": user.handle, "team_id": self.workspace.team_of(user)},
            "team": {"id": self.workspace.id, "domain": "sandbox"},
            "api_app_id": self.app_id,
            "enterprise": None,
            "is_enterprise_install": False,
            "trigger_id": self.new_trigger(person),
        }
        ack = await self._ask("interactive", common | payload, kind)
        await self.settle()
        return ack

    async def _ask(self, envelope: str, payload: Json, what: str) -> Json | None:
        """Sends an interaction, and returns its ack if one came. Unlike an event, it is never sent again."""
        try:
            return await self.socket.send(envelope, payload) if self.installed else None
        except TimeoutError:
            self.refused.append(Refused("ack", "operation_timeout", what))
        except NotConnected:
            pass
        return None


def _input_id(inputs: Mapping[str, Json], name: str) -> str:
    for id, block in inputs.items():
        if forms.same_label(block["label"]["text"], name):
            return id
    if name in inputs:
        return name
    raise LookupError(f"The form has no field {name!r}, only {[b['label']['text'] for b in inputs.values()]}")
