"""The standup form, and the daily thread in which its answers gather."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date

from bot.adapters.slack.actions import Action, Form
from bot.adapters.slack.blocks import button, context, message, plain, section
from bot.adapters.slack.formatter import Formatter
from bot.adapters.slack.forms import View, field, form, text_box
from bot.core.ids import stable_id
from bot.core.mentions import as_typed
from bot.core.posts import Block, Message
from bot.core.text import shorten
from bot.core.updates import Answers
from bot.core.work import Work
from bot.features.standups.rules import LONGEST_ANSWER, boxed
from bot.language.reading.form import TICK
from bot.tracking.titles import title_of

LONGEST_EXTRA_ANSWER = 700
MOST_CHECKBOXES = 10
LONGEST_OPTION = 75
EXTRA = "extra-"


def standup_form(fmt: Formatter, day: date, answers: Answers, tasks: Sequence[Work], is_posted: bool) -> View:
    """The form, filled in with `answers`, and with `tasks` to tick off."""
    team, questions = fmt.team, fmt.team.channel.settings.questions

    def question(name: str, label: str, answer: str, hint: str = "", longest: int = LONGEST_ANSWER) -> Block:
        shown, rest = boxed(team, answer)
        hint = f"{hint} The lines that do not fit here stay as they are.".strip() if rest else hint
        return field(name, label, text_box(as_typed(team, shown), longest), hint, optional=True)

    ticks = {task.id: as_typed(team, title_of(task)) for task in tasks[:MOST_CHECKBOXES]}
    extra = dict.fromkeys(questions.extra, "") | dict(answers.extra)
    blocks = [
        context(f"For <#{team.channel.id}>, {fmt.day(day)}. One thing a line; @Name mentions someone."),
        _checkboxes(
            "finished", "Tick what is finished", ticks, "It moves from your plan to what you got done."
        ),
        question("done", questions.done, answers.done),
        question("doing", questions.doing, answers.doing),
        question(
            "blockers", questions.blockers, answers.blockers, "Take out what is over. Empty means none."
        ),
        *(question(extra_field(each), each, extra[each], longest=LONGEST_EXTRA_ANSWER) for each in extra),
        _checkboxes("delete", "Take it back", {"yes": "Delete this update"} if is_posted else {}),
    ]
    title, submit = ("Edit your update", "Save") if is_posted else ("Your update", "Post")
    return form(Form.STANDUP, f"{team.channel.id}/{day}", title, submit, *filter(None, blocks))


def extra_field(question: str) -> str:
    """The id of a question's field. It goes by the wording, since the questions can change while a form is open."""
    return EXTRA + stable_id(question)


def objections(values: Mapping[str, str]) -> dict[str, str]:
    """The errors in a submitted form, by field."""
    return {} if any(values.values()) else {"doing": "Answer at least one question."}


def thread_opening(fmt: Formatter, day: date) -> Message:
    """The post under which a day's updates gather."""
    return message(
        section(
            f":speech_balloon: *Standup for {fmt.day(day)}*",
            "The updates are in this thread.",
            accessory=button("Write update", Action.WRITE_STANDUP, fmt.team.channel.id),
        )
    )


def standup(fmt: Formatter, person: str, answers: Answers, carried_over: Collection[str]) -> Message:
    """An update from the form, as it is posted. A mention in a `carried_over` line does not notify again."""
    questions = fmt.team.channel.settings.questions
    lists = [(questions.done, answers.done), (questions.doing, answers.doing)]
    lists += [(questions.blockers, answers.blockers)]
    shown = [(question, _as_list(fmt, answer, carried_over)) for question, answer in lists]
    shown += [(question, fmt.verbatim(answer)) for question, answer in answers.extra]
    edit = button("Edit", Action.EDIT_STANDUP, fmt.team.channel.id)
    return message(
        section(f":memo: *{fmt.name(person)}*", accessory=edit),
        *(section(f"_{fmt.prose(question)}_", answer) for question, answer in shown if answer),
    )


def _as_list(fmt: Formatter, answer: str, carried_over: Collection[str]) -> str:
    def bulleted(line: str) -> str:
        text = line.lstrip()
        indent, text = line.removesuffix(text), text[2:] if text[:2] in ("- ", "* ", "• ") else text
        words = fmt.verbatim(text, notifying=text.removeprefix(TICK).strip() not in carried_over)
        return indent + (words if text.startswith(TICK) else f"• {words}")

    return "\n".join(bulleted(line) for line in answer.splitlines() if line.strip())


def _checkboxes(name: str, label: str, choices: Mapping[str, str], hint: str = "") -> Block | None:
    options = [
        {"value": value, "text": plain(shorten(text, LONGEST_OPTION - 1)[:LONGEST_OPTION])}
        for value, text in choices.items()
    ]
    return field(name, label, {"type": "checkboxes", "options": options}, hint, True) if options else None
