"""The doctor's checks of the language models."""

from bot.adapters.model.client import Model, NotListed
from bot.adapters.slack.formatter import listed
from bot.core.clock import wall_clock
from bot.core.errors import UserError
from standup_pm.doctor import completions
from standup_pm.doctor.report import Outcome, Report
from standup_pm.settings import Settings
from standup_pm.wiring import model_for


async def examine(report: Report, settings: Settings) -> None:
    """Checks that the provider offers the configured models, and that they take the bot's prompts."""
    if not (model := model_for(settings, wall_clock)):
        report.add("Models", "No GROQ_API_KEY, so the bot answers in plain words.", Outcome.SKIPPED)
        return
    try:
        with report.checking("Models"):
            missing = await _missing(model)
            _report_listing(report, model, missing)
            await completions.examine(report, settings, model, missing)
    finally:
        await model.close()


async def _missing(model: Model) -> list[str]:
    try:
        return await model.missing()
    except NotListed as cause:
        raise UserError(f"Cannot list them ({cause}). Check GROQ_API_KEY and GROQ_BASE_URL.") from None


def _report_listing(report: Report, model: Model, missing: list[str]) -> None:
    if missing:
        names = zip(("STANDUP_PM_ANSWER_MODEL", "STANDUP_PM_READING_MODEL"), model.names, strict=True)
        wrong = listed(setting for setting, name in names if name in missing)
        detail = f"The provider has no {listed(missing, 'or')}. Set {wrong} to one that it lists."
        report.add("Models", detail, Outcome.FAILED)
    else:
        report.add("Models", f"The provider has {listed(dict.fromkeys(model.names))}.")
