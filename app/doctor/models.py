"""The doctor's checks of the language models."""

from app.doctor.report import Outcome, Report
from app.settings import Settings
from app.wiring import model_for
from bot.adapters.model.client import NotListed
from bot.domain.clock import wall_clock
from bot.domain.errors import UserError
from bot.views.pen import listed


async def examine(report: Report, settings: Settings) -> None:
    with report.checking("Models") as found:
        if not (model := model_for(settings, wall_clock)):
            found("No GROQ_API_KEY, so the bot answers in plain words.", Outcome.SKIPPED)
            return
        try:
            missing = await model.missing()
        except NotListed as cause:
            raise UserError(f"Cannot list them ({cause}). Check GROQ_API_KEY and GROQ_BASE_URL.") from None
        finally:
            await model.close()
        if missing:
            names = zip(("STANDUP_PM_ANSWER_MODEL", "STANDUP_PM_READING_MODEL"), model.names, strict=True)
            wrong = listed(setting for setting, name in names if name in missing)
            raise UserError(f"The provider has no {listed(missing, 'or')}. Set {wrong} to one that it lists.")
        found(f"The provider has {listed(dict.fromkeys(model.names))}.")
