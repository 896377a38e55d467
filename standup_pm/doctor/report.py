"""What the doctor finds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from bot.adapters.slack.client import SlackRefused, SlackUnavailable
from bot.core.errors import UserError


class Outcome(StrEnum):
    """How one check ended."""

    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Finding:
    """One line of the report: a check, how it ended, and the detail or the fix."""

    check: str
    outcome: Outcome
    detail: str


@dataclass
class Report:
    """Collects findings, and shows each one as it is added."""

    show: Callable[[Finding], None]
    findings: list[Finding] = field(default_factory=list)

    @property
    def failures(self) -> int:
        return sum(finding.outcome is Outcome.FAILED for finding in self.findings)

    def add(self, check: str, detail: str, outcome: Outcome = Outcome.OK) -> None:
        self.findings.append(Finding(check, outcome, detail))
        self.show(self.findings[-1])

    @contextmanager
    def checking(self, check: str) -> Iterator[Callable[..., None]]:
        """Yields a function that adds a finding for this check. An error fails the check, and others go on."""
        try:
            yield lambda *finding: self.add(check, *finding)
        except Exception as error:
            self.add(check, _explanation(error), Outcome.FAILED)


def _explanation(error: Exception) -> str:
    match error:
        case UserError():
            return str(error)
        case SlackUnavailable():
            return f"Slack does not answer ({error}). Check the network, and try again in a minute."
        case SlackRefused():
            return f"Slack refused ({error}). Give the app the manifest from `standup-pm manifest`, and reinstall it."
    return f"The check itself failed ({type(error).__name__}). Please report this as a bug."
