"""Recording, listing, replacing and withdrawing decisions."""

from dataclasses import replace

from bot.core.agenda import ChoreKind
from bot.core.errors import UserError
from bot.core.ids import stable_id, ts_of
from bot.core.mentions import as_typed, with_mentions
from bot.core.team import Team
from bot.core.text import bare
from bot.features.decisions import views
from bot.language.matching import same_work
from bot.language.people import with_bare_names
from bot.language.standing_rules import rules_in
from bot.queries.decisions import standing_decisions
from bot.queries.search import search
from bot.queries.viewer import channel_viewer
from bot.runtime.access import GONE, authorize
from bot.runtime.bot import Bot
from bot.runtime.heard_decisions import save_decision
from bot.runtime.posting import edit, post, replace_buttons, reply
from bot.runtime.requests import Click, Request, Submission
from bot.runtime.rule_reading import may_follow, source_of
from bot.tracking.decisions import Decision

# Two decisions on one subject that come out differently are still this close in meaning.
RESEMBLANCE = 0.5


async def decide(bot: Bot, request: Request) -> None:
    """Handle `/decide`: record the decision, and ask whether it replaces one that resembles it."""
    team = await authorize(bot, request)
    decision = await _record(bot, team, request, request.text)
    older = await _resembled(bot, team, decision)
    if older and older.heard:
        # What is recorded by command outranks what was heard in conversation.
        await _retire(bot, team, older, decision.id)
        await edit(
            bot, team.channel.id, decision.source.ts, views.recorded(bot.formatter(team), decision, older)
        )
    elif older:
        question = views.resembles(bot.formatter(team), decision, older)
        await post(bot, team.channel.id, f"resembles:{decision.id}", question, decision.source.ts)


async def list_decisions(bot: Bot, request: Request) -> None:
    team = await authorize(bot, request)
    standing = await standing_decisions(channel_viewer(bot, team.channel), team)
    page = max(1, int(request.text[:4])) if request.text.isdecimal() else 1
    await reply(bot, request, views.listing(bot.formatter(team), standing, page))


async def withdraw(bot: Bot, click: Click) -> None:
    team, decision = await open_decision(bot, click)
    if decision.replaced_by:
        raise UserError("That decision has been replaced, so it no longer stands anyway.")
    await _retire(bot, team, decision, None)
    notice = views.withdrawn(bot.formatter(team), decision, click.person)
    await post(
        bot, team.channel.id, f"withdrawn:{decision.id}", notice, decision.source.thread or decision.source.ts
    )
    if click.ephemeral:
        await list_decisions(bot, click)


async def confirm_replacement(bot: Bot, click: Click) -> None:
    team, old = await open_decision(bot, click)
    async with bot.ledger.begin() as tx:
        new = await tx.decisions.get(click.choice)
        digest = await tx.digests.posted_as(old.channel, click.thread or "")
    if not (new and new.standing):
        raise UserError(
            "The newer decision no longer stands, so it replaces nothing. I have changed neither."
        )
    await _retire(bot, team, old, new.id)
    if new.heard and digest:
        # The click was on a digest's list, which has other entries and is drawn again.
        async with bot.ledger.begin() as tx:
            await tx.agenda.add(ChoreKind.REFRESH_DIGEST, old.channel, subject=digest.plan.day.isoformat())
    else:
        await replace_buttons(bot, click, f"Replaced, says {bot.formatter(team).name(click.person)}.")


async def keep_both(bot: Bot, click: Click) -> None:
    team, _ = await open_decision(bot, click)
    await replace_buttons(bot, click, f"Both stand, says {bot.formatter(team).name(click.person)}.")


async def ask_for_rewrite(bot: Bot, click: Click) -> None:
    """Open the form in which a decision is replaced."""
    team, decision = await open_decision(bot, click)
    text = as_typed(team, decision.text)
    await bot.slack.open_form(click.trigger, views.rewrite_form(decision, text))


async def rewrite(bot: Bot, submission: Submission) -> None:
    """Record the new wording of a decision, and retire the old one."""
    team, old = await open_decision(bot, submission)
    text = with_mentions(team, submission.values["text"], old.text)
    new = await _record(bot, team, submission, text, replaces=old)
    await _retire(bot, team, old, new.id)


async def _record(
    bot: Bot, team: Team, request: Request, text: str, replaces: Decision | None = None
) -> Decision:
    text = text.strip()
    if not any(map(str.isalnum, bare(text))):
        raise UserError(f"What was decided? For example: `{bot.commands.decide} We deploy on Tuesdays only`")
    if len(text) > views.LONGEST_DECISION:
        raise UserError(
            f"A decision can have {views.LONGEST_DECISION} characters. Shorten it, or split it up."
        )
    channel, author = team.channel.id, team.people[request.person]
    source = source_of(ts_of(team.now), None, author)
    named, _ = with_bare_names(text, team.people.values())
    rules = tuple(
        rule
        for rule in rules_in(named, author.id, source.day)
        if rule.person in team.people and may_follow(team.people[rule.person])
    )
    decision = Decision(stable_id("decision", request.key), channel, text, author.id, source, rules)
    ts = await post(
        bot, channel, f"decision:{decision.id}", views.recorded(bot.formatter(team), decision, replaces)
    )
    decision = replace(decision, source=source_of(ts, None, author))
    async with bot.ledger.begin(locking=channel) as tx:
        if not await tx.decisions.get(decision.id):
            await save_decision(tx, decision)
    return decision


async def _retire(bot: Bot, team: Team, decision: Decision, replaced_by: str | None) -> None:
    """Mark a decision as replaced or withdrawn, in the ledger and in its post."""
    if decision.standing:
        decision = replace(decision, standing=False, replaced_by=replaced_by)
        async with bot.ledger.begin(locking=decision.channel) as tx:
            await save_decision(tx, decision)
    if not decision.heard:
        await edit(bot, decision.channel, decision.source.ts, views.recorded(bot.formatter(team), decision))


async def _resembled(bot: Bot, team: Team, decision: Decision) -> Decision | None:
    """The standing decision that is most like this one, if any is close."""
    viewer = channel_viewer(bot, team.channel)
    found = await search(viewer, team, decision.text)
    # Rules that keep different people off work stand side by side, however alike they are worded.
    others = [
        each
        for each in await standing_decisions(viewer, team)
        if each.id != decision.id and not _are_about_different_people(each, decision)
    ]
    alike = (
        each
        for each in others
        if found.similarity(each.id) >= RESEMBLANCE or same_work(each.text, decision.text)
    )
    return max(alike, key=lambda each: found.similarity(each.id), default=None)


def _are_about_different_people(a: Decision, b: Decision) -> bool:
    first, second = ({rule.person for rule in each.rules if not rule.keeps_on} for each in (a, b))
    return bool(first and second) and first.isdisjoint(second)


async def open_decision(
    bot: Bot, request: Click | Submission, standing: bool = False
) -> tuple[Team, Decision]:
    """Load the decision that a click is about, and check that the person may act on it."""
    async with bot.ledger.begin() as tx:
        decision = await tx.decisions.get(request.subject)
    if decision is None:
        raise UserError(GONE)
    team = await authorize(bot, request, decision.channel)
    if standing and not decision.standing:
        raise UserError(f"That decision no longer stands. Record a new one with `{bot.commands.decide}`.")
    return team, decision
