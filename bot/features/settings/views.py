"""The form with all of a channel's settings, and the announcement of a change."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial

from bot.adapters.slack.actions import Form
from bot.adapters.slack.blocks import context, header, message, section
from bot.adapters.slack.formatter import Formatter, listed, weekdays
from bot.adapters.slack.forms import View, field, form, one_of, option, people_picker, text_box
from bot.core.calendar import WEEKDAYS
from bot.core.channels import ChannelSettings, Nudges, Thresholds
from bot.core.posts import Block, Message
from bot.features.settings.form import values_of
from bot.features.settings.rules import LARGEST_THRESHOLD, LONGEST_QUESTION


@dataclass(frozen=True)
class Field:
    """How one setting appears in the form."""

    label: str
    control: Callable[[str], Block]
    """Made from the present value."""
    hint: str = ""
    when_empty: str = ""
    """What no value means. Without it, the field is required."""


def _days(value: str) -> Block:
    options = [option(day, day[:3].title()) for day in WEEKDAYS]
    chosen = [each for each in options if each["value"] in value.split(",")]
    return {"type": "multi_static_select", "options": options} | _initial("options", chosen)


def _time(value: str) -> Block:
    return {"type": "timepicker"} | _initial("time", value)


def _people(value: str) -> Block:
    return people_picker(value.split(",") if value else [])


def _number(value: str) -> Block:
    bounds = {"min_value": "1", "max_value": str(LARGEST_THRESHOLD)}
    return {"type": "number_input", "is_decimal_allowed": False, "initial_value": value} | bounds


def _initial(what: str, value: object) -> Block:
    return {f"initial_{what}": value} if value else {}


_line = partial(text_box, longest=LONGEST_QUESTION, multiline=False)
_state = partial(one_of, {"off": "Running", "on": "Paused"})
_switch = partial(one_of, {"on": "On", "off": "Off"})
_nudges = partial(
    one_of, {Nudges.PRIVATE: "In private", Nudges.CHANNEL: "In the digest too", Nudges.OFF: "Off"}
)

GROUPS: dict[str, dict[str, Field]] = {
    "Schedule": {
        "paused": Field("Status", _state, "While paused, I keep up with updates but speak only when asked."),
        "timezone": Field("Time zone", _line, "Such as Europe/Berlin or America/New_York."),
        "days": Field("Working days", _days),
        "holidays": Field(
            "Public holidays", _line, "A country such as DE, or a region such as DE-BY.", "none"
        ),
        "digest": Field("Digest time", _time, "In the time zone above."),
        "review": Field("Weekly review", _switch, "In the thread of the week's last digest."),
        "nudges": Field("Nudges", _nudges, "Suggested hand-offs for someone who has too much on."),
    },
    "Standups by form": {
        "collect": Field("Collecting", _switch, "Reminds each person, in private, to fill in a form."),
        "reminder": Field(
            "Reminder time", _time, "In each person's zone. Empty: as their day starts.", "start of the day"
        ),
        "reminder-days": Field("Reminder days", _days, "Empty: every working day.", "every working day"),
        "observers": Field("Observers", _people, "They read along, and get no reminder.", "nobody"),
        "question-done": Field("Question about finished work", _line),
        "question-doing": Field("Question about today", _line),
        "question-blockers": Field("Question about blockers", _line),
        "extra-questions": Field("Extra questions", text_box, "One a line.", "none"),
    },
    "Risks": {
        "stalled-days": Field("Days until a task is stalled", _number, "All days here are working days."),
        "stalled-updates": Field(
            "Updates until a task is stalled", _number, "Both this and the days must be reached."
        ),
        "quiet-days": Field("Days until an unmentioned blocker leaves the digest", _number),
        "slipping-days": Field("Days of silence until a missed date lapses", _number),
        "overload-tasks": Field(
            "Open tasks that can be an overload", _number, "If twice the others' median."
        ),
        "nudge-days": Field("Days between nudges to one person", _number),
    },
    "Data": {
        "conversation": Field(
            "Follow the whole conversation",
            _switch,
            "On: I keep all talk about work, and any language model reads it. Off: I keep updates only.",
        ),
        "retention": Field(
            "Keep data for",
            _line,
            "Such as 180 days. Empty: no limit. Only a workspace admin can shorten it.",
            "no limit",
        ),
    },
}
FIELDS = {name: each for group in GROUPS.values() for name, each in group.items()}


def form_for(fmt: Formatter, subject: str, links: Block | None = None) -> View:
    """The settings form, filled in with the channel's present values."""
    channel = fmt.team.channel
    values = values_of(channel.settings)
    blocks = [context(f"For <#{channel.id}>. I'll say there what you change.")]
    for title, group in GROUPS.items():
        blocks.append(header(title))
        blocks += [
            field(name, each.label, each.control(values[name]), each.hint, optional=bool(each.when_empty))
            for name, each in group.items()
        ]
    blocks += [header("Trackers"), links] if links else []
    return form(Form.SETTINGS, subject, "Channel settings", "Save", *blocks)


def announcement(fmt: Formatter, person: str, names: Sequence[str]) -> Message:
    settings, who = fmt.team.channel.settings, fmt.name(person)
    values = values_of(settings)
    changes = [f"• {FIELDS[n].label}: *{_spoken(fmt, n, values[n])}*" for n in names if n != "paused"]
    return message(
        section(_pause(fmt, who)) if "paused" in names else None,
        section(f":gear: {who} changed my settings:", *changes) if changes else None,
        None if settings.paused else context(schedule(settings)),
    )


def _pause(fmt: Formatter, who: str) -> str:
    if not fmt.team.channel.settings.paused:
        return f":arrow_forward: {who} resumed me here. I've kept up with the updates meanwhile."
    return (
        f":double_vertical_bar: {who} paused me here: no digests, reviews, reminders, reactions or private "
        "messages about this channel. I still read and keep updates, and answer when asked. "
        f"`{fmt.commands.pm} resume` ends the pause."
    )


def _spoken(fmt: Formatter, name: str, value: str) -> str:
    control = FIELDS[name].control
    if not value:
        return FIELDS[name].when_empty
    if control is _days:
        return weekdays({WEEKDAYS.index(day) for day in value.split(",")})
    if control is _people:
        return listed(map(fmt.name, value.split(",")))
    return " · ".join(map(fmt.prose, value.splitlines()))


def schedule(settings: ChannelSettings) -> str:
    """The sentence that says when the digest is posted."""
    holidays = f", except public holidays in {settings.holidays}" if settings.holidays else ""
    days = weekdays(settings.days)
    return f"Digest at {settings.digest_at:%H:%M} ({settings.timezone}), {days}{holidays}."


def settings_summary(settings: ChannelSettings) -> str:
    defaults = asdict(Thresholds())
    changed = (
        f" {name.replace('_', '-')}: {value}."
        for name, value in asdict(settings.thresholds).items()
        if value != defaults[name]
    )
    whole = f" Conversation: {'on' if settings.conversation else 'off'}."
    retention = f" Retention: {settings.retention_days} days." * bool(settings.retention_days)
    return f"{schedule(settings)} Nudges: {settings.nudges}.{whole}{_reminders(settings)}{retention}{''.join(changed)}"


def _reminders(settings: ChannelSettings) -> str:
    at = f"at {settings.remind_at:%H:%M} local time" if settings.remind_at else "as each person's day starts"
    days = f", {weekdays(settings.remind_on)}" if settings.remind_on else ""
    return f" Standup reminders {at}{days}." if settings.collecting else ""
