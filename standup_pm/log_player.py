"""Plays a standup log in the sandbox, and reports what the bot said."""

import re
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from bot.adapters.files.lines import DEFAULT_TEAM, Clicked, Deactivated, Deleted, Edited, Line, Said, Tracked
from bot.adapters.slack.client import key_of
from bot.core.errors import UserError
from bot.core.posts import PostKind
from bot.core.text import with_names
from bot.core.work import NOBODY
from standup_pm.sandbox.slack import Sent
from standup_pm.sandbox.trackers import Board, user_of
from standup_pm.simulated_trackers import link_all, match, poll
from standup_pm.simulation import Simulation

_NAMED = re.compile(r"(?<![\w/])@(?!(?:pm|channel|here|everyone)\b)(\w+)(?![\w/-])")


@dataclass(frozen=True)
class ReplayedMessage:
    """A message that the bot sent during a replay, with the claims that it made."""

    at: datetime
    to: str
    kind: PostKind
    text: str
    in_thread: bool
    details: dict[str, Any]


@dataclass
class LogPlayer:
    """Acts out a log's lines in a simulation, at their own times."""

    simulation: Simulation
    board: Board
    path: Path
    lines: Sequence[Line]
    warn: Callable[[str], None]
    _people: dict[str, str] = field(default_factory=dict)
    _channels: dict[str, str] = field(default_factory=dict)
    _messages: dict[str, tuple[str, str]] = field(default_factory=dict)
    _reported: int = 0

    async def play(self) -> AsyncIterator[list[ReplayedMessage]]:
        """Yields, for each line, what the bot said since the line before."""
        for line in self.lines:
            if isinstance(line, Said):
                self._person(line.author)
        for line in self.lines:
            await self.simulation.run_until(line.at)
            earlier = await self._new_messages()
            try:
                await self._act(line)
            except LookupError as error:
                raise UserError(f"{self.path}, line {line.number}: {error}.") from None
            await self.simulation.run_until(line.at)
            yield earlier + await self._new_messages()

    async def _act(self, line: Line) -> None:
        slack = self.simulation.slack
        match line:
            case Said():
                await self._say(line, await self._channel(line))
            case Edited():
                await slack.edit(*self._message(line.id), line.text)
            case Deleted():
                await slack.delete(*self._message(line.id))
            case Clicked():
                value = await self._participant(line.value) if line.value else None
                try:
                    await slack.click(await self._participant(line.author), line.label, value)
                except LookupError as error:
                    # Which buttons there are depends on what the bot said, so the file is not at fault.
                    self.warn(f"{self.path}, line {line.number}: {error}. That click is left out.")
            case Deactivated():
                await slack.deactivate(self._person(line.person))
            case Tracked():
                await self._track(line)

    async def _track(self, line: Tracked) -> None:
        channel, changes = await self._opened(DEFAULT_TEAM), dict[str, Any](line.changes)
        for role in changes.keys() & {"assignee", "author", "reviewer", "reviewed_by"}:
            person = self._person(changes.pop(role).removeprefix("@"))
            await match(self.simulation, [person])
            changes["assignee" if role == "author" else role] = user_of(person)
        # GitHub gives times to the second, and the change must come after the line before.
        clock = self.simulation.clock
        clock.move_to(clock() + timedelta(microseconds=-clock().microsecond % 1_000_000))
        (self.board.pull if line.is_pull else self.board.ticket)(line.key, **changes)
        await poll(self.simulation, channel)

    async def _say(self, line: Said, channel: str) -> None:
        slack, author, ts = self.simulation.slack, self._person(line.author), None
        for name in _NAMED.findall(line.text):
            # "@Kit" can be the start of "@Kit Lee", but not of "@Kitty".
            if not any(re.match(rf"{name}\b", known, re.IGNORECASE) for known in self._people):
                await slack.join(self._person(name), channel)
        if line.is_command:
            before = len(slack.sent)
            await slack.command(author, channel, line.text)
            await self.simulation.settle()
            # A command leaves no message of its own, so its id names what the bot posted for it.
            ts = next(
                (sent.ts for sent in slack.sent[before:] if not sent.only_for and not sent.thread), None
            )
        else:
            parent = slack.message(*self._message(line.thread)) if line.thread else None
            ts = await slack.say(author, channel, line.text, (parent.thread or parent.ts) if parent else None)
        if line.id and ts:
            self._messages[line.id] = channel, ts

    async def _channel(self, line: Said) -> str:
        return self._message(line.thread)[0] if line.thread else await self._opened(line.team)

    async def _opened(self, team: str) -> str:
        """A team's channel, which is made with the bot in it when it is first needed."""
        if team not in self._channels:
            slack = self.simulation.slack
            channel = self._channels[team] = slack.add_channel(team)
            authors = [each.author for each in self.lines if isinstance(each, Said) and each.team == team]
            for name in dict.fromkeys(authors):
                await slack.join(self._person(name), channel)
            await slack.invite_bot(channel, self._person(authors[0] if authors else "Someone"))
            await self.simulation.settle()
            if team == DEFAULT_TEAM and self.simulation.bot.offered.projects:
                await link_all(self.simulation, channel)
        return self._channels[team]

    def _person(self, name: str) -> str:
        if name not in self._people:
            self._people[name] = self.simulation.slack.add_person(name)
        return self._people[name]

    async def _participant(self, name: str) -> str:
        """The id of someone who clicks or is picked. If they never post, they are put in every channel."""
        if name not in self._people:
            for channel in self._channels.values():
                await self.simulation.slack.join(self._person(name), channel)
        return self._person(name)

    def _message(self, id: str) -> tuple[str, str]:
        if id not in self._messages:
            raise LookupError(f"“{id}” names a command that left no message in the channel")
        channel, ts = self._messages[id]
        if ts not in self.simulation.slack.workspace.channels[channel].messages:
            raise LookupError(f"“{id}” has been deleted by then. Remove this line, or the deletion")
        return channel, ts

    async def _new_messages(self) -> list[ReplayedMessage]:
        sent, self._reported = self.simulation.slack.sent[self._reported :], len(self.simulation.slack.sent)
        return [await self._describe(each) for each in sent]

    async def _describe(self, sent: Sent) -> ReplayedMessage:
        workspace = self.simulation.slack.workspace
        async with self.simulation.bot.ledger.begin() as tx:
            post = await tx.posts.get(key_of(sent.blocks) or "")
            details = dict(post.claims) if post else {}
            risks = details.get("risks", ())
            work = await tx.work.some(sent.channel, (risk["work"] for risk in risks)) if risks else {}
        if details.get("owner"):
            details["owner"] = workspace.name_of(details["owner"])
        for risk in risks:
            found = work.get(risk.pop("work"))
            risk["person"] = None if risk["person"] == NOBODY else workspace.name_of(risk["person"])
            risk["text"] = with_names(found.text, workspace.name_of) if found else ""
        to = (
            f"@{workspace.name_of(sent.only_for)}"
            if sent.only_for
            else f"#{workspace.channels[sent.channel].name}"
        )
        return ReplayedMessage(
            sent.at, to, post.kind if post else PostKind.OTHER, sent.text, bool(sent.thread), details
        )
