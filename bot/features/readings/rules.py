"""Who may see and correct which part of a reading."""

from bot.core.updates import Item, Kind


def may_correct(person: str, author: str | None, item: Item) -> bool:
    """An action item or a decision is the team's. Anything else is its author's, or its owner's."""
    return item.kind in (Kind.ACTION, Kind.DECISION) or person in (author, item.about)


def may_see(person: str, author: str | None, item: Item) -> bool:
    """An overload, and whatever the bot is unsure of, is shown only to those whom it concerns."""
    return person in (author, item.about) or not (item.unsure or item.kind is Kind.OVERLOADED)
