"""Our real views, drawn for an invented team, for Slack's validator to judge."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from bot.adapters.slack.client import Identity
from bot.domain.answers import Answer
from bot.domain.channels import Channel
from bot.domain.choosing import Advice, Candidate
from bot.domain.commands import Commands
from bot.domain.decisions import Decision
from bot.domain.facts import work_fact
from bot.domain.following import follow
from bot.domain.ids import ts_of
from bot.domain.matching import identify
from bot.domain.outline import Listed, Outline, Point
from bot.domain.overview import overview
from bot.domain.people import Person
from bot.domain.proposals import Proposal
from bot.domain.reading import read
from bot.domain.risks import risks
from bot.domain.team import Team
from bot.domain.updates import Answers, Source, Update
from bot.views import advice, answers, decisions, guide, home, nudges, settings, standups, verdicts
from bot.views.digest import DigestView
from bot.views.overview import Part
from bot.views.pen import Pen

NOW = datetime(2027, 3, 10, 9, tzinfo=UTC)
SAID_AT = NOW - timedelta(days=2)
SAID = Source(ts_of(SAID_AT), SAID_AT, SAID_AT.date())
NOOR, EMIL = Person("U0000000001", "Noor"), Person("U0000000002", "Emil")
STANDUPS = {
    NOOR.id: f"Today: resize the label printer's images\nBlockers: waiting on <@{EMIL.id}> for the fonts",
    EMIL.id: "Today: license the fonts by tomorrow",
}


def specimens(identity: Identity, commands: Commands) -> dict[str, Mapping[str, Any]]:
    """By name: messages, forms and the Home tab."""
    team = _team()
    pen, task = Pen(team, identity.url, commands), team.tasks(NOOR.id)[0]
    fact = work_fact(task)
    proposal = Proposal("p", team.channel.id, "Print the shelf labels", EMIL.id, SAID, suggested=NOOR.id)
    decision = Decision("d", team.channel.id, "Labels are printed in one colour", EMIL.id, SAID)
    advised = Advice((Candidate(NOOR.id, (fact,)),), None, (), (), ())
    messages = {
        "introduction": guide.introduction(pen, identity.user, None, None),
        "help": guide.help_text(commands, identity.user),
        "digest": _digest(pen).top(),
        "recommendation": advice.recommendation(pen, proposal, advised, memory_behind=False),
        "answer": answers.answer(pen, Answer((fact,))),
        "decision": decisions.recorded(pen, decision),
        "nudge": nudges.nudge(pen, NOOR.id, task, None),
    }
    return {name: {"text": each.text, "blocks": each.blocks} for name, each in messages.items()} | {
        "Home tab": home.home(NOOR, [Part(pen, overview(team, NOOR.id))], commands, identity.user),
        "settings form": settings.form_for(pen, team.channel.id),
        "standup form": standups.standup_form(pen, team.today, Answers(), [task], is_posted=False),
        "correction form": home.correction_form(task, task.text),
        "reason form": verdicts.reason_form(proposal),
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
        standings={person: standing for person, (_, standing) in followed.items()},
        absences={},
        work=tuple(each for work, _ in followed.values() for each in work),
        last_active=dict.fromkeys(STANDUPS, SAID_AT),
    )


def _digest(pen: Pen) -> DigestView:
    listed = (Listed(risk.work.id, risk.work.owner, risk.kind, risk.days) for risk in risks(pen.team))
    outline = Outline(pen.team.today, tuple(Point((each,), new=True) for each in listed))
    work = {each.id: each for each in pen.team.work}
    return DigestView(pen, outline, work, {}, frozenset(work))
