"""What a new reading of a message takes over from the one before: ids, corrections and the model's work."""

from dataclasses import replace

from bot.adapters.ledger.messages import StoredMessage
from bot.core.updates import Basis, Item, Reading
from bot.language.identity import identify, kept_ids
from bot.language.matching import same_but_for_typos
from bot.language.quotes import is_quoted_from, nearest_passage, overlap


def succeeding(message: StoredMessage, earlier: StoredMessage | None) -> StoredMessage:
    """The message with an id for each item, and with the corrections that were made to its earlier reading."""
    was = earlier.update if earlier else None
    if not message.update:
        is_corrected = was and (was.rejected or any(item.basis is Basis.AUTHOR for item in was.reading.items))
        if not (earlier and was and is_corrected):
            return message
        empty = replace(was, reading=Reading(), rejected=(), superseded=())
        message = replace(message, author=earlier.author, text=message.text or "", update=empty)
    assert message.update
    update, seed = message.update, f"{message.author}/{message.ts}"
    if not (earlier and was):
        return replace(message, update=replace(update, reading=identify(update.reading, seed, None)))

    added = [
        item for item in was.reading.items if item.basis is Basis.AUTHOR and item not in update.reading.items
    ]
    update = update.with_items([*update.reading.items, *added])
    before = replace(was.reading, items=(*was.reading.items, *was.rejected))
    items = identify(update.reading, seed, before).items
    wrong = kept_ids(items, was.rejected)
    rejected = [item for index, item in enumerate(items) if index in wrong and item.basis is not Basis.AUTHOR]
    update = update.with_items(item for item in items if item not in rejected)
    if message.text == earlier.text:
        # Only an edit ends a correction, since the next reader may make the same mistake again.
        rejected += [item for item in was.rejected if item.id not in wrong.values()]
        current = {item.text for item in update.reading.items}
        old = dict.fromkeys([*was.superseded, *(item.text for item in was.reading.items)])
        update = replace(update, superseded=tuple(text for text in old if text and text not in current))
    return replace(message, update=replace(update, rejected=tuple(rejected)))


def with_model_items(message: StoredMessage, earlier: StoredMessage | None) -> StoredMessage:
    """Keeps what the model read in passages that still stand, until it has read the message again."""
    if not (message.awaits_model and message.text and earlier and earlier.update):
        return message
    corrected = (_corrected(item, message.text) for item in earlier.items if item.basis is Basis.MODEL)
    standing = list(filter(None, corrected))
    if not standing:
        return message
    update = message.update or replace(earlier.update, reading=Reading(), rejected=(), superseded=())
    others = [item for item in message.items if not any(overlap(item.words, e.words) for e in standing)]
    return replace(message, update=update.with_items([*standing, *others]))


def _corrected(item: Item, text: str) -> Item | None:
    """The item if its passage is still there. After a typo's correction it has the passage's new spelling."""
    if is_quoted_from(item.quote, text):
        return item
    passage = nearest_passage(item.quote, text)
    return (
        replace(item, text=passage, quote=passage)
        if passage and same_but_for_typos(passage, item.quote)
        else None
    )
