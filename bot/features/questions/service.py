"""Answering a question, in a thread or in private."""

from dataclasses import replace

from bot.adapters.slack.messages import SlackMessage, posted
from bot.core.errors import UserError
from bot.core.posts import Message
from bot.core.team import Team
from bot.core.text import mentioned
from bot.features import help
from bot.features.assign import advise_in_private, assign, settle_on, shortlist
from bot.features.questions import views
from bot.features.questions.lookups import find, with_insights
from bot.features.questions.models import Answer
from bot.features.questions.prompt import AnswerPrompt
from bot.language.owners import owner_in, task_in
from bot.language.questions import Intent, Question, is_thanks, understand, without_mention
from bot.queries.decisions import proposals_in_thread
from bot.queries.teams import teams_of
from bot.queries.viewer import channel_viewer, person_viewer
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.intake import original_of
from bot.runtime.model_reading import read_before_answer
from bot.runtime.posting import post, reply, was_sent
from bot.runtime.requests import Request
from bot.tracking.availability import obstacle
from bot.tracking.load import has_room
from bot.tracking.proposals import Proposal, Verdict

CHANNELS_IN_ONE_ANSWER = 3


async def mention(bot: Bot, request: Request) -> None:
    """Answer a mention of the bot. In a thread, it continues that conversation."""
    key, text = f"answer:{request.key}", without_mention(request.text, bot.identity.user)
    if is_thanks(text) or await was_sent(bot, key):
        return
    if not text.strip("?"):
        await reply(bot, request, help.help_text(bot.commands, bot.identity.user))
        return
    team = await read_before_answer(bot, await authorize(bot, request))
    proposal, said = await _conversation(bot, team, request)
    earlier = [without_mention(each.text, bot.identity.user) for each in said]
    owner, opening = owner_in(text), earlier[0] if earlier else ""
    about_opening = replace(request, text=opening, original=original_of(said[0]) if said else None)
    if owner and proposal:
        await settle_on(bot, team, request, proposal, owner)
    elif owner:
        await assign(bot, replace(about_opening, text=f"<@{owner}> {task_in(opening) or opening}"))
    elif (task := task_in(text)) or (task is not None and not proposal):
        await assign(bot, replace(request, text=task) if task else about_opening)
    else:
        question = understand(text, request.person, team)
        if proposal and proposal.verdict is Verdict.DISMISSED:
            proposal = None
        if proposal:
            question = _about_task(question, proposal)
        for before in reversed(earlier):
            question = question.after(understand(before, request.person, team))
        context = proposal.text if proposal else " ".join(earlier[-2:])
        answer = await _answer(bot, team, request, question, context, proposal)
        await post(bot, team.channel.id, key, answer, request.thread or request.ts)


async def ask(bot: Bot, request: Request) -> None:
    """Answer `/pm ask`, or a direct message, which covers all of the person's channels."""
    text = without_mention(request.text, bot.identity.user)
    if not text:
        raise UserError(
            f"What would you like to know? For example: `{bot.commands.pm} ask who knows about billing?`"
        )
    if request.is_direct:
        await reply(bot, request, await _across_channels(bot, request.person, text))
    elif task := task_in(text):
        await advise_in_private(bot, replace(request, text=task))
    else:
        team = await read_before_answer(bot, await authorize(bot, request))
        await reply(bot, request, await _answer(bot, team, request, understand(text, request.person, team)))


async def _answer(
    bot: Bot,
    team: Team,
    request: Request,
    question: Question,
    context: str = "",
    proposal: Proposal | None = None,
) -> Message:
    if question.namesakes:
        return views.which_one(bot.formatter(team), question.namesakes)
    viewer = channel_viewer(bot, team.channel)
    found = await find(viewer, team, question)
    if proposal and question.intent is Intent.EXPERTS and question.topic == proposal.text:
        found = await _as_candidates(bot, team, found, question.people, proposal)
    found = replace(found, task=proposal.text if proposal else "", asked_in=request.ts)
    found = await with_insights(viewer, team, question, found)
    return await _worded(bot, team, request.person, question, found, context)


async def _worded(
    bot: Bot, team: Team, asker: str, question: Question, found: Answer, context: str
) -> Message:
    """The answer in the model's words, or in plain ones if there is no usable reply."""
    if bot.model and found.facts:
        claims = await bot.model.answer(
            AnswerPrompt(team, asker, question.text, found.facts, context, found.hints)
        )
        found = replace(found, claims=claims or (), asked_by=asker)
    return views.answer(bot.formatter(team), found)


async def _across_channels(bot: Bot, person: str, text: str) -> Message:
    """Answer from each channel on its own, so that no prompt holds two channels' content."""
    viewer = await person_viewer(bot, person)
    teams = await teams_of(viewer)
    if not teams or text.lower().strip("?!. ") in ("hi", "hello", "hey"):
        return help.help_text(bot.commands, bot.identity.user)
    results = []
    for team in teams:
        question = understand(f"who knows {task}" if (task := task_in(text)) else text, person, team)
        if question.namesakes:
            return views.which_one(bot.formatter(team), question.namesakes)
        results.append((team, question, await find(viewer, team, question)))
    telling = [each for each in results if each[2].facts or each[2].absences or each[2].loads] or results[:1]
    parts = []
    for number, (team, question, found) in enumerate(telling):
        if number < CHANNELS_IN_ONE_ANSWER:
            found = await with_insights(viewer, team, question, found)
            answer = await _worded(bot, team, person, question, found, "")
        else:
            answer = views.answer(bot.formatter(team), found)
        parts.append((team.channel.id, answer))
    return views.from_channels(parts) if len(teams) > 1 and telling[0][2].facts else parts[0][1]


async def _conversation(bot: Bot, team: Team, request: Request) -> tuple[Proposal | None, list[SlackMessage]]:
    """The task that a thread is about, or else its first message and the questions asked in it so far."""
    if not request.thread:
        return None, []
    in_thread = await proposals_in_thread(channel_viewer(bot, team.channel), team, request.thread)
    if proposals := [each for each in in_thread if not each.plan]:
        return proposals[-1], []
    page = await bot.slack.thread(team.channel.id, request.thread)
    return None, [
        each
        for each in map(posted, page.messages)
        if each and each.author != bot.identity.user and each.ts < (request.ts or "")
        if each.ts == request.thread or bot.identity.user in mentioned(each.text)
    ]


def _about_task(question: Question, proposal: Proposal) -> Question:
    """Give a question in a task's thread that task as its subject, if it has none of its own."""
    if question.intent in (Intent.ANYTHING, Intent.EXPERTS) and (question.people or not question.topic):
        return replace(question, intent=Intent.EXPERTS, topic=proposal.text)
    if question.intent in (Intent.PATTERN, Intent.DECISIONS) and not question.topic:
        return replace(question, topic=proposal.text)
    return question


async def _as_candidates(
    bot: Bot, team: Team, found: Answer, people: tuple[str, ...], proposal: Proposal
) -> Answer:
    """Answer "why?", "who else?" and "why not them?" with people's evidence, load and obstacles."""
    free = [person for person in team.candidates if has_room(team, person)]
    people = people or tuple(dict.fromkeys(fact.person for fact in found.facts)) or tuple(free)
    weighed = await shortlist(bot, team, proposal.text, proposal.due)
    in_the_way = (weighed.refused.get(p) or obstacle(team, p, proposal.due, weighed.rules) for p in people)
    lead = "The evidence for" if found.facts else "I have no evidence here, only the load, for"
    return replace(
        found, obstacles=tuple(filter(None, in_the_way)), loads=people, lead=f"{lead} “{proposal.text}”:"
    )
