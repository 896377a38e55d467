"""Keeping in memory each kind of work that a role or a standing rule names."""

from bot.adapters.ledger import Transaction
from bot.core.agenda import ChoreKind
from bot.core.records import Record, RecordKind
from bot.core.roles import area_record_id
from bot.language.fields_of_work import spelt_out
from bot.language.roles import title_role
from bot.language.standing_rules import listed_areas
from bot.runtime.rule_reading import may_follow


async def follow_areas(tx: Transaction, channel: str) -> None:
    """Brings the channel's area records up to date. The transaction must hold the channel's lock."""
    now, known = tx.clock(), await tx.channels.get(channel)
    members = await tx.people.members_of(channel) if known and not known.left_at else []
    titles = [title_role(each, now) for each in members if may_follow(each) and not each.erased_at]
    rules = [rule for decision in await tx.decisions.standing(channel) for rule in decision.rules]
    named = {(role.person, area) for role in (*await tx.roles.of(channel), *titles) for area in role.areas}
    named |= {(rule.person, area) for rule in rules for area in listed_areas(rule.area)}
    wanted = {
        area_record_id(person, area): Record(
            area_record_id(person, area), RecordKind.AREA, person, spelt_out(area), now, now
        )
        for person, area in named
    }
    held = await tx.records.ids_of(channel, RecordKind.AREA)
    if wanted.keys() != held:
        await tx.records.save(channel, [record for id, record in wanted.items() if id not in held])
        await tx.records.remove(channel, held - wanted.keys())
        await tx.agenda.add(ChoreKind.REMEMBER, channel)
