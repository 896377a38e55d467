"""Keeping roles and standing rules in step with the messages that told of them."""

from collections.abc import Mapping, Sequence

from bot.adapters.ledger import Transaction
from bot.adapters.ledger.messages import StoredMessage
from bot.core.ids import moment_of, stable_id
from bot.core.roles import Role
from bot.language.words import content_words
from bot.runtime.area_records import follow_areas
from bot.runtime.heard_decisions import save_decision
from bot.runtime.rule_reading import may_follow, source_of
from bot.tracking.decisions import Decision


def rule_id(channel: str, ts: str) -> str:
    """The id of the decision that holds a message's rules."""
    return stable_id("rule", channel, ts)


async def follow_told(
    tx: Transaction, channel: str, messages: Sequence[StoredMessage], before: Mapping[str, StoredMessage]
) -> None:
    """Stores what new or edited messages tell, in place of what they told before."""
    edited = {e.ts for e in messages if e.ts in before and (e.deleted or e.text != before[e.ts].text)}
    telling = [each for each in messages if each.told and (each.ts in edited or each.ts not in before)]
    if not (edited or telling):
        return
    outdated = [role for role in await tx.roles.of(channel) if role.source.ts in edited]
    withdrawn = [each.id for each in await tx.decisions.some(rule_id(channel, ts) for ts in edited)]
    if outdated or withdrawn or telling:
        await tx.roles.remove(channel, outdated)
        await tx.decisions.remove(withdrawn)
        await tx.records.remove(channel, withdrawn)
        for message in sorted(telling, key=lambda each: each.ts):
            await _store(tx, channel, message)
        await follow_areas(tx, channel)


async def _store(tx: Transaction, channel: str, message: StoredMessage) -> None:
    told, author = message.told, message.author or ""
    people = await tx.people.some({author, *(e.person for e in told.roles), *(e.person for e in told.rules)})
    allowed = {
        id for id, each in people.items() if may_follow(each) and each.lets_keep(moment_of(message.ts))
    }
    held = await tx.roles.of(channel)
    await tx.roles.remove(channel, (old for old in held if any(_ends(each, old) for each in told.given_up)))
    await tx.roles.save(channel, (role for role in told.roles if role.person in allowed))
    if rules := tuple(rule for rule in told.rules if rule.person in allowed):
        source, text = source_of(message.ts, message.thread, people[author]), told.words_of_rules
        await save_decision(
            tx, Decision(rule_id(channel, message.ts), channel, text, author, source, rules, heard=True)
        )


def _ends(given_up: Role, role: Role) -> bool:
    first, second = (set(content_words(" ".join(each.areas))) for each in (given_up, role))
    return given_up.person == role.person and role.source.at < given_up.source.at and bool(first & second)
