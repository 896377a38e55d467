"""What is said about links to trackers."""

from collections.abc import Collection, Iterable, Sequence

from bot.adapters.slack.actions import Action, Form
from bot.adapters.slack.blocks import button, context, escape, message, note, section
from bot.adapters.slack.formatter import Formatter, listed, local_time
from bot.adapters.slack.forms import View, field, form, option, text_box
from bot.core.linked_tickets import LinkedTicket
from bot.core.people import Person
from bot.core.posts import Block, Message
from bot.core.team import Team
from bot.core.trackers import Project, Service
from bot.core.work import Work
from bot.tracking.disagreements import Disagreement

MOST_OFFERED = 40
SEEN_BY_ALL = (
    "Everyone in this channel will see its titles, owners and dates, whether or not they can open it there."
)
_ASKED_FOR = {
    Service.GITHUB: "GitHub login",
    Service.JIRA: "Jira email address, account id or username",
    Service.LINEAR: "Linear email address",
}


def offer(fmt: Formatter, projects: Sequence[Project]) -> Message:
    """Each project with a button that links it, or unlinks it if it is linked."""
    linked, channel = {each.project.id for each in fmt.team.links}, fmt.team.channel.id

    def row(project: Project) -> Block:
        label, choice = ("Unlink", "off") if project.id in linked else ("Link", "on")
        switch = button(label, Action.LINK, f"{channel},{project.id}", choice)
        return section(f"*{escape(str(project))}*{' is linked' * (project.id in linked)}", accessory=switch)

    notes = [f"*Link:* {SEEN_BY_ALL} I only read it."] * any(each.id not in linked for each in projects)
    notes += ["*Unlink:* I erase all that came from it."] * any(each.id in linked for each in projects)
    notes += [f"There are more: write `{fmt.commands.pm} link` and a name."] * (len(projects) > MOST_OFFERED)
    return message(*map(row, projects[:MOST_OFFERED]), context(*notes))


def linked(fmt: Formatter, person: str, project: Project) -> Message:
    return message(
        section(f":link: {fmt.name(person)} linked *{escape(str(project))}*. {SEEN_BY_ALL}"),
        context(
            "I match people by their verified email address. If your tickets don't show as yours, and always for "
            f"GitHub, say who you are in my *Home* tab. `{fmt.commands.pm} unlink` erases it all again."
        ),
    )


def unlinked(fmt: Formatter, person: str, project: Project) -> Message:
    return note(f"{fmt.name(person)} unlinked *{escape(str(project))}*, and I have erased what came from it.")


def link_field(team: Team, offered: Sequence[Project]) -> Block | None:
    """The field of the settings form. There is none if nothing can be linked."""
    linked_now = [each.project for each in team.links]
    options = {each.id: option(each.id, str(each)[:75]) for each in (*linked_now, *offered)}
    menu: Block = {"type": "multi_static_select", "options": list(options.values())[:100]}
    menu |= {"initial_options": [options[each.id] for each in linked_now]} if linked_now else {}
    hint = f"{SEEN_BY_ALL} Taking one out erases what came from it."
    return field("links", "Linked trackers", menu, hint, optional=True) if options else None


def status_lines(team: Team) -> Iterable[str]:
    for link in team.links:
        read = f"read {local_time(link.read_at)}" if link.read_at else "not read yet"
        fault = (
            f". :warning: I can't read it now: {link.fault}. Please tell whoever runs me."
            if link.fault
            else ""
        )
        yield f"*{escape(str(link.project))}:* {read}{fault}"


def identity_line(person: Person) -> Block:
    """For Home: who the person is taken to be in the trackers."""
    known = [f"{escape(name)} in {service}" for service, name in person.preferences.accounts]
    known += ["your Slack email address in Jira and Linear"] * bool(person.email_key)
    words = f"I know you by {listed(known)}." if known else "I don't know which tickets are yours."
    return section(f":link: *Trackers.* {words}", accessory=button("Say who I am", Action.SAY_WHO, "home"))


def accounts_form(person: Person, services: Collection[Service]) -> View:
    given = dict(person.preferences.accounts)
    fields = (
        field(each, _ASKED_FOR[each], text_box(given.get(each, ""), 200, multiline=False), optional=True)
        for each in services
    )
    hint = context("Never give a password or a token. I only use this to tell which tickets are yours.")
    return form(Form.ACCOUNTS, "home", "Who you are", "Save", *fields, hint)


def disagreement(fmt: Formatter, work: Work, ticket: LinkedTicket, kind: Disagreement) -> Message:
    there = fmt.link(ticket.source(ticket.steps[-1].at))
    if kind is Disagreement.STILL_OPEN:
        words = f"You said that it is done ({fmt.link(work.ended_in or work.latest)}), but it is still open ({there})."
    elif kind is Disagreement.CLOSED:
        words = f"You said that you are on it ({fmt.link(work.latest)}), but it had been closed ({there})."
    else:
        said, due = (fmt.day(each or fmt.team.today) for each in (work.due, ticket.now.due))
        words = f"You gave {said} as its date ({fmt.link(work.latest)}), but the ticket has {due} ({there})."
    return message(
        section(
            f"Your word in <#{fmt.team.channel.id}> and the tracker differ on {fmt.quote(ticket.label)}.",
            words,
        ),
        context(
            "I go by the later word, and can't change the ticket. Only you see this, and I won't say it again."
        ),
    )
