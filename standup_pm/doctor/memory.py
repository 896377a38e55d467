"""The doctor's check that Hindsight finds records by their meaning."""

from bot.adapters.memory.calibration_sentences import SUBJECTS
from bot.adapters.memory.client import Memory
from bot.core.errors import UserError
from standup_pm.doctor.report import Report


async def examine(report: Report, memory: Memory) -> None:
    """Scores known pairs of sentences, and raises if Hindsight cannot tell the related ones from the rest."""
    found = await memory.calibrate()
    scores = (
        f"Unrelated sentences score {found.unrelated:.2f} (up to {found.chance:.2f} by chance), related ones "
        f"{found.related:.2f} and reworded ones {found.reworded:.2f}. "
        f"It recognised {found.recognised} of {len(SUBJECTS)} rewordings."
    )
    if not found.tells_pairs_apart:
        raise UserError(
            f"Hindsight's embedding model cannot tell related sentences from unrelated ones. {scores} "
            "The bot matches by wording alone meanwhile. Choose another model, in STANDUP_PM_EMBEDDING_MODEL or "
            "on your own Hindsight, and run `standup-pm rebuild-memory`."
        )
    scale = (
        "That is the bot's own scale" if found.is_reference else "Its scores are mapped onto the bot's scale"
    )
    report.add("Memory", f"Hindsight retains, and recalls by meaning. {scores} {scale}.")
