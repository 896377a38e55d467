"""Reading a change of a channel's settings."""

import re
from collections.abc import Callable
from dataclasses import fields, replace
from datetime import time
from typing import Any

from bot.core.calendar import public_holidays
from bot.core.channels import ChannelSettings, Nudges, Thresholds
from bot.core.errors import UserError
from bot.core.text import MENTION, mentioned
from bot.language.dates.names import DAYS_IN, full_name, parse_weekdays
from bot.language.schedules import parse_time, parse_zone

LARGEST_THRESHOLD = 60
LONGEST_QUESTION = 150
MOST_EXTRA_QUESTIONS = 5
RETENTION_DAYS = range(7, 3651)


def parse_holidays(text: str) -> str | None:
    """Parse a country or region code such as `DE` or `DE-BY`. `none` gives None."""
    code = text.strip().upper()
    if code in ("NONE", "OFF"):
        return None
    try:
        if re.fullmatch(r"[A-Z]{2,3}(?:-\w+)?", code):
            public_holidays(code)
            return code
    except NotImplementedError:
        pass
    raise UserError(
        f"I have no public holidays for “{text}”. Use a country code such as `DE`, "
        "one with a region such as `DE-BY`, or `none`."
    )


def parse_nudges(text: str) -> Nudges:
    try:
        return Nudges(text.strip().lower())
    except ValueError:
        raise UserError(f"Nudges can be `private`, `channel` or `off`, not “{text}”.") from None


def parse_retention(text: str) -> int | None:
    """Parse a retention period such as `180 days` or `2y` into days. `keep` gives None."""
    wanted = text.strip().lower()
    if wanted in ("keep", "forever", "off", "none"):
        return None
    match = re.fullmatch(r"([0-9]{1,4}) ?([a-z]*)", wanted)
    unit = match and full_name(match[2], DAYS_IN)
    if match and unit and (days := int(match[1]) * DAYS_IN[unit]) in RETENTION_DAYS:
        return days
    raise UserError(
        f"“{text}” is not a retention period. Give one from 7 days to 10 years, such as `180 days`, or `keep`."
    )


def parse_threshold(text: str) -> int:
    if re.fullmatch(r"[0-9]{1,3}", text.strip()) and 1 <= int(text) <= LARGEST_THRESHOLD:
        return int(text)
    raise UserError(f"“{text}” should be a whole number from 1 to {LARGEST_THRESHOLD}.")


def parse_on_off(text: str) -> bool:
    if (word := text.strip().lower()) not in ("on", "off"):
        raise UserError(f"That can be `on` or `off`, not “{text}”.")
    return word == "on"


def parse_reminder_time(text: str) -> time | None:
    """Parse a time of day. `start` gives None, which means the start of each person's day."""
    return None if text.strip().lower() == "start" else parse_time(text)


def parse_reminder_days(text: str) -> frozenset[int] | None:
    """Parse days of the week. `all` gives None, which means every working day."""
    return None if text.strip().lower() == "all" else parse_weekdays(text)


def parse_question(text: str) -> str:
    question = " ".join(text.split())
    if not 0 < len(question) <= LONGEST_QUESTION or mentioned(question):
        raise UserError(f"A question needs 1 to {LONGEST_QUESTION} characters, and cannot mention anyone.")
    return question


def parse_extra_questions(text: str) -> tuple[str, ...]:
    """Parse questions given one to a line, or with `|` between them."""
    if text.strip().lower() == "none":
        return ()
    questions = dict.fromkeys(parse_question(each) for each in re.split(r"[|\n]", text) if each.strip())
    if len(questions) > MOST_EXTRA_QUESTIONS:
        raise UserError(f"The form has room for {MOST_EXTRA_QUESTIONS} extra questions. Leave some out.")
    return tuple(questions)


def parse_observers(text: str) -> frozenset[str]:
    """The ids of the people who are mentioned in a list of observers."""
    if MENTION.sub("", text).replace(",", "").strip().lower() not in ("", "and", "none"):
        raise UserError("Mention each observer with `@`, or write `none`.")
    return frozenset(mentioned(text))


# The name that people type: the field, how it is read, and an example.
_SETTINGS: dict[str, tuple[str, Callable[[str], Any], str]] = {
    "timezone": ("timezone", parse_zone, "Europe/Berlin"),
    "digest": ("digest_at", parse_time, "09:30"),
    "days": ("days", parse_weekdays, "sun-thu"),
    "holidays": ("holidays", parse_holidays, "DE"),
    "nudges": ("nudges", parse_nudges, "private"),
    "review": ("review", parse_on_off, "off"),
    "collect": ("collecting", parse_on_off, "on"),
    "reminder": ("remind_at", parse_reminder_time, "09:30"),
    "reminder-days": ("remind_on", parse_reminder_days, "mon,thu"),
    "observers": ("observers", parse_observers, "@someone"),
    "question-done": ("questions.done", parse_question, "What did you ship?"),
    "question-doing": ("questions.doing", parse_question, "What is next?"),
    "question-blockers": ("questions.blockers", parse_question, "Where do you need help?"),
    "extra-questions": ("questions.extra", parse_extra_questions, "Anything to demo? | How is your week?"),
    "conversation": ("conversation", parse_on_off, "off"),
    "paused": ("paused", parse_on_off, "on"),
    "retention": ("retention_days", parse_retention, "180 days"),
}
THRESHOLDS = {field.name.replace("_", "-"): field.name for field in fields(Thresholds)}


def changed(settings: ChannelSettings, text: str) -> ChannelSettings:
    """The settings after `set <name> <value>`."""
    name, *rest = text.split(maxsplit=1) or [""]
    value = "".join(rest).strip()
    name = name.lower().replace("_", "-")
    if name not in _SETTINGS and name not in THRESHOLDS:
        known = ", ".join(f"`{each}`" for each in (*_SETTINGS, *THRESHOLDS))
        problem = f"There is no setting “{name}”." if name else "Which setting?"
        raise UserError(f"{problem} Write `set timezone Europe/Berlin`, for example. I have {known}.")
    if not value:
        example = _SETTINGS[name][2] if name in _SETTINGS else "5"
        raise UserError(f"Add a value, as in `set {name} {example}`.")
    if name in THRESHOLDS:
        thresholds = replace(settings.thresholds, **{THRESHOLDS[name]: parse_threshold(value)})
        return replace(settings, thresholds=thresholds)
    field, parse, _ = _SETTINGS[name]
    if question := field.partition("questions.")[2]:
        return replace(settings, questions=replace(settings.questions, **{question: parse(value)}))
    return replace(settings, **{field: parse(value)})
