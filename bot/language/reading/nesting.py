"""What nested bullets add to their parent."""

from dataclasses import replace

from bot.core.text import LABELLED_LINK, URL
from bot.core.updates import Item, Kind
from bot.language.reading.clauses import clauses_of
from bot.language.reading.entries import Entry
from bot.language.reading.items import clipped


def with_nested(parent: Item, nested: list[Item], entry: Entry) -> list[Item]:
    """The items that stand for `parent`, which was read from `entry`, and for those nested under it."""
    details = [item for item in nested if item.kind is parent.kind]
    others = [_under(parent, item) for item in nested if item.kind is not parent.kind]
    if parent.kind is Kind.BLOCKER:
        text = clipped(": ".join(filter(None, [parent.text, "; ".join(item.text for item in details)])))
        people = (item.waiting_on for item in (parent, *details))
        return [replace(parent, text=text, waiting_on=next(filter(None, people), None)), *others]
    worded = [_under(parent, item) for item in details if not _is_a_link(item.text)]
    if _names_an_area(entry) and (worded or (others and not details)):
        return [*worded, *others]
    if len(details) == 1 and not worded:
        parent = replace(parent, text=clipped(f"{parent.text} {details[0].text}"))
    if parent.kind is Kind.DONE:
        # These add to nobody's load, and they are the evidence of what the author can do.
        return [parent, *(_unfinished(item) if parent.unfinished else item for item in worded), *others]
    due = parent.due or max((item.due for item in details if item.due), default=None)
    return [replace(parent, due=due), *map(_unfinished, others)]


def _unfinished(item: Item) -> Item:
    """Mark a finished step as unfinished work, since it does not finish its task."""
    return replace(item, unfinished=item.kind is Kind.DONE)


def _is_a_link(text: str) -> bool:
    return bool(URL.fullmatch(text) or LABELLED_LINK.fullmatch(text))


def _names_an_area(entry: Entry) -> bool:
    """Whether a parent is only a name such as "Billing", so that its children are the tasks."""
    first, *rest = clauses_of(entry.text)
    if rest or "§" in first.plain or first.opens("work.verb") or first.says("work.ticket"):
        return False
    most_words = 1 if entry.bullet else 3
    return not first.topic or len(first.plain.split()) <= most_words or first.is_only("work.group")


def _under(parent: Item, child: Item) -> Item:
    """A nested item, with its parent's text before its own."""
    if child.kind is Kind.AWAY:
        return child
    is_task = child.kind in (Kind.DONE, Kind.DOING)
    return replace(
        child,
        text=clipped(f"{parent.text}: {child.text}"),
        routine=child.routine or (is_task and parent.routine),
        tentative=child.tentative or (child.kind is Kind.DOING and parent.tentative),
    )
