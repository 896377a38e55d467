"""Who else could do a review that is waiting."""

from bot.features.questions.lookups.base import Asked
from bot.features.questions.models import Answer
from bot.language.ticket_questions import asks_for_a_reviewer
from bot.queries.suggestions import free_reviewer
from bot.queries.tickets import ticket_named
from bot.tracking.facts import work_fact
from bot.tracking.open_items import waits
from bot.tracking.risks import is_a_review


async def answer(asked: Asked) -> Answer | None:
    """There is none unless the question is about one review that is known to wait."""
    viewer, team, question = asked.viewer, asked.team, asked.question
    if not asks_for_a_reviewer(question.text):
        return None
    reviews, ticket = filter(is_a_review, waits(team)), await ticket_named(viewer, team, question.text)
    meant = [e for e in reviews if e.ticket_id == ticket.id] if ticket else await asked.on_the_topic(reviews)
    if len(meant) != 1:
        return None
    if did := await free_reviewer(viewer, team, meant[0]):
        return Answer(
            f"Try <@{did.person}>, who is free and has done work like it.", (did, work_fact(meant[0]))
        )
    return Answer("I know of nobody else who is free and has done work like it.", (work_fact(meant[0]),))
