"""Reading the text of `/pm milestone` and `/pm sprint`."""

import re
from datetime import date

from bot.core.calendar import DAY
from bot.core.errors import UserError
from bot.core.milestones import LONGEST_NAME, LONGEST_REASON, Announcement, Change
from bot.core.text import bare
from bot.language.cues import pattern, plain
from bot.language.dates.due import too_far
from bot.language.dates.grammar import unclear
from bot.language.dates.names import LENGTH, days_in
from bot.language.dates.years import days_with_years

LONGEST_COMMAND = 1000
SHORTEST_SPRINT, LONGEST_SPRINT, USUAL_SPRINT = 5, 42, 14

_ENDINGS = {
    Change.MET: r"done|met|shipped|launched|finished|completed?",
    Change.DROPPED: r"drop(?:ped)?|cancel(?:l?ed)?|delete|remove",
}
_BECAUSE = re.compile(r"(?:[,;:]| [-–—])? (?:because|since|reason:) ", re.I)
_BEFORE_THE_DATE = re.compile(
    r"(?:[ ,:=–—-]+(?:by|on|to|for|due|is|now|until|moves?|moved|the))*[ ,:=–—>-]*$", re.I
)
_VERB = re.compile(r"(?:set|move|add|create|new)\s+(?=\S)")


def milestone_command(text: str, today: date, pm: str) -> Announcement | str:
    """What the text says to do, or only the name in it if it asks how a milestone stands."""
    text, reason = [*_BECAUSE.split(_tidied(text), maxsplit=1), ""][:2]
    dates = days_with_years(plain(text), today)
    for change, words in _ENDINGS.items():
        match = re.fullmatch(rf"(?P<name>.+?)(?: is)? (?:{words})|(?:{words}) (?P<after>.+)", text, re.I)
        if match and (match["name"] or not dates):
            return Announcement(
                change, (match["name"] or match["after"]).strip("“”\"' "), reason=_reason(reason)
            )
    if not dates:
        if no_date := re.search(r" (?:by|due) (.+)$", text):
            raise unclear(no_date[1])
        return text.strip("“”\"' ")
    first = next(
        (e for e in reversed(dates) if re.search(r"\b(?:by|due) (?:the )?$", text[: e.start], re.I)),
        dates[-1],
    )
    last = next(each for each in reversed(dates) if each.start >= first.start)
    if last.days is None:
        raise unclear(text[last.start : last.end])
    name = re.sub(r" from .*\d.*$", "", _BEFORE_THE_DATE.sub("", " " + text[: first.start]).strip())
    name = _VERB.sub("", name, count=1) if _VERB.match(name) else name
    reason = reason or text[last.end :].strip(" ,;:.-–—()")
    return Announcement(
        Change.DATED, checked_name(name, pm), checked_day(last.days.last, today), reason=_reason(reason)
    )


def sprint_command(text: str, today: date, pm: str) -> Announcement:
    word, _, rest = _tidied(text).partition(" ")
    example = f"`{pm} sprint start Monday for 2 weeks: customers can export invoices`"
    if word.lower() in ("stop", "end", "off") and not rest:
        return Announcement(Change.SPRINT_STOPPED)
    if word.lower().rstrip(":") == "goal" and rest:
        return Announcement(Change.SPRINT_GOAL, _reason(rest.lstrip(": ")))
    if word.lower().rstrip(":") != "start":
        raise UserError(f"Write {example}, `{pm} sprint goal …` or `{pm} sprint stop`.")
    when, _, goal = (":" * word.endswith(":") + rest).partition(":")
    length = pattern(rf"(?:for )?{LENGTH}").search(when.lower())
    days = days_in(length) if length else USUAL_SPRINT
    # Ten days are two working weeks, and a sprint of whole weeks always starts on the same weekday.
    days = days // 5 * 7 if length and length["unit"] == "day" and days % 5 == 0 else days
    days = days // 7 * 7 if length and length["unit"] == "month" else days
    if not SHORTEST_SPRINT <= days <= LONGEST_SPRINT:
        raise UserError(f"A sprint lasts from one week to six. For example: {example}")
    when = (when[: length.start()] + when[length.end() :] if length else when).strip(" ,")
    return Announcement(
        Change.SPRINT_STARTED, _reason(goal.strip()), _first_day(when, today, days, example), length=days
    )


def checked_name(name: str, pm: str) -> str:
    name = " ".join(name.split()).strip("“”\"' ")
    if not any(map(str.isalnum, bare(name))):
        raise UserError(f"What is it called? For example: `{pm} milestone Spring launch by 3 May`")
    if len(name) > LONGEST_NAME:
        raise UserError(f"A milestone's name can have {LONGEST_NAME} characters. Shorten it.")
    return name


def checked_day(day: date, today: date) -> date:
    if distance := "in the past" if day < today else too_far(day, today):
        raise UserError(
            f"{day:%d %B %Y} is {distance}, so it can't be a milestone's date. Check the day and the year."
        )
    return day


def _first_day(when: str, today: date, length: int, example: str) -> date:
    """A sprint may have begun already, so a day of the month is looked for from one sprint ago."""
    when = re.sub(r"^(?:on|from) ", "", when, flags=re.I)
    if not when or when.lower() == "now":
        return today
    dates = days_with_years(plain(when), today - length * DAY if any(map(str.isdigit, when)) else today)
    if not dates or dates[-1].days is None or when[: dates[0].start].strip() or when[dates[-1].end :].strip():
        raise UserError(f"I can't tell when “{when}” is. Write it like {example}")
    day = dates[-1].days.first
    if abs(day - today) > 3 * LONGEST_SPRINT * DAY:
        raise UserError(
            f"{day:%d %B %Y} is too far from today. Give the first day of this sprint or of the next."
        )
    return day


def _tidied(text: str) -> str:
    if len(text) > LONGEST_COMMAND:
        raise UserError(f"That is over {LONGEST_COMMAND:,} characters. Shorten it.")
    return " ".join(text.split())


def _reason(text: str) -> str:
    if len(text) > LONGEST_REASON:
        raise UserError(f"A reason or a goal can have {LONGEST_REASON} characters. Shorten it.")
    return text
