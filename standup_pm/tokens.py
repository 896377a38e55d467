"""Slack's two tokens, and what to tell an operator when one is missing or wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import SecretStr

from bot.adapters.slack.client import Identity, Slack, SlackRefused, SlackUnavailable
from bot.core.errors import UserError
from standup_pm.settings import Settings

_WHERE = {
    "SLACK_BOT_TOKEN": "the Bot User OAuth Token (xoxb-…) from your Slack app's “OAuth & Permissions” page",
    "SLACK_APP_TOKEN": "an app-level token (xapp-…) with connections:write, from its “Basic Information” page",
}


class Uninstalled(UserError):
    """Slack knows the token, and says that its app is gone from the workspace."""


def bot_token(settings: Settings) -> str:
    return _token("SLACK_BOT_TOKEN", settings.slack_bot_token, "xoxb-")


def app_token(settings: Settings) -> str:
    return _token("SLACK_APP_TOKEN", settings.slack_app_token, "xapp-")


def require_delivery_settings(settings: Settings) -> None:
    """Raises unless Slack can reach the bot, by Socket Mode or on an HTTP port."""
    if settings.socket_mode:
        app_token(settings)
    elif settings.standup_pm_http_port == "off":
        raise UserError(
            "HTTP mode needs a port. Set STANDUP_PM_HTTP_PORT, or SLACK_APP_TOKEN for Socket Mode."
        )


async def identified(slack: Slack) -> Identity:
    """Asks Slack whose the bot token is, and names the fix if Slack refuses it."""
    with _explained("SLACK_BOT_TOKEN"):
        return await slack.identify()


async def check_app_token(slack: Slack, token: str) -> None:
    """Raises if Slack refuses the app token, with which the SDK would go on reconnecting for ever."""
    with _explained("SLACK_APP_TOKEN"):
        await slack.try_socket_token(token)


def _token(name: str, secret: SecretStr | None, prefix: str) -> str:
    token = secret.get_secret_value().strip() if secret else ""
    if not token.startswith(prefix):
        problem = f"does not start with {prefix}" if token else "is not set"
        raise UserError(f"{name} {problem}. In .env, set it to {_WHERE[name]}. See docs/setup.md.")
    return token


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Turns a failed call to Slack into advice about the token setting of this name."""
    try:
        yield
    except SlackRefused as refusal:
        error = Uninstalled if refusal.uninstalled else UserError
        raise error(f"Slack refused {name} ({refusal.code}). Set it to {_WHERE[name]}.") from None
    except SlackUnavailable as error:
        raise UserError(
            f"Slack does not answer ({error}). Check the network, and SLACK_API_URL if set."
        ) from None
