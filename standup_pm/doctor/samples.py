"""Our real views, drawn for an invented team, for Slack's validator to judge."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from bot.adapters.slack.client import Identity
from bot.adapters.slack.formatter import Formatter
from bot.core.channels import Channel
from bot.core.commands import Commands
from bot.core.ids import ts_of
from bot.core.people import Person
from bot.core.team import Team
from bot.core.updates import Answers, Source, Update
from bot.features.assign import button_views
from bot.features.assign import views as assign_views
from bot.features.assign.rules import Advice, Candidate
from bot.features.decisions import views as decisions_views
from bot.features.digest.views import DigestView
from bot.features.help import views as help_views
from bot.features.home import views as home_views
from bot.features.home.overview_views import ChannelOverview
from bot.features.home.rules import overview
from bot.features.nudges import views as nudges_views
from bot.features.questions import views as questions_views
from bot.features.questions.models import Answer
from bot.features.settings import views as settings_views
from bot.features.standups import views as standups_views
from bot.language.identity import identify
from bot.language.reading import read
from bot.tracking.decisions import Decision
from bot.tracking.digests import DigestPlan, PlannedEntry, PlannedRisk
from bot.tracking.facts import work_fact
from bot.tracking.fold import follow
from bot.tracking.proposals import Proposal
from bot.tracking.risks import risks

NOW = datetime(2027, 3, 10, 9, tzinfo=UTC)
SAID_AT = NOW - timedelta(days=2)
SAID = Source(ts_of(SAID_AT), SAID_AT, SAID_AT.date())
NOOR, EMIL = Person("U0000000001", "Noor"), Person("U0000000002", "Emil")
STANDUPS = {
    NOOR.id: f"Today: resize the label printer's images\nBlockers: waiting on <@{EMIL.id}> for the fonts",
    EMIL.id: "Today: license the fonts by tomorrow",
}


def sample_views(identity: Identity, commands: Commands) -> dict[str, Mapping[str, Any]]:
    """Draws a sample of each message, each form and the Home tab, keyed by name."""
    team = _team()
    fmt, task = Formatter(team, identity.url, commands), team.tasks(NOOR.id)[0]
    fact = work_fact(task)
    proposal = Proposal("p", team.channel.id, "Print the shelf labels", EMIL.id, SAID, suggested=NOOR.id)
    decision = Decision("d", team.channel.id, "Labels are printed in one colour", EMIL.id, SAID)
    advised = Advice((Candidate(NOOR.id, (fact,)),), None, (), (), ())
    messages = {
        "introduction": help_views.introduction(fmt, identity.user, None, None),
        "help": help_views.help_text(commands, identity.user),
        "digest": _digest(fmt).top(),
        "recommendation": assign_views.recommendation(fmt, proposal, advised, {}, memory_behind=False),
        "answer": questions_views.answer(fmt, "Who is held up?", Answer("Noor:", (fact,)), None),
        "decision": decisions_views.recorded(fmt, decision),
        "nudge": nudges_views.nudge(fmt, NOOR.id, task, None),
    }
    return {name: {"text": each.text, "blocks": each.blocks} for name, each in messages.items()} | {
        "Home tab": home_views.home(
            NOOR, [ChannelOverview(fmt, overview(team, NOOR.id))], commands, identity.user
        ),
        "settings form": settings_views.form_for(fmt, team.channel.id),
        "standup form": standups_views.standup_form(fmt, team.today, Answers(), [task], is_posted=False),
        "correction form": home_views.correction_form(task, task.text),
        "reason form": button_views.reason_form(proposal),
    }


def _team() -> Team:
    followed = {
        person: follow(person, [Update(SAID, identify(read(text, SAID.day), person, None))], [], [], {})
        for person, text in STANDUPS.items()
    }
    return Team(
        channel=Channel("C0000000001", "standup", "", SAID_AT),
        now=NOW,
        people={NOOR.id: NOOR, EMIL.id: EMIL},
        members=frozenset(STANDUPS),
        statuses={person: standing for person, (_, standing) in followed.items()},
        absences={},
        work=tuple(each for work, _ in followed.values() for each in work),
        last_active=dict.fromkeys(STANDUPS, SAID_AT),
    )


def _digest(fmt: Formatter) -> DigestView:
    listed = (PlannedRisk(risk.work.id, risk.work.owner, risk.kind, risk.days) for risk in risks(fmt.team))
    plan = DigestPlan(fmt.team.today, tuple(PlannedEntry((each,), new=True) for each in listed))
    work = {each.id: each for each in fmt.team.work}
    return DigestView(fmt, plan, work, {}, frozenset(work))
