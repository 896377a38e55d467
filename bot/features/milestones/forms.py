"""The forms for a milestone's date and for its work."""

from collections.abc import Sequence

from bot.adapters.slack.actions import Form
from bot.adapters.slack.blocks import context, section
from bot.adapters.slack.forms import View, date_picker, field, form, option, text_box
from bot.core.mentions import as_typed
from bot.core.milestones import LONGEST_NAME, LONGEST_REASON
from bot.core.posts import Block
from bot.core.team import Team
from bot.core.text import shorten
from bot.core.work import NOBODY, Work
from bot.tracking.milestones.fold import Milestone

# Slack's limits for a menu.
MOST_OPTIONS, LONGEST_OPTION = 100, 75


def date_form(team: Team, milestone: Milestone | None) -> View:
    name = as_typed(team, milestone.name) if milestone else ""
    fields = [
        field("name", "Name", text_box(name, LONGEST_NAME, multiline=False), "Use what the team calls it."),
        field("day", "Date", date_picker(milestone.day if milestone else None)),
    ]
    if milestone:
        fields.append(field("reason", "Why it moves", text_box(longest=LONGEST_REASON), optional=True))
    subject = f"{team.channel.id},{milestone.id if milestone else ''}"
    return form(
        Form.MILESTONE, subject, "Change a milestone" if milestone else "New milestone", "Save", *fields
    )


def work_form(team: Team, milestone: Milestone, inside: Sequence[Work], outside: Sequence[Work]) -> View:
    menus = [_menu(team, "add", "Add", outside), _menu(team, "remove", "Remove", inside)]
    blocks = [each for each in menus if each] or [section("I know of no work in this channel yet.")]
    hint = context("Your choice stands, whatever I would have gone by.")
    return form(
        Form.MILESTONE_WORK, f"{team.channel.id},{milestone.id}", "A milestone's work", "Save", *blocks, hint
    )


def _menu(team: Team, name: str, label: str, work: Sequence[Work]) -> Block | None:
    def described(each: Work) -> str:
        owner = "No owner" if each.owner == NOBODY else team.name(each.owner)
        text = f"{owner}{' (done)' * (not each.is_open)}: {as_typed(team, each.text)}"
        return shorten(text, LONGEST_OPTION - 1)

    options = [option(each.id, described(each)) for each in work[:MOST_OPTIONS]]
    return (
        field(name, label, {"type": "multi_static_select", "options": options}, optional=True)
        if options
        else None
    )
