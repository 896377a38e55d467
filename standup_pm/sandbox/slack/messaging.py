"""Messages from people and from other apps."""

import re
import uuid
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from standup_pm.sandbox.slack.composer import compose, encode
from standup_pm.sandbox.slack.membership import Membership
from standup_pm.sandbox.slack.mrkdwn import escape
from standup_pm.sandbox.slack.objects import file_json
from standup_pm.sandbox.slack.workspace import File, Json, Message, random_id


class Messaging(Membership):
    """The part of the sandbox in which people and other apps post, edit and delete messages."""

    async def say(
        self,
        person: str,
        channel: str,
        typed_text: str,
        thread: str | None = None,
        *,
        broadcast: bool = False,
        file: str | None = None,
        at: datetime | None = None,
        app: str | None = None,
        chips: str | None = None,
    ) -> str:
        """Posts a message as a person, who first joins the channel if need be, and returns its ts.

        `file` names an attached file, and `at` backdates the message. `app` names an app that sends it for
        the person or bot user. `chips` is the rich-text element, such as `canvas`, that its links become.
        """
        await self.join(person, channel)
        author = self.workspace.people[person]
        team = self.workspace.team_of(author)
        body = {"user": person, "team": team, "client_msg_id": str(uuid.uuid4())}
        extra: Json = {"user_team": team, "source_team": team} if author.outsider else {}
        if broadcast and thread:
            extra["subtype"] = "thread_broadcast"
        if file:
            shared = File(random_id("F"), file, 1, content=b"\n", completed=True, uploader=person)
            self.workspace.files[shared.id] = shared
            extra |= {"subtype": "file_share", "files": [file_json(shared)]}
        if app:
            del body["client_msg_id"]
            bot_id = random_id("B")
            extra |= {"bot_id": bot_id, "app_id": random_id("A"), "bot_profile": {"id": bot_id, "name": app}}
        content = compose(self.workspace, typed_text)
        return await self._publish(channel, body | extra | _with_chips(content, chips or "link"), thread, at)

    async def edit(self, channel: str, ts: str, typed_text: str) -> None:
        self.rewrite(self.message(channel, ts), compose(self.workspace, typed_text))
        await self.settle()

    async def delete(self, channel: str, ts: str) -> None:
        self.remove(self.message(channel, ts))
        await self.settle()

    async def unfurl(self, channel: str, ts: str, title: str = "A page") -> None:
        """Adds a link's preview, which reaches the app as a change although nobody edited anything."""
        message = self.message(channel, ts)
        if not (link := re.search(r"<(https?://[^|>]+)", message.body["text"])):
            raise LookupError(f"Message {ts} has no link")
        preview = {
            "id": 1,
            "from_url": link[1],
            "original_url": link[1],
            "title": title,
            "title_link": link[1],
        }
        self.change(message, message.body | {"attachments": [preview | {"text": title, "fallback": title}]})
        await self.settle()

    async def workflow_post(self, channel: str, typed_text: str, name: str = "Daily standup") -> str:
        """Posts as Workflow Builder does: with no user, and a bot id that differs from run to run."""
        body = {"subtype": "bot_message", "username": name, "bot_id": random_id("B"), "app_id": "A0WORKFLOW"}
        return await self._publish(
            channel, body | {"workflow_id": "Wf0STANDUP"} | compose(self.workspace, typed_text)
        )

    async def workflow_submission(
        self, person: str, channel: str, answers: Mapping[str, str], name: str = "Daily standup"
    ) -> str:
        """Posts a Workflow Builder form's answers, under the first line that Slack gives them."""
        lines = [f"*{name}* submission from @{self.workspace.name_of(person)}"]
        lines += [f"*{question}*\n{answer}" for question, answer in answers.items()]
        return await self.workflow_post(channel, "\n".join(lines), name)

    async def geekbot_post(self, channel: str, name: str, answers: Mapping[str, str]) -> str:
        """Posts as Geekbot does: with the author named in words only, and the answers in attachments."""
        body = {
            "subtype": "bot_message",
            "bot_id": "B0GEEKBOT",
            "username": name,
            "text": f"*{escape(name)}* posted an update for *Daily Standup*",
            "attachments": [
                {
                    "id": number,
                    "title": question,
                    "text": encode(self.workspace, answer),
                    "mrkdwn_in": ["text"],
                }
                for number, (question, answer) in enumerate(answers.items(), 1)
            ],
        }
        return await self._publish(channel, body)

    def message(self, channel: str, ts: str) -> Message:
        if message := self.workspace.channels[channel].messages.get(ts):
            return message
        raise LookupError(f"There is no message {ts} in {channel}")

    def reactions(self, channel: str, ts: str) -> list[str]:
        return list(self.message(channel, ts).reactions)

    async def _publish(
        self, channel: str, body: Json, thread: str | None = None, at: datetime | None = None
    ) -> str:
        parent = self.message(channel, thread).ts if thread else None
        message = self.post(self.workspace.channels[channel], body, parent, at)
        await self.settle()
        return message.ts


def _with_chips(value: Any, kind: str) -> Any:
    """Rich text with each link as an element of that kind, which has `text` only if the link had a label."""
    if isinstance(value, dict):
        changed = {key: _with_chips(item, kind) for key, item in value.items()}
        return changed | {"type": kind} if value.get("type") == "link" else changed
    return [_with_chips(item, kind) for item in value] if isinstance(value, list) else value
