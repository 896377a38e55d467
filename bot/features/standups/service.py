"""Standups by form: one post for each person and day, in that day's thread."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date

from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.slack.client import SlackRefused
from bot.adapters.threads import run_in_thread
from bot.core.errors import UserError
from bot.core.mentions import with_mentions
from bot.core.posts import Message
from bot.core.team import Team
from bot.core.text import mentioned
from bot.core.updates import Answers, Source, Update
from bot.features import home, reminders
from bot.features.reminders import replace_reminders
from bot.features.standups import views
from bot.features.standups.finishing import with_endings_moved
from bot.features.standups.rules import carried_over, draft, ticked_off, with_unshown
from bot.language.reading.form import read_answers
from bot.queries.tickets import tickets_of
from bot.queries.viewer import channel_viewer
from bot.runtime import intake, people
from bot.runtime.access import GONE, authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import edit, post, reply
from bot.runtime.readings import replace_edited
from bot.runtime.requests import Click, Request, Submission
from bot.runtime.rule_reading import RULES, source_of
from bot.runtime.succession import succeeding

UNKNOWN_QUESTION = "Anything else?"


async def open_form(bot: Bot, request: Request) -> None:
    team = await _authorize(bot, request, request.subject if isinstance(request, Click) else None)
    today = team.now.astimezone(team.people[request.person].zone).date()
    await _show_form(bot, team, request, today, await _posted_on(bot, team, request.person, today))


async def open_for_editing(bot: Bot, click: Click) -> None:
    """Open the form on an update that was posted by form, for its author only."""
    team = await _authorize(bot, click, click.subject if click.choice else None)
    ts = click.choice or click.ts or ""
    async with bot.ledger.begin() as tx:
        stored = (await tx.messages.some(team.channel.id, [ts])).get(ts)
    if not (stored and stored.update):
        raise UserError(GONE)
    if stored.author != click.person:
        raise UserError(f"Only its author can edit an update. For your own, use `{bot.commands.pm} standup`.")
    await _show_form(bot, team, click, stored.update.source.day, stored.update)


async def submit(bot: Bot, submission: Submission) -> None:
    """Post, edit or delete an update from the form.

    One channel's submissions run in turn, so that they make one thread.
    """
    channel, _, iso_day = submission.subject.partition("/")
    team, person, day = (
        await _authorize(bot, submission, channel),
        submission.person,
        date.fromisoformat(iso_day),
    )
    fmt, earlier = bot.formatter(team), await _posted_on(bot, team, person, day)
    if submission.values.get("delete"):
        if earlier:
            await _take_down(bot, channel, earlier.source.ts)
            await intake.remove(bot, team.channel, [earlier.source.ts])
            await replace_reminders(bot, team.channel, person, day, reminders.deleted(fmt))
            await home.publish(bot, person)
        return
    answers = await _answers(bot, team, submission, day, earlier)
    message = views.standup(fmt, person, answers, carried_over(team, person, day))
    if earlier:
        source = earlier.source
        await edit(bot, channel, source.ts, message, source.thread)
    else:
        source = await _post_in_thread(bot, team, submission, day, message)
    await _keep(bot, team, person, source, answers)
    receipt = reminders.posted(fmt, source)
    if not await replace_reminders(bot, team.channel, person, day, receipt) and not earlier:
        await reply(bot, replace(submission, channel=channel), receipt)
    await home.publish(bot, person)


async def take_down_all(bot: Bot, person: str) -> None:
    """Delete the updates that the bot posted for a person, which Slack does not let them delete themselves."""
    async with bot.ledger.begin() as tx:
        posts = await tx.messages.by_form(person)
    for channel, update in posts:
        with suppress(SlackRefused):
            await _take_down(bot, channel, update.source.ts)


async def _authorize(bot: Bot, request: Request, channel: str | None) -> Team:
    team = await authorize(bot, request, channel)
    if team.people[request.person].opted_out:
        raise UserError("You have asked me to keep nothing of yours. Post in the channel instead.")
    return team


async def _posted_on(bot: Bot, team: Team, person: str, day: date) -> Update | None:
    async with bot.ledger.begin() as tx:
        posts = await tx.messages.by_form(person, day)
    return dict(posts).get(team.channel.id)


async def _show_form(bot: Bot, team: Team, request: Request, day: date, posted: Update | None) -> None:
    answers = (posted and posted.answers) or await _draft(bot, team, request.person)
    tasks = [] if posted else [task for task in team.tasks(request.person) if not task.routine]
    form = views.standup_form(bot.formatter(team), day, answers, tasks, is_posted=posted is not None)
    await bot.slack.open_form(request.trigger, form)


async def _draft(bot: Bot, team: Team, person: str) -> Answers:
    return draft(team, person, await tickets_of(channel_viewer(bot, team.channel), team, person))


async def _answers(
    bot: Bot, team: Team, submission: Submission, day: date, earlier: Update | None
) -> Answers:
    before = (earlier and earlier.answers) or await _draft(bot, team, submission.person)
    typed = {name: with_mentions(team, text, before.text) for name, text in submission.values.items()}
    extra = _extra(typed, [*team.channel.settings.questions.extra, *dict(before.extra)])
    ids = typed.get("finished", "").split(",")
    async with bot.ledger.begin() as tx:
        ticked = await tx.work.some(team.channel.id, ids)
    finished = [ticked[each] for each in ids if each in ticked and ticked[each].owner == submission.person]
    answers = Answers(typed["done"], typed["doing"], typed["blockers"], extra)
    answers = with_unshown(team, answers, before)
    return ticked_off(await run_in_thread(with_endings_moved, answers, before, day), finished)


def _extra(typed: Mapping[str, str], questions: list[str]) -> tuple[tuple[str, str], ...]:
    asked = {views.extra_field(question): question for question in questions}
    answered = ((name, text) for name, text in typed.items() if text and name.startswith(views.EXTRA))
    return tuple((asked.get(name, UNKNOWN_QUESTION), text) for name, text in answered)


async def _post_in_thread(bot: Bot, team: Team, request: Request, day: date, message: Message) -> Source:
    """Post in the day's thread, which is first opened if it is not there or has been deleted."""
    channel, deleted = team.channel, ""
    opening = views.thread_opening(bot.formatter(team), day)
    while True:
        thread = await post(bot, channel.id, f"standups:{channel.bank}:{day}:{deleted}", opening)
        if await bot.slack.has_message(channel.id, thread):
            break
        deleted = thread
    ts = await post(bot, channel.id, f"standup:{request.key}", message, thread)
    return replace(source_of(ts, thread, team.people[request.person]), day=day)


async def _keep(bot: Bot, team: Team, person: str, source: Source, answers: Answers) -> None:
    """Store the form's answers as an update."""
    channel, ts = team.channel.id, source.ts
    update = Update(source, read_answers(answers, source.day), answers, RULES)
    message = StoredMessage(ts, ts, source.thread, person, answers.text, update, awaits_links=True)
    await people.introduced(bot, channel, mentioned(answers.text))
    async with bot.ledger.begin(locking=channel) as tx:
        before = await tx.messages.some(channel, [ts])
        if not (ts in before and before[ts].deleted):
            await replace_edited(tx, channel, [succeeding(message, before.get(ts))], before)


async def _take_down(bot: Bot, channel: str, ts: str) -> None:
    try:
        await bot.slack.delete(channel, ts)
    except SlackRefused as refusal:
        if refusal.code != "message_not_found":
            raise
