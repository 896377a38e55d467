"""Questions in the thread of a task that needs an owner: "why?", "who else?" and "why not them?"."""

from dataclasses import replace

from bot.core.team import Team
from bot.features.assign import shortlist
from bot.features.questions.models import Answer
from bot.language.asking import Intent
from bot.language.questions import Question
from bot.queries.viewer import channel_viewer
from bot.runtime.bot import Bot
from bot.tracking.availability import obstacle
from bot.tracking.load import has_room
from bot.tracking.proposals import Proposal

EVIDENCE_EACH = 2
_OF_THE_CHOICE = (Intent.WHY, Intent.SAME, Intent.EXPERTS, Intent.OWNER, Intent.FACT, Intent.JUDGEMENT)


def is_about_the_choice(question: Question) -> bool:
    return question.intent in _OF_THE_CHOICE and bool(question.people or not question.topic)


def about_task(question: Question, proposal: Proposal) -> Question:
    """Give a question in a task's thread that task as its subject, if it needs one."""
    is_about_it = question.needs_a_topic or question.intent in (Intent.PATTERN, Intent.DECISIONS)
    return replace(question, topic=proposal.text) if is_about_it and not question.topic else question


async def weigh(bot: Bot, team: Team, people: tuple[str, ...], proposal: Proposal) -> Answer:
    """The evidence, load and obstacles of these people, or else of all who have history with the task."""
    weighed = await shortlist(channel_viewer(bot, team.channel), team, proposal.text, proposal.due)
    history = {
        person: done for person, done in weighed.evidence.items() if person in (people or team.candidates)
    }
    people = people or tuple(history) or tuple(person for person in team.candidates if has_room(team, person))
    in_the_way = (weighed.refused.get(p) or obstacle(team, p, proposal.due, weighed.rules) for p in people)
    lead = "The evidence for" if history else "I have no evidence here, only the load, for"
    return Answer(
        f"{lead} “{proposal.text}”:",
        tuple(fact for done in history.values() for fact in done[:EVIDENCE_EACH]),
        is_list=True,
        loads=people,
        obstacles=tuple(filter(None, in_the_way)),
        memory_behind=weighed.memory_behind,
    )
