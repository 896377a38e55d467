"""Tying a message to the channel's open work, by its thread, a ticket, a pull request or a close likeness."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.core.updates import Basis, Item, Kind, Update
from bot.core.work import NOBODY, Work, WorkKind
from bot.language.dates.due import due_in
from bot.language.matching import (
    MOST_COMPARED,
    likeness,
    other_references,
    related,
    share_a_reference,
    telling_words,
)
from bot.language.quotes import overlap
from bot.language.reading import Remark, remarks_in
from bot.language.wording import wording

FEW_WORDS = 2


def ties(author: str, text: str, update: Update, work: Sequence[Work]) -> list[Item]:
    """The items that a message adds to work that was open when it was written, whoever owns that."""
    at = update.source.at
    was_open = [each for each in work if each.first.at < at and (each.ended is None or each.ended > at)]
    items = {item.id for item in update.reading.items}
    carried_on = [each for each in work if each.first.at < at and items.intersection(each.item_ids)]
    message = _Message(author, text, update, carried_on)
    blockers = [each for each in was_open if each.kind is WorkKind.BLOCKER][-MOST_COMPARED:]
    tasks = [each for each in was_open if each.kind is WorkKind.TASK and not each.routine]
    own = [each for each in tasks if each.owner == author][-MOST_COMPARED:]
    others = [each for each in tasks if each.owner != author][-MOST_COMPARED:]
    tied = list(message.of_own_tasks(own))
    promises = (message.of_own_promise(task, tied) for task in own)
    found = [*map(message.of_blocker, blockers), *tied, *promises, *map(message.of_others_task, others)]
    return [item for item in found if item]


@dataclass(frozen=True)
class _Message:
    """A message with the rules' reading of it."""

    author: str
    text: str
    update: Update
    carried_on: Sequence[Work]
    """The earlier work that the fold has found its items to be about."""

    @cached_property
    def remarks(self) -> list[Remark]:
        return remarks_in(self.text)

    def of_blocker(self, blocker: Work) -> Item | None:
        """Anyone's news can end a wait, and any mention keeps it alive."""
        if self._has_named(blocker):
            return None
        in_thread = self._is_in_thread_of(blocker)
        about_it = [each for each in self.remarks if in_thread or self._names_blocker(each, blocker)]
        news = next((each for each in about_it if each.is_over), None)
        # A teammate may explain what was wrong before they say that it is fixed.
        start = about_it.index(news) if news and self.author != blocker.owner else 0
        if news and not any(each.is_open for each in about_it[start:]):
            return _tie(Kind.UNBLOCKED, blocker, news.text)
        # A doubt is not enough to take a wait that holds up a release out of the digest.
        if _may_be_over(about_it) and not (blocker.holds_release or any(e.is_open for e in self.remarks)):
            return _tie(Kind.DONE, blocker)
        # Once it seems to be over, only word that it is not brings it back.
        seems_over = blocker.said_done is not None and blocker.said_done.at < self.update.source.at
        return _tie(Kind.MENTION, blocker) if any(e.is_open or not seems_over for e in about_it) else None

    def of_own_tasks(self, tasks: Sequence[Work]) -> Iterator[Item]:
        """What the rules left unread may still name a task of the author's, if only by one word."""
        named = set()
        for remark in self.remarks:
            task = _the_one_named(remark, tasks)
            if task is None or task.id in named or self._has_named(task):
                continue
            kinds = {item.kind for item in self.update.reading.items if overlap(remark.text, item.words)}
            # A finished item that the fold took for new work must not leave a promise open.
            is_promised = task.due is not None or task.action
            if remark.about(task.text).is_over and (not kinds or (is_promised and Kind.DOING not in kinds)):
                named.add(task.id)
                yield Item(Kind.DONE, remark.text, basis=Basis.TIE, refers_to=task.id)
            elif not (self.update.source.thread or kinds):
                named.add(task.id)
                moved = due_in(remark.text, self.update.source.day) if task.due else None
                yield Item(Kind.DOING, remark.text, moved, basis=Basis.TIE, refers_to=task.id)

    def of_own_promise(self, task: Work, tied: Sequence[Item]) -> Item | None:
        """A dated task that may have been reported done is not called late until its owner has been asked."""
        is_ended = task.ended_in == self.update.source or any(
            e.kind is Kind.DONE and e.refers_to == task.id for e in tied
        )
        about_it = [each.about(task.text) for each in self.remarks if _names_task(each, task) > 1]
        is_promised_again = any(item.due for item in self.update.reading.items)
        return (
            _tie(Kind.DONE, task)
            if task.due and _may_be_over(about_it) and not (is_ended or is_promised_again)
            else None
        )

    def of_others_task(self, task: Work) -> Item | None:
        """A teammate can take a task over, or say that a dated one is done."""
        if (
            task.owner == NOBODY
            and self._is_in_thread_of(task, alone=True)
            and any(e.is_over for e in self.remarks)
        ):
            return _tie(Kind.HANDED_OVER, task)
        for item in (
            each for each in self.update.reading.items if not self._is_about_other_work(each.text, task)
        ):
            is_taken = task.owner == NOBODY or (item.kind is Kind.DOING and item.taken_from == task.owner)
            is_a_task = item.is_own and item.kind in (Kind.DOING, Kind.DONE)
            if (
                is_a_task
                and is_taken
                and (related(item.text, task.text) or self._is_in_thread_of(task, alone=True))
            ):
                return _tie(Kind.HANDED_OVER, task)
        # Where there is a ticket, the tracker will say when it is done.
        is_done = ((task.due and not task.ticket) or task.owner == NOBODY) and any(
            each.about(task.text).is_over and _names_task(each, task) > 1
            for each in self.remarks
            if not self._is_about_other_work(each.text, task)
        )
        return _tie(Kind.HANDED_OVER if task.owner == NOBODY else Kind.DONE, task) if is_done else None

    def _is_about_other_work(self, text: str, task: Work) -> bool:
        """Whether the words fit work that the author had already better than they fit a task on the same subject."""
        return any(likeness(text, each.text) > likeness(text, task.text) for each in self.carried_on)

    def _names_blocker(self, remark: Remark, blocker: Work) -> bool:
        """Whether a remark outside its thread is about a blocker. Its owner and the person awaited need fewer words."""
        wordings = blocker.wordings
        if any(share_a_reference(remark.text, known) for known in wordings):
            return True
        shared = max(telling_words(remark.text, known) for known in wordings)
        is_all_it_says = 0 < shared == len(wording(remark.text).subject)
        if other_references(remark.text, *wordings):
            return False
        if self.author in (blocker.owner, blocker.waiting_on):
            return shared > 1 or is_all_it_says or (shared > 0 and (remark.has_come or not remark.is_over))
        return is_all_it_says and (
            shared > 1 or any(e.basis is Basis.PROSE for e in self.update.reading.of(Kind.UNBLOCKED))
        )

    def _has_named(self, work: Work) -> bool:
        """Whether the fold has already found one of the message's items to be about this work."""
        return any(item.id in work.item_ids for item in self.update.reading.items)

    def _is_in_thread_of(self, work: Work, alone: bool = False) -> bool:
        sources = [work.first] if alone else [event.source for event in work.timeline]
        return any(source and source.ts == self.update.source.thread for source in sources)


def _may_be_over(remarks: Sequence[Remark]) -> bool:
    return any(each.may_be_over for each in remarks) and not any(each.is_open for each in remarks)


def _the_one_named(remark: Remark, tasks: Sequence[Work]) -> Work | None:
    scores = [(_names_task(remark, task), task) for task in tasks]
    best = max((score for score, _ in scores), default=0)
    named = [task for score, task in scores if score == best]
    # Of two tasks that fit equally, it is the dated one that would be called late.
    named = [task for task in named if task.due] or named
    return named[0] if best and len(named) == 1 else None


def _names_task(remark: Remark, task: Work) -> int:
    """How strongly a remark names a task: 0 for not at all, 1 for by one of its few words, and more for more."""
    if share_a_reference(remark.text, task.text):
        return MOST_COMPARED
    shared = 0 if other_references(remark.text, task.text) else telling_words(remark.text, task.text)
    return shared if shared > 1 or len(wording(remark.text).subject) <= FEW_WORDS else 0


def _tie(kind: Kind, work: Work, words: str = "") -> Item:
    return Item(kind, words, basis=Basis.TIE, about=work.owner, refers_to=work.id)
