"""The doctor's trial of each schema that the bot sends, on the model that gets it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.model.client import Fault, Model, RequestFailed
from bot.adapters.model.prompt import Prompt
from bot.core.channels import Channel
from bot.core.ids import ts_of
from bot.core.people import Person
from bot.core.team import Team
from bot.core.text import shorten
from bot.core.updates import Source
from bot.features.assign.prompt import AssignPrompt
from bot.features.assign.rules import Advice, Candidate
from bot.features.plans.prompt import PlanPrompt
from bot.features.questions.answer_prompt import AnswerPrompt
from bot.features.questions.look_up_prompt import LookUpPrompt
from bot.language.briefs import Brief, Requirement
from bot.runtime.reading_batch import Batch, Said
from bot.runtime.reading_prompt import ReadPrompt
from bot.tracking.facts import Fact, Status
from standup_pm.doctor.report import Outcome, Report
from standup_pm.settings import Settings

LONGEST_EXPLANATION = 300
FIXES = {
    Fault.KEY: "Check that GROQ_API_KEY may use this model.",
    Fault.NO_SUCH_MODEL: "Set {setting} to a model that this account may use.",
    Fault.QUOTA: "The quota is spent for now, so this is untried. Run the doctor again later.",
    Fault.PLAN: "Raise the account's limits, or set {setting} to a model whose limits allow this request.",
    Fault.TOO_LARGE: "Raise the account's limits or the server's context size, or change {setting}.",
    Fault.BAD_REQUEST: "Set {setting} to a model that takes a strict JSON schema, or upgrade your own server.",
    Fault.BAD_REPLY: "If it happens again, set {setting} to a model that keeps to a strict JSON schema.",
    Fault.TIMEOUT: "Raise STANDUP_PM_MODEL_TIMEOUT, which is {timeout:g} s, or set {setting} to a quicker model.",
    Fault.SERVER: "Try again in a minute, and check the provider's status or your own server's log.",
    Fault.CONNECTION: "Check GROQ_BASE_URL, and any proxy on the way to it.",
}


@dataclass(frozen=True)
class Trial:
    """One of the bot's real prompts about an invented team, with the setting that names its model."""

    check: str
    prompt: Prompt[Any, Any]
    setting: str = "STANDUP_PM_ANSWER_MODEL"


async def examine(report: Report, settings: Settings, model: Model, missing: Collection[str]) -> None:
    """Sends each trial to its model, and reports whether the reply fits the schema."""
    skipped = dict.fromkeys(missing, "the provider does not list it")
    for trial in trials():
        name = getattr(settings, trial.setting.lower())
        if name in skipped:
            report.add(trial.check, f"Not sent to {name}, because {skipped[name]}.", Outcome.SKIPPED)
            continue
        try:
            await model.try_once(trial.prompt, name)
        except RequestFailed as failure:
            fix = FIXES[failure.fault].format(setting=trial.setting, timeout=model.timeout)
            outcome = Outcome.WARNING if failure.fault is Fault.QUOTA else Outcome.FAILED
            report.add(trial.check, f"{name} failed ({_described(failure, settings)}). {fix}", outcome)
            if failure.fault is Fault.TIMEOUT:
                skipped[name] = "it did not answer the last request in time"
        else:
            report.add(trial.check, f"{name} took the schema, and its reply fits it.")


def trials() -> list[Trial]:
    """Builds one trial for each schema. Together they spend less than half of a minute's free quota."""
    now, noor = datetime(2027, 3, 10, 9, tzinfo=UTC), Person("U0000000001", "Noor")
    team = Team(
        channel=Channel("C0000000001", "standup", "", now),
        now=now,
        people={noor.id: noor},
        members=frozenset({noor.id}),
        statuses={},
        absences={},
        work=(),
        last_active={noor.id: now},
    )
    fact = Fact("labels", noor.id, Status.FINISHED, "repair the label printer", now)
    candidates = (Candidate(noor.id, (fact,)),)
    advice = Advice(candidates, None, (), (), (), shortlist=candidates)
    brief = Brief((Requirement("Print the shelf labels"), Requirement("Order more paper")))
    source = Source(ts_of(now), now, now.date())
    said = Said(StoredMessage(source.ts, source.ts, author=noor.id, text="The printer works again."), source)
    return [
        Trial("Assigning schema", AssignPrompt(team, "Print the shelf labels", None, advice, (), {})),
        Trial("Looking-up schema", LookUpPrompt(team, noor.id, "Who knows the printer?", (), ())),
        Trial("Answering schema", AnswerPrompt(team, noor.id, "Who knows the printer?", [fact], (), ())),
        Trial("Planning schema", PlanPrompt(brief)),
        Trial("Reading schema", ReadPrompt(Batch([said], team.people)), "STANDUP_PM_READING_MODEL"),
    ]


def _described(failure: RequestFailed, settings: Settings) -> str:
    """A failure's cause and the provider's own words, on one line and without our key."""
    said = f"{failure}: {failure.explanation}" if failure.explanation else str(failure)
    if settings.groq_api_key:
        said = said.replace(settings.groq_api_key.get_secret_value(), "[key]")
    printable = "".join(each if each.isprintable() else " " for each in said)
    return shorten(" ".join(printable.split()), LONGEST_EXPLANATION)
