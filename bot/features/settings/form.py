"""A channel's settings as the values of a form, and back."""

from collections.abc import Mapping
from dataclasses import asdict

from bot.core.calendar import WEEKDAYS
from bot.core.channels import ChannelSettings
from bot.core.errors import UserError
from bot.core.ids import stable_id
from bot.features.settings.rules import changed

LINKS = "links"
"""The field for linked trackers, which are not among the settings."""
# What a field means when it is left empty.
_EMPTY = {
    "holidays": "none",
    "reminder": "start",
    "reminder-days": "all",
    "observers": "none",
    "extra-questions": "none",
    "retention": "keep",
}


def values_of(settings: ChannelSettings) -> dict[str, str]:
    """The settings as text, by the names that `/pm set` takes. Several choices are joined with commas."""
    questions = settings.questions
    return {
        "paused": "on" if settings.paused else "off",
        "timezone": settings.timezone,
        "days": _days(settings.days),
        "holidays": settings.holidays or "",
        "digest": f"{settings.digest_at:%H:%M}",
        "nudges": settings.nudges.value,
        "review": "on" if settings.review else "off",
        "collect": "on" if settings.collecting else "off",
        "reminder": f"{settings.remind_at:%H:%M}" if settings.remind_at else "",
        "reminder-days": _days(settings.remind_on or frozenset()),
        "observers": ",".join(sorted(settings.observers)),
        "question-done": questions.done,
        "question-doing": questions.doing,
        "question-blockers": questions.blockers,
        "extra-questions": "\n".join(questions.extra),
        **{name.replace("_", "-"): str(value) for name, value in asdict(settings.thresholds).items()},
        "conversation": "on" if settings.conversation else "off",
        "retention": f"{settings.retention_days} days" if settings.retention_days else "",
    }


def with_values(settings: ChannelSettings, values: Mapping[str, str]) -> ChannelSettings:
    """The settings with the form's values applied."""
    for name, value in (each for each in values.items() if each[0] != LINKS):
        typed = (
            " ".join(f"<@{each}>" for each in value.split(",")) if name == "observers" and value else value
        )
        if not (typed or name in _EMPTY):
            raise UserError("This cannot be left empty.")
        settings = changed(settings, f"{name} {typed or _EMPTY[name]}")
    return settings


def problems(values: Mapping[str, str]) -> dict[str, str]:
    """The error in each value that cannot be used, by field."""
    found = {}
    for name, value in values.items():
        try:
            with_values(ChannelSettings(), {name: value})
        except UserError as error:
            # Slack shows a field's error as plain text.
            found[name] = str(error).replace("`", "")
    return found


def fingerprints(settings: ChannelSettings) -> dict[str, str]:
    """A hash of each value, to tell later which fields were touched. A form has too little room for the values."""
    return {name: stable_id(value) for name, value in values_of(settings).items()}


def touched(values: Mapping[str, str], shown: Mapping[str, str]) -> dict[str, str]:
    """The values that differ from those that the form was opened with, whose fingerprints are `shown`."""
    entered = fingerprints(with_values(ChannelSettings(), values))
    return {
        name: value for name, value in values.items() if name != LINKS and entered[name] != shown.get(name)
    }


def differences(old: ChannelSettings, new: ChannelSettings) -> list[str]:
    """The names of the settings that differ."""
    before = values_of(old)
    return [name for name, value in values_of(new).items() if value != before[name]]


def _days(days: frozenset[int]) -> str:
    return ",".join(WEEKDAYS[day] for day in sorted(days))
