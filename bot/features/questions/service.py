"""Replying to a message to the bot, in a thread or in private."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.adapters.slack.blocks import note
from bot.adapters.slack.client import SlackRefused
from bot.core.errors import UserError
from bot.core.origins import Origin
from bot.core.posts import Message
from bot.core.team import Team
from bot.features import briefings, help
from bot.features.assign import advise_in_private, assign, settled_in_words
from bot.features.questions import candidates, noting, views
from bot.features.questions.answering import Inquiry
from bot.features.questions.follow_ups import in_context, said_before
from bot.features.questions.lookups import look_up
from bot.language.asking import Intent
from bot.language.owners import due_and_reason_in, is_accepting, is_volunteering, owner_in, task_in
from bot.language.people import with_bare_names
from bot.language.questions import Question, is_thanks, understand, without_mention
from bot.queries.decisions import proposals_in_thread
from bot.queries.teams import teams_of
from bot.queries.viewer import channel_viewer, person_viewer
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.intake import original_of
from bot.runtime.model_reading import read_before_answer
from bot.runtime.posting import post, reply, was_sent
from bot.runtime.requests import Request
from bot.tracking.proposals import Proposal, Verdict

CHANNELS_IN_ONE_ANSWER = 3
WELCOME = "+1"


async def mention(bot: Bot, request: Request) -> None:
    """Answer a mention of the bot. In a thread, it continues that conversation."""
    key, text = f"answer:{request.key}", without_mention(request.text, bot.identity.user)
    if await was_sent(bot, key):
        return
    if not text.strip("?"):
        await _pleasantry(bot, request, Intent.HELP)
        return
    if is_thanks(text) and not (request.thread and (is_accepting(text) or is_volunteering(text))):
        await _pleasantry(bot, request, Intent.THANKS)
        return
    team = await read_before_answer(bot, await authorize(bot, request))
    proposal = await _task_of_thread(bot, team, request)
    named, _ = with_bare_names(text, team.people.values())
    if await settled_in_words(bot, team, replace(request, text=named), proposal):
        return
    said = [] if proposal else await said_before(bot, request)
    earlier = [without_mention(each.text, bot.identity.user) for each in said]
    owner, opening = owner_in(named), earlier[0] if earlier else ""
    about_opening = replace(request, text=opening, original=original_of(said[0]) if said else None)
    if owner:
        task_text = f"{task_in(opening) or opening}{due_and_reason_in(named)[0] if opening else ''}"
        await assign(bot, replace(about_opening, text=f"<@{owner}> {task_text}"))
    elif is_thanks(text):
        await _pleasantry(bot, request, Intent.THANKS)
    elif (task := task_in(text)) or (task is not None and not proposal):
        await assign(bot, replace(request, text=task) if task else about_opening)
    elif not await noting.replied_in_channel(bot, team, replace(request, text=text), key):
        about = proposal if proposal and proposal.verdict is not Verdict.DISMISSED else None
        if answer := await _answer(bot, team, replace(request, text=text), earlier, about):
            await post(bot, team.channel.id, key, answer, request.thread or request.ts)


async def ask(bot: Bot, request: Request) -> None:
    """Answer `/pm ask`, or a direct message, which covers all of the person's channels."""
    request = replace(request, text=without_mention(request.text, bot.identity.user))
    if not request.text:
        raise UserError(
            f"What would you like to know? For example: `{bot.commands.pm} ask who knows about billing?`"
        )
    if is_thanks(request.text):
        await _pleasantry(bot, request, Intent.THANKS)
    elif await noting.replied_in_private(bot, request):
        return
    elif request.is_direct:
        await _across_channels(bot, request)
    elif task := task_in(request.text):
        await advise_in_private(bot, replace(request, text=task))
    elif answer := await _answer(bot, await read_before_answer(bot, await authorize(bot, request)), request):
        await reply(bot, request, answer)


async def about_the_sprint(bot: Bot, request: Request) -> None:
    await ask(bot, replace(request, text="How is the sprint going?"))


async def plain_answer(bot: Bot, team: Team, person: str, asked: Question | str) -> Message:
    """The answer or the briefing for a question, with no model, and with nothing sent or stored."""
    question = understand(asked, person, team) if isinstance(asked, str) else asked
    if question.namesakes:
        return views.which_one(bot.formatter(team), question.namesakes)
    if question.intent in briefings.BRIEFINGS:
        return await briefings.in_full(bot, team, person, question)
    found = await look_up(channel_viewer(bot, team.channel), team, question)
    return views.answer(bot.formatter(team), question.text, found, None)


async def _answer(
    bot: Bot, team: Team, request: Request, earlier: Sequence[str] = (), proposal: Proposal | None = None
) -> Message | None:
    """The answer from one channel. There is none if the reply was a private one, which has been sent."""
    viewer, fmt = channel_viewer(bot, team.channel), bot.formatter(team)
    question = await in_context(viewer, team, request.person, request.text, earlier)
    if question.namesakes:
        return views.which_one(fmt, question.namesakes)
    inquiry = Inquiry(bot, viewer, team, request.person, question, earlier)
    if proposal:
        inquiry = replace(
            inquiry, question=candidates.about_task(question, proposal), earlier=[proposal.text]
        )
    if proposal and candidates.is_about_the_choice(question):
        answers = [await candidates.weigh(bot, team, question.people, proposal)]
    else:
        look_ups = await inquiry.look_ups()
        if await _replied_in_private(bot, request, [team], look_ups[0]):
            return None
        answers = await inquiry.found(look_ups)
    found, worded = await inquiry.worded(answers)
    tags = fmt.tag(Origin.WORDS, proposal.text if proposal else None)
    if worded:
        tags += fmt.tag(Origin.MESSAGE, request.ts) + fmt.tag(Origin.AUTHOR, request.person)
    return views.answer(fmt, request.text, found, worded, tags)


async def _across_channels(bot: Bot, request: Request) -> None:
    """Answer from each channel on its own, so that no prompt holds two channels' content."""
    viewer = await person_viewer(bot, request.person)
    if not (teams := await teams_of(viewer)):
        await _pleasantry(bot, request, Intent.HELP)
        return
    text = f"who knows about {task}?" if (task := task_in(request.text)) else request.text
    earlier = [each.text for each in await said_before(bot, request)]
    inquiries = []
    for team in teams:
        question = await in_context(viewer, team, request.person, text, earlier)
        if question.namesakes:
            await reply(bot, request, views.which_one(bot.formatter(team), question.namesakes))
            return
        inquiries.append(Inquiry(bot, viewer, team, request.person, question, earlier))
    # Someone who is named is in only some of the channels, and the others would answer about everyone.
    inquiries = [each for each in inquiries if each.question.people] or inquiries
    if len(inquiries) > 1:
        # The rules tell where to look, since the quota would not pay for the model's choice in every channel.
        plain = [await each.found([each.question]) for each in inquiries]
        telling = [
            each
            for each, found in zip(inquiries, plain, strict=True)
            if any(a.facts or a.loads for a in found)
        ]
        inquiries = telling or inquiries[:CHANNELS_IN_ONE_ANSWER]
    parts: list[tuple[str, Message, bool]] = []
    for number, inquiry in enumerate(inquiries):
        if number >= CHANNELS_IN_ONE_ANSWER:
            inquiry = replace(inquiry, bot=replace(bot, model=None))
        look_ups = await inquiry.look_ups()
        if not parts and await _replied_in_private(bot, request, teams, look_ups[0]):
            return
        found, worded = await inquiry.worded(await inquiry.found(look_ups))
        fmt, tells = (
            bot.formatter(inquiry.team),
            bool(worded.claims if worded else found.facts or found.loads),
        )
        answer = views.answer(
            fmt, text, found, worded, fmt.tag(Origin.AUTHOR, request.person if worded else None)
        )
        parts.append((inquiry.team.channel.id, answer, tells))
    useful = [(channel, answer) for channel, answer, tells in parts if tells]
    await reply(bot, request, views.from_channels(useful) if useful and len(teams) > 1 else parts[0][1])


async def _replied_in_private(bot: Bot, request: Request, teams: Sequence[Team], wanted: Question) -> bool:
    """Send a briefing, the help or a reaction, if that is what is wanted."""
    if wanted.intent in briefings.BRIEFINGS:
        await briefings.send(bot, request, teams, wanted)
    elif wanted.intent in (Intent.HELP, Intent.THANKS):
        await _pleasantry(bot, request, wanted.intent)
    else:
        return False
    return True


async def _pleasantry(bot: Bot, request: Request, intent: Intent) -> None:
    if intent is Intent.HELP:
        await reply(bot, request, help.help_text(bot.commands, bot.identity.user))
    elif request.ts:
        # It has reacted already, or the message is gone: neither matters.
        with suppress(SlackRefused):
            await bot.slack.react(request.channel, request.ts, WELCOME)
    else:
        await reply(bot, request, note("You're welcome."))


async def _task_of_thread(bot: Bot, team: Team, request: Request) -> Proposal | None:
    """The task that was put to the team in the request's thread, if any."""
    if not request.thread:
        return None
    in_thread = await proposals_in_thread(channel_viewer(bot, team.channel), team, request.thread)
    return next((each for each in reversed(in_thread) if not each.plan), None)
