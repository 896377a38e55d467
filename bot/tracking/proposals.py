"""A task that was put to the team, and the verdict on it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum

from bot.core.team import Team
from bot.core.updates import Source
from bot.core.work import NOBODY, Work, WorkKind
from bot.language.matching import likeness, same_work, share_a_reference
from bot.language.reasons import is_circumstance
from bot.language.words import content_words
from bot.tracking.fit import Signals

LONGEST_TASK = 1000


class Verdict(StrEnum):
    """What the team did with a proposal."""

    PENDING = "pending"
    ACCEPTED = "accepted"
    OVERRIDDEN = "overridden"
    GIVEN = "given"
    """The owner was named outright."""
    DISMISSED = "dismissed"
    DECLINED = "declined"


ASSIGNING = (Verdict.ACCEPTED, Verdict.OVERRIDDEN, Verdict.GIVEN)


@dataclass(frozen=True)
class Original:
    """The version of a message that a task's words were taken from."""

    ts: str
    thread: str | None
    version: str
    author: str | None = None


@dataclass(frozen=True)
class HandOver:
    """The work that a proposal would take from its present owner."""

    owner: str
    item_ids: tuple[str, ...]
    copied: bool = True
    """The task's title was taken from the work, and not typed afresh. It is presumed so where it is not known."""


@dataclass(frozen=True)
class Proposal:
    """A task that was put to the team, with the suggested owner and the verdict."""

    id: str
    channel: str
    text: str
    asked_by: str
    source: Source
    due: date | None = None
    suggested: str | None = None
    signals: Signals | None = None
    """What the ranking saw, for it to learn from the verdict."""
    lesson: Mapping[str, float] | None = None
    """How an override moved each weight, so that its reason can take that back."""
    takes_over: HandOver | None = None
    plan: str | None = None
    private: bool = False
    """It is a hand-over that one person offered another privately."""
    verdict: Verdict = Verdict.PENDING
    owner: str | None = None
    decided_by: str | None = None
    decided_at: datetime | None = None
    reason: str | None = None
    copied_from: Original | None = None
    """None if the words were typed in a command, or are those of the work that is handed over."""

    @property
    def original(self) -> Original:
        """The message that its words stand in, which for a command is the bot's own post."""
        return self.copied_from or Original(self.source.ts, self.source.thread, self.source.ts)

    @property
    def thread(self) -> str:
        """The ts of the thread in which it is discussed."""
        return self.source.thread or self.source.ts

    @property
    def is_open(self) -> bool:
        return self.verdict in (Verdict.PENDING, Verdict.DECLINED)

    @property
    def is_a_stand_in(self) -> bool:
        """Whether its owner was chosen over the suggested one only for having the time."""
        return self.verdict is Verdict.OVERRIDDEN and is_circumstance(self.reason or "")

    @property
    def parties(self) -> tuple[str | None, str | None]:
        """The people whose work it changes: the new owner and the old one."""
        return self.owner, self.takes_over.owner if self.takes_over else None

    def taking_over(self, work: Work, today: date, copied: bool = True) -> "Proposal":
        """A copy that hands this work over.

        The work's date goes with it unless it has passed, so that nobody is late on the day that they start.
        """
        still_due = work.due if work.due and work.due >= today else None
        hand_over = HandOver(work.owner, work.item_ids, copied)
        return replace(self, takes_over=hand_over, due=self.due or still_due)


def open_work_like(team: Team, proposal: Proposal) -> Work | None:
    """The open task that the proposal's words stand for, if it is someone's already."""
    same = (
        work
        for work in team.work
        if work.kind is WorkKind.TASK
        and (work.assigned or not work.routine)
        and proposal.id not in work.item_ids
        if same_work(proposal.text, work.text)
    )
    return max(same, key=lambda each: likeness(proposal.text, each.text), default=None)


def given_already(team: Team, proposal: Proposal) -> Work | None:
    """The open work that someone was given in these very words, or under the same ticket or link."""
    words = set(content_words(proposal.text))

    def is_the_same(text: str) -> bool:
        has_its_words = bool(words) and words == set(content_words(text)) and same_work(proposal.text, text)
        return text == proposal.text or has_its_words or share_a_reference(proposal.text, text)

    given = (work for work in team.work if work.assigned and work.owner != NOBODY)
    others = (work for work in given if proposal.id not in work.item_ids)
    return next((work for work in others if any(map(is_the_same, work.wordings))), None)
