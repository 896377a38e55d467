"""The model providers for which Hindsight needs a package that `make setup` leaves out."""

import shlex
import sys
from importlib.metadata import distributions

from bot.core.errors import UserError

EXTRA_PACKAGE = {
    "bedrock": "litellm",
    "claude-code": "claude-agent-sdk",
    "github-copilot": "github-copilot-sdk",
    "litellm": "litellm",
    "litellmrouter": "litellm",
}


def require_provider_package(provider: str | None) -> None:
    """Raises, with the command to run, if Hindsight needs a package for this provider that is missing."""
    package = EXTRA_PACKAGE.get((provider or "").lower())
    if package and not any(distributions(name=package)):
        raise UserError(
            f"STANDUP_PM_MEMORY_MODEL_PROVIDER={provider} needs the package {package}. In the checkout, run "
            f"`{shlex.quote(sys.executable)} -m pip install --no-warn-conflicts -c requirements.txt {package}`. "
            f"For Docker, build with `--build-arg PROVIDER_PACKAGE={package}`."
        )
