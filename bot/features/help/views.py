"""What the bot says about itself: its introduction, help, settings and status."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.adapters.slack.blocks import context, escape, message, note, section, sections
from bot.adapters.slack.formatter import Formatter, count, local_time
from bot.core.absences import FeedState
from bot.core.commands import Commands
from bot.core.data_counts import GRACE
from bot.core.posts import Message
from bot.core.team import Team
from bot.features import leave, trackers
from bot.features.settings import schedule, settings_summary
from bot.tracking.load import reported_load


@dataclass(frozen=True)
class Health:
    """The figures that `/pm status` shows for one channel."""

    updates: int
    uncredited: int
    """Standups of the last 30 days that an app posted, and whose author is not clear."""
    records: int
    records_behind: int
    awaiting_model: int
    reading_history: bool
    memory_up: bool
    model: str
    next_digest: datetime | None
    feeds: Sequence[FeedState] = ()
    disk: str | None = None
    reading_resumes: datetime | None = None


def introduction(fmt: Formatter, bot_user: str, memory_host: str | None, model_host: str | None) -> Message:
    commands, whole = fmt.commands, fmt.team.channel.settings.conversation
    kept = "messages about work, in your own words" if whole else "updates"
    memory = f"a Hindsight memory bank at {escape(memory_host)}" if memory_host else "a memory bank beside it"
    model = (
        f"{'Messages that may be about work' if whole else 'Updates that my rules cannot read'}, questions and "
        f"the evidence for them go to {escape(model_host)}, for a language model."
        if model_host
        else "No text goes to a language model."
    )
    return message(
        section(
            ":wave: *I'm Standup PM.* Talk as you always have. I'll follow the work, the blockers, the action items "
            "and the decisions, and post one digest each working morning.",
        ),
        section(
            f"• `{commands.assign} fix the login timeout` asks who should take a task",
            f"• `{commands.decide} we ship on Tuesdays` records a decision",
            f"• <@{bot_user}> `who knows about billing?` asks me anything",
        ),
        section(
            f"*What I keep:* {kept}, decisions and assignments from this channel, starting with the last 90 days. "
            f"They go in my own database and, without their personal passages, in {memory}. {model} "
            "I keep no chatter and score nobody, and I "
            f"forget a message that you delete. `{commands.pm} me` shows what I hold about you, and lets you "
            f"erase it or opt out. If you remove me, I erase this channel's data after {GRACE.days} days."
        ),
        context(
            f"{schedule(fmt.team.channel.settings)} Change that with `{commands.pm} settings`; "
            f"see `{commands.pm} help`."
        ),
    )


def help_text(commands: Commands, bot_user: str) -> Message:
    pm = commands.pm
    return message(
        section(
            "*Work*",
            f"`{commands.assign} task [by Friday]` who should take it, and why",
            f"`{commands.assign} @person task [by Friday]` give it to someone",
            f"`{pm} plan brief` tasks and owners for a pasted brief",
            f"`{commands.decide} text` record a decision; `{pm} decisions` lists them",
            f"`{commands.decide} keep Ravi off billing until May` a rule; <@{bot_user}> `Sofia is our QA`",
        ),
        section(
            "*Dates*",
            f"`{pm} milestone name by 3 May [because …]`, `name done`, `name drop`; `{pm} milestones` how they stand",
            f"`{pm} sprint start Monday for 2 weeks: goal`, `goal …`, `stop`; `{pm} sprint` how it is going",
        ),
        section(
            "*Asking*",
            f"<@{bot_user}> `question` in the channel or a thread; `{pm} ask question` in private",
            f"`{pm} brief 1:1 @person`, `update [weekly]`, `me`, `catch-up [since Monday]`, `new`, "
            "`planning`, `retro` private briefings",
            f"`{pm} digest` the risks right now; `{pm} workload` who is on what",
            f"`{pm} review [last week]` what was shipped, carried over, decided and blocked",
        ),
        section(
            "*You*",
            f"`{pm} standup` your update, by form; `{pm} observe [off]` no reminders for this channel",
            f"`{pm} hours 8-16 mon-thu`, `{pm} hours half fri 9-13` when I may message you",
            f"`{pm} away [from Monday] until Friday`, `{pm} back`",
            f"`{pm} brief on|off` a private brief each morning; my *Home* tab has your work",
            "*How was this read?* in a message's menu shows what I took from it, and lets you correct that",
            f"`{pm} me` what I hold about you; `{pm} export`, `{pm} forget`, `{pm} opt out|in`",
        ),
        section(
            "*This channel*",
            f"`{pm} set timezone Europe/Berlin`, `digest 09:30`, `days sun-thu`, `holidays DE`, "
            "`nudges private|channel|off`, `review on|off`",
            f"`{pm} set collect on` remind everyone to post; `reminder 09:30`, `extra-questions …`",
            f"`{pm} settings` all of them in a form; `{pm} pause`, `{pm} resume`",
            f"`{pm} set conversation on|off` follow all talk about work, or only updates",
            f"`{pm} set retention 180 days|keep`, `{pm} erase-channel` (an admin shortens or erases)",
            f"`{pm} link`, `{pm} unlink` a GitHub repository, a Jira project or a Linear team",
            f"`{pm} status` the settings, and how I am doing",
        ),
    )


def status(fmt: Formatter, health: Health) -> Message:
    paused = fmt.team.channel.settings.paused
    memory = f"{count(health.records, 'record')}"
    memory += f", {health.records_behind} still to store" * bool(health.records_behind)
    memory += "; Hindsight is not answering" * (not health.memory_up)
    queue = f"; {count(health.awaiting_model, 'message')} waiting to be read" * bool(health.awaiting_model)
    if health.awaiting_model and health.reading_resumes:
        queue += (
            f". Its quota or a fault has paused reading until {local_time(health.reading_resumes)}, so my rules' "
            "reading serves meanwhile. The newest are read first."
        )
    return message(
        section(
            f"*Paused:* I speak only when asked, until `{fmt.commands.pm} resume`." if paused else None,
            f"*Settings:* {settings_summary(fmt.team.channel.settings)}",
            f"*Next digest:* {local_time(health.next_digest)}" if health.next_digest and not paused else None,
            f"*Ledger:* {count(health.updates, 'update')}{'; still reading history' * health.reading_history}",
            _uncredited(health.uncredited) if health.uncredited else None,
            f"*Memory:* {memory}",
            *trackers.status_lines(fmt.team),
            *leave.status_lines(health.feeds),
            f"*Model:* {escape(health.model)}{queue}",
            f":warning: *Disk:* {health.disk}. Please tell whoever runs me." if health.disk else None,
        )
    )


def _uncredited(posts: int) -> str:
    return (
        f":warning: *Not read:* {count(posts, 'app post')} in the last 30 days that I could credit to nobody. "
        "Have the app or workflow @-mention the author in its first line."
    )


def workload(fmt: Formatter) -> Message:
    """The list of who is on what."""
    team = fmt.team
    people = sorted(team.candidates, key=team.name)
    if not people:
        return note("Nobody here has posted an update yet, so I know of no load.")
    lines = (f"• *{fmt.name(person)}*: {_occupation(fmt, team, person)}" for person in people)
    return message(*sections(["*Who is on what,* by their own updates", *lines]))


def _occupation(fmt: Formatter, team: Team, person: str) -> str:
    if away := team.absence(person):
        return f"away, back {fmt.day(team.back_on(person, away))}"
    tasks = [fmt.words(task.text, 60) for task in reported_load(team, person)]
    return fmt.load(person) + (f": {'; '.join(tasks[:6])}{'; …' * (len(tasks) > 6)}" if tasks else "")
