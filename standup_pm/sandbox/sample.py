"""An invented team with four weeks of conversation, for the demo."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from importlib.resources import files
from typing import Any

import yaml

from standup_pm.sandbox.clock import Clock
from standup_pm.sandbox.slack import SlackSandbox
from standup_pm.sandbox.trackers import Board, user_of

PROJECTS = ("BIKE", "bikes/app")
_STANDUP_BEGINS = time(9, 5, tzinfo=UTC)
_BETWEEN_MESSAGES = timedelta(minutes=6)
_SPEAKER = re.compile(
    r"(?P<name>\w+)(?: starts (?P<starts>\w+)| (?P<replies>replies)(?: in (?P<thread>\w+))?)?"
)


@dataclass(frozen=True)
class Suggestion:
    """Something for a visitor to try as `person`: text to fill in or `send`, or a tab that it `opens`."""

    title: str
    person: str
    text: str
    send: bool = False
    opens: str | None = None


@dataclass(frozen=True)
class Sample:
    """The invented team's ids in the sandbox, with its decisions and the demo's suggestions."""

    channel: str
    manager: str
    people: dict[str, str]  # name -> id
    decisions: list[tuple[str, str]]  # who, and the words to send after /decide
    suggestions: list[Suggestion]


async def populate(slack: SlackSandbox, board: Board, clock: Clock) -> Sample:
    """Adds the team and its history, which ends with the last standup that is over by the clock."""
    story = yaml.safe_load(files("standup_pm.sandbox").joinpath("sample.yml").read_text(encoding="utf-8"))
    manager = slack.add_person(story["manager"], admin=True)
    people = {story["manager"]: manager} | {name: slack.add_person(name) for name in story["engineers"]}
    channel = slack.add_channel(story["channel"])
    slack.workspace.channels[channel].members.extend(people.values())

    newest = _last_standup(clock(), lasting=_BETWEEN_MESSAGES * len(story["days"][0]))
    threads: dict[str, str] = {}  # name -> ts
    for offset, messages in sorted(story["days"].items()):
        at = datetime.combine(_working_day(newest, offset), _STANDUP_BEGINS)
        previous = None
        for message in messages:
            [(who, text)] = message.items()
            if not (speaker := _SPEAKER.fullmatch(who)):
                raise ValueError(
                    f"Cannot read {who!r} on day {offset}. The top of sample.yml lists the forms."
                )
            parent = threads[speaker["thread"]] if speaker["thread"] else speaker["replies"] and previous
            ts = await slack.say(people[speaker["name"]], channel, _dated(text, newest), parent, at=at)
            if speaker["starts"]:
                threads[speaker["starts"]] = ts
            previous = parent or ts
            at += _BETWEEN_MESSAGES

    for change in story["tracker"]:
        _track(board, change, people, newest)
    return Sample(
        channel=channel,
        manager=manager,
        people=people,
        decisions=[
            (people[name], text) for decision in story["decisions"] for name, text in decision.items()
        ],
        suggestions=[
            Suggestion(**each | {"person": people[each["person"]]}) for each in story["suggestions"]
        ],
    )


def _track(board: Board, change: dict[str, Any], people: dict[str, str], newest: date) -> None:
    at = datetime.combine(_working_day(newest, change.pop("day")), _STANDUP_BEGINS)
    change |= {role: user_of(people[change[role]]) for role in change.keys() & {"assignee", "reviewer"}}
    if "pull" in change:
        board.pull(change.pop("pull"), at, **change)
    else:
        board.ticket(change.pop("ticket"), at, **change)


def _last_standup(now: datetime, lasting: timedelta) -> date:
    day = now.astimezone(UTC).date()
    over = day.weekday() < 5 and datetime.combine(day, _STANDUP_BEGINS) + lasting <= now
    return day if over else _working_day(day, -1)


def _working_day(day: date, offset: int) -> date:
    """The weekday that is `offset` weekdays after `day`, or before it if `offset` is negative."""
    step = timedelta(days=1 if offset > 0 else -1)
    for _ in range(abs(offset)):
        day += step
        while day.weekday() >= 5:
            day += step
    return day


def _dated(text: str, newest: date) -> str:
    """Replaces `{day N}` with the date N working days from the newest standup, and `{weekday N}` with its name."""

    def spelled(placeholder: re.Match[str]) -> str:
        day = _working_day(newest, int(placeholder[2]))
        return f"{day:%A}" if placeholder[1] == "weekday" else f"{day.day} {day:%B}"

    return re.sub(r"\{(day|weekday) (-?\d+)\}", spelled, text)
