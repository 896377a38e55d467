"""The app's Home tab, and the form that corrects an item on it."""

from collections.abc import Iterator, Sequence

from bot.adapters.slack.actions import Action, Form
from bot.adapters.slack.blocks import (
    actions,
    button,
    context,
    divider,
    header,
    menu,
    message,
    person_menu,
    section,
    sections,
    within_limits,
)
from bot.adapters.slack.formatter import Formatter
from bot.adapters.slack.forms import View, date_picker, field, form, text_box
from bot.adapters.slack.tracing import untagged
from bot.core.commands import Commands
from bot.core.people import Person
from bot.core.posts import Block, Message
from bot.core.work import UNTITLED, Work, WorkKind
from bot.features.home import overview_views
from bot.features.home.overview_views import ChannelOverview
from bot.features.milestones import card, one_line
from bot.features.roles import who_does_what
from bot.tracking.facts import record_fact

# Slack takes 100 blocks and 250 kB.
MOST_BLOCKS = 100
LONGEST = 30_000
MOST_ITEMS = 25
MOST_BUTTONS = 4
MOST_WAITING = 10
MOST_AREAS = 6
MOST_RISKS = 20
MOST_MILESTONES, MILESTONE_ITEMS = 12, 2
MEMORY_BEHIND = ":warning: Memory is behind, so I may have missed an earlier fix for a blocker."


def home(
    person: Person,
    parts: Sequence[ChannelOverview],
    commands: Commands,
    bot_user: str,
    notice: str = "",
    connections: Sequence[Block] = (),
) -> View:
    if parts:
        body = [
            *_work(person, parts, commands, notice),
            *_update_buttons(person, parts),
            *_under("Waiting on you", sections(overview_views.waiting(parts, MOST_WAITING))),
            *_under("Milestones", list(_milestones(parts))),
            *_under("Briefings", _briefings()),
            *_under("Areas you have worked in", sections(_areas(parts))),
            *_under(
                "Who does what", [e for p in parts[:MOST_BUTTONS] for e in who_does_what(p.fmt, p.place)]
            ),
            *_under("Risks in your channels", list(overview_views.team_risks(parts, MOST_RISKS))),
        ]
    else:
        body = list(_welcome(bot_user))
    controls = [divider(), *connections, *_controls(person, commands)]
    # Home is drawn afresh whenever it is opened, so what it quotes need not be noted.
    blocks, _ = untagged(within_limits(body, MOST_BLOCKS - len(controls), LONGEST) + controls)
    return {"type": "home", "blocks": blocks}


def correction_form(work: Work, text: str) -> View:
    wording = field(
        "text",
        "What it should say",
        text_box("" if text == UNTITLED else text),
        "Your message stays as it is. I use this from now on.",
    )
    due = field("due", "Due", date_picker(work.due), optional=True)
    fields = [wording, due] if work.kind is WorkKind.TASK else [wording]
    return form(Form.CORRECTION, work.id, f"Correct a {work.kind}", "Save", *fields)


def _milestones(parts: Sequence[ChannelOverview]) -> Iterator[Block]:
    """The soonest in full, and a line for each of the others."""
    for number, (part, found, chart) in enumerate(overview_views.milestones(parts)):
        if number < overview_views.MILESTONES_IN_FULL:
            *body, buttons = card(part.fmt, found, MILESTONE_ITEMS, part.place)
            yield from filter(None, (*body, chart, buttons))
        elif number < MOST_MILESTONES:
            yield section(f"{one_line(part.fmt, found)} · {part.place}")


def _welcome(bot_user: str) -> Iterator[Block]:
    yield header("Welcome")
    yield section(
        ":wave: I follow the work and the blockers in your team's standups. This page will show your open "
        "work, who is waiting on you, and what is at risk. I'm not in any of your channels yet."
    )
    yield section(
        f"*1.* In the channel where your team posts its updates, type `/invite` and pick <@{bot_user}>.",
        "*2.* I read the last 90 days, so I'm of use from the start.",
        "*3.* Go on posting updates as you always have. There is no format to learn.",
    )


def _work(
    person: Person, parts: Sequence[ChannelOverview], commands: Commands, notice: str
) -> Iterator[Block]:
    yield header("Your work")
    if notice:
        yield context(notice)
    items = overview_views.own_work(parts)
    for part, work in items[:MOST_ITEMS]:
        yield section(*overview_views.item(part, work), accessory=_menu(work))
    if len(items) > MOST_ITEMS:
        yield context(f"And {len(items) - MOST_ITEMS} more, which move up as you clear these.")
    if any(part.memory_behind for part in parts):
        yield context(MEMORY_BEHIND)
    if items:
        yield context("From your own updates. The menu beside an item finishes, corrects or drops it.")
    elif person.opted_out:
        yield section(f"You have opted out, so I don't follow your work. `{commands.pm} opt in` undoes that.")
    elif any(person.id in part.fmt.team.last_active for part in parts):
        yield section("Nothing is open. What you list in your next update will show here.")
    else:
        yield section(
            f":wave: I haven't seen an update from you yet. Post one in {parts[0].place}, in your own words, "
            "and your tasks and blockers will show here. For example:",
            "&gt; Finished the signup form. Today I'm on password reset. Waiting for the mail server's login.",
        )


def _update_buttons(person: Person, parts: Sequence[ChannelOverview]) -> list[Block]:
    """A **Write update** button for each channel that they post in, or for any if they have yet to post."""
    teams = [part.fmt.team for part in parts]
    theirs = [team for team in teams if person.id in team.last_active] or teams
    buttons = [
        button(f"Write update in #{team.channel.name}"[:75], Action.WRITE_STANDUP, team.channel.id)
        for team in theirs[:MOST_BUTTONS]
    ]
    return [] if person.opted_out else [actions(*buttons)]


def _briefings() -> list[Block]:
    """A button for each briefing. Its subject is what one would type after `/pm brief`."""
    offered = {
        "What needs me": "me",
        "Catch me up": "catch-up",
        "Update for my boss": "update",
        "I'm new here": "new",
    }
    return [
        actions(
            *(button(label, Action.BRIEFING, name) for label, name in offered.items()),
            person_menu("Prepare a 1:1 with…", Action.ONE_TO_ONE, "home"),
        ),
        context("Each arrives in the *Messages* tab."),
    ]


def _menu(work: Work) -> Block:
    finish = "Resolved" if work.kind is WorkKind.BLOCKER else "Finished"
    return menu(work.id, {finish: Action.FINISH, "Correct…": Action.CORRECT, "Drop": Action.DROP})


def _areas(parts: Sequence[ChannelOverview]) -> list[str]:
    found = [(part.fmt, area) for part in parts for area in part.areas]
    found.sort(key=lambda each: -len(each[1].records))
    return [
        f"• *{fmt.words(area.name)}* · {len(area.records)} tasks, such as {fmt.quote(area.records[0].text, 80)} "
        f"({fmt.cite(record_fact(area.records[0]))})"
        for fmt, area in found[:MOST_AREAS]
    ]


def _under(title: str, blocks: Sequence[Block]) -> list[Block]:
    return [divider(), header(title), *blocks] if blocks else []


def _controls(person: Person, commands: Commands) -> Iterator[Block]:
    pm, on = commands.pm, person.preferences.brief
    switch = button(f"Turn {'off' if on else 'on'}", Action.SWITCH_BRIEF, "off" if on else "on")
    yield section(
        f":sunrise: *Morning brief: {'on' if on else 'off'}.* "
        f"Your work and your teams' risks in a private message at {person.preferences.starts:%H:%M}.",
        accessory=switch,
    )
    yield context(
        "Only you see this page. Ask me about any of your channels in the *Messages* tab.",
        f"`{pm} hours` and `{pm} away` say when you work · `{pm} me` shows your data · `{pm} help`",
    )


def needs_title(fmt: Formatter, work: Work) -> Message:
    """The direct message that asks the owner of an untitled task what to call it."""
    given = f"The task that you were given in <#{fmt.team.channel.id}> on {fmt.day(work.first.day)}{fmt.due(work.due)}"
    return message(
        section(
            f"{given}{',' * bool(work.due)} has lost its title: the words that it was made from have been "
            "deleted or erased. It is still yours. What should I call it?"
        ),
        actions(
            button("Give it a title", Action.CORRECT, work.id, style="primary"),
            button("Drop it", Action.DROP, work.id),
        ),
    )
