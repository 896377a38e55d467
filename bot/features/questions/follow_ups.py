"""The conversation that a question continues, in a thread or in direct messages."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.adapters.slack.messages import SlackMessage, posted
from bot.core.ids import moment_of, ts_of
from bot.core.team import Team
from bot.core.text import bare, mentioned
from bot.core.updates import Period
from bot.core.work import NOBODY
from bot.features.questions.lookups import look_up
from bot.language.asking import Intent
from bot.language.questions import Question, is_thanks, understand
from bot.queries.viewer import Viewer
from bot.runtime.bot import Bot
from bot.runtime.requests import Request

# After a longer pause, a direct message starts a new conversation.
ONE_CONVERSATION = timedelta(minutes=30)
MOST_TURNS = 4
_NEED_A_SUBJECT = (Intent.EXPERTS, Intent.FIX, Intent.FACT, Intent.DECISIONS, Intent.OWNER)


async def said_before(bot: Bot, request: Request) -> list[SlackMessage]:
    """A thread's first message and its latest questions, or a person's latest direct messages, oldest first."""
    if not request.ts or not (request.thread or request.is_direct):
        return []
    if request.thread:
        page = await bot.slack.thread(request.channel, request.thread)
    else:
        page = await bot.slack.history(
            request.channel, ts_of(moment_of(request.ts) - ONE_CONVERSATION), request.ts
        )
    said = [
        each
        for each in map(posted, page.messages)
        if each and each.author != bot.identity.user and each.ts < request.ts
        if request.is_direct or each.ts == request.thread or bot.identity.user in mentioned(each.text)
    ]
    said.sort(key=lambda each: each.ts)
    return [each for each in said[:-MOST_TURNS] if each.ts == request.thread] + said[-MOST_TURNS:]


async def in_context(viewer: Viewer, team: Team, asker: str, text: str, earlier: Sequence[str]) -> Question:
    """The question with what it leaves to the conversation. "She", "that" and "then" may come from the last answer."""
    question, before = understand(text, asker, team), None
    if not question.is_a_follow_up:
        return question
    for each in (understand(said, asker, team) for said in earlier if not is_thanks(said)):
        before = each.after(before) if before else each
    if before is None:
        return question
    question = question.after(before)
    if question.needs_a_person or question.needs_a_day or question.needs_a_topic:
        last = await look_up(viewer, team, before)
        people = tuple(fact.person for fact in last.facts[:1] if fact.person != NOBODY)
        day = last.day or next((fact.due for fact in last.facts if fact.due), None)
        answered = replace(before, people=people, period=Period(day, day) if day else None)
        if question.intent in _NEED_A_SUBJECT and not before.topic and last.facts:
            newest = max(last.facts, key=lambda fact: fact.at) if last.is_list else last.facts[0]
            answered = replace(answered, topic=bare(newest.words))
        question = question.after(answered)
    return question
