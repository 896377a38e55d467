"""How a milestone stands, in the bot's own plain words."""

from collections import Counter
from dataclasses import replace

from bot.adapters.slack.formatter import count, day_words, listed, period_words
from bot.core.team import Team
from bot.core.work import NOBODY
from bot.tracking.facts import Fact, work_fact
from bot.tracking.forecasts import LEAST_FINISHED, Forecast
from bot.tracking.milestones.outlook import Danger, Outlook, Threat, Verdict

NOT_FOR_A_WAIT = "That does not allow for an open wait, so it may well be later."
_DANGERS = {
    Danger.NO_OWNER: "with no owner",
    Danger.OWNER_AWAY: "whose owner is away",
    Danger.DUE_AFTER: "due after it",
    Danger.OVERDUE: "overdue",
    Danger.STALLED: "stalled",
}


def in_a_sentence(team: Team, found: Outlook) -> str:
    """The verdict with its grounds, as in "at risk: 1 open wait"."""
    grounds = _grounds(team, found)
    return f"{found.verdict}: {grounds}" if grounds else found.verdict


def progress(found: Outlook) -> str:
    known = len(found.done) + len(found.left)
    return f"{len(found.done)} of {count(known, 'known task')} done" if known else ""


def forecast_words(team: Team, forecast: Forecast | None, finished: int, what: str = "it") -> str:
    """A forecast as a sentence, or why there is none."""
    if forecast:
        likely, latest = (day_words(day, team.today) for day in (forecast.likely, forecast.latest))
        if likely == latest:
            return f"Going by this team's history, {what} is done by {latest}, at least 85 times in 100."
        return f"Going by this team's history, {what} is likely done by {likely}, and 85 times in 100 by {latest}."
    if finished < LEAST_FINISHED:
        return f"I can't forecast yet: I have seen {finished} of the {LEAST_FINISHED} finished tasks that it takes."
    return "I can't forecast that: almost no finished task here has been open for as long."


def milestone_forecast(team: Team, found: Outlook) -> str:
    is_held_up = found.forecast and any(threat.danger is Danger.WAIT for threat in found.threats)
    words = forecast_words(team, found.forecast, found.finished_before, "the known work")
    return words + f" {NOT_FOR_A_WAIT}" * bool(is_held_up)


def threat_fact(team: Team, threat: Threat) -> Fact:
    """The work, with what is wrong with it."""
    work = threat.work
    if threat.away:
        wrong = f"away {period_words(threat.away, team.today)}"
    elif threat.danger is Danger.NO_OWNER:
        wrong = "" if work.owner == NOBODY else "owner has left"
    elif threat.danger is Danger.STALLED:
        wrong = f"open for {team.age(work.first.at)} working days"
    else:
        wrong = {Danger.DUE_AFTER: "after the date", Danger.OVERDUE: "overdue"}.get(threat.danger, "")
    return replace(work_fact(work), risk=wrong)


def _grounds(team: Team, found: Outlook) -> str:
    has_passed = found.milestone.day < team.today
    if found.verdict is Verdict.LATE:
        return (
            f"the date has passed with {count(len(found.left) or len(found.threats), 'item')} open"
            + ", and I have not heard that it was met" * found.milestone.is_only_heard
        )
    if found.verdict is Verdict.AT_RISK:
        kinds = Counter(threat.danger for threat in found.threats)
        parts = [
            f"{count(number, 'task')} {_DANGERS[kind]}" if kind in _DANGERS else count(number, "open wait")
            for kind, number in kinds.items()
        ]
        parts += ["a doubt that was voiced"] * bool(found.doubts)
        return listed(parts + ["a forecast that is after the date"] * found.is_forecast_late)
    others = count(len(found.other_waits), "open wait")
    if found.verdict is Verdict.ON_TRACK:
        if found.forecast and found.forecast.latest > found.milestone.day:
            return "I see nothing in its way, but the forecast leaves little room"
        return "I see nothing in its way" if found.left else "all the work that I know of is done"
    if found.verdict is not Verdict.UNKNOWN:
        return ""
    if has_passed:
        all_done = "its known work is done" if found.done and not found.left else "the date has passed"
        return f"{all_done}, but nobody has said that it was met"
    if team.channel.read_until is None:
        return "I am still reading this channel"
    if found.unheard:
        return f"there has been no word lately of {count(len(found.unheard), 'open item')}"
    if found.unstarted:
        return f"I know of no work on {count(len(found.unstarted), 'thing')} that it is said to need"
    if found.left:
        return f"nothing holds up its known work, but {others} in this channel may bear on it"
    return "I know of no open work for it" if found.done else "I know of no work for it"
