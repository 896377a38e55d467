"""How similar work went for the proposed owner. What went badly is for the asker alone."""

from bot.adapters.slack.blocks import context, section
from bot.adapters.slack.formatter import Formatter, count, date_words
from bot.core.posts import Block
from bot.tracking.track_record import Episode, Outcome, TrackRecord

ONLY_YOU = "Only you see this. Days on which they were blocked or away do not count."
_LONGEST_TITLE = 80


def in_private(fmt: Formatter, person: str, record: TrackRecord | None) -> list[Block]:
    """The note for the asker, which is empty unless something went badly."""
    if not (record and record.went_badly):
        return []
    bad, name = record.went_badly, fmt.name(person)
    how = (
        "ran late" if all(e.outcome in (Outcome.LATE, Outcome.OVERDUE) for e in bad) else "did not go to plan"
    )
    if len(record.episodes) == 1:
        which = f"{name}'s last task like this"
    else:
        which = f"{name}'s last {count(len(record.episodes), 'task')} like this"
        which = f"{len(bad)} of {which}" if record.went_well else which
    lines = (f"• {_episode(fmt, each)}" for each in record.episodes)
    return [section(f":hourglass: *Worth knowing:* {which} {how}.", *lines), context(ONLY_YOU)]


def went_well(fmt: Formatter, record: TrackRecord | None) -> str:
    """The line for the channel on similar tasks that met their dates. It is empty if there are none."""
    if not (record and (good := record.went_well)):
        return ""
    links = ", ".join(_when(fmt, each) for each in good)
    return f"Finished {count(len(good), 'task')} like this on time ({links})"


def _episode(fmt: Formatter, episode: Episode) -> str:
    work, when = episode.work, _when(fmt, episode)
    due, now_due = (fmt.day(day) if day else "" for day in (episode.due, work.due))
    went = {
        Outcome.ON_TIME: f"was finished on time ({when})",
        Outcome.LATE: f"was due {due}, and was finished late ({when})",
        Outcome.OVERDUE: f"was due {due}, and was still open on {when}",
        Outcome.MOVED: f"slipped from {due} to {now_due} ({when})",
        Outcome.HANDED_OVER: f"was handed over unfinished ({when})",
    }[episode.outcome]
    reason = f" {fmt.fact(episode.reason)}." if episode.reason else ""
    return f"{fmt.quote(work.text, _LONGEST_TITLE)} {went}.{reason}"


def _when(fmt: Formatter, episode: Episode) -> str:
    return fmt.link(episode.source) if episode.source else date_words(episode.day, fmt.team.today)
