"""What an operator can set, in the environment or in `.env`."""

import os
from pathlib import Path

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.domain.errors import UserError


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "standup-pm"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_ignore_empty=True, extra="ignore", use_attribute_docstrings=True
    )

    slack_bot_token: SecretStr | None = None
    """The Bot User OAuth Token, `xoxb-…`."""
    slack_app_token: SecretStr | None = None
    """An app-level token with `connections:write`, `xapp-…`."""
    slack_api_url: str = "https://slack.com/api/"
    """For GovSlack and stand-ins."""

    groq_api_key: SecretStr | None = None
    """Without a key or a URL, the bot answers in plain words."""
    groq_base_url: str | None = None
    """Any OpenAI-compatible server, such as `http://localhost:11434/v1`."""
    standup_pm_answer_model: str = "openai/gpt-oss-120b"
    """Writes answers, and reads when the reading model is retired."""
    standup_pm_reading_model: str = "openai/gpt-oss-20b"
    """Reads prose, and answers when the answer model cannot."""

    hindsight_url: str | None = None
    """Without it, a Hindsight server is started on this machine."""
    hindsight_api_key: SecretStr | None = None
    """The key for `HINDSIGHT_URL`."""
    standup_pm_embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    """The embedded Hindsight's ONNX model on Hugging Face. The default is English."""
    standup_pm_memory_model_provider: str | None = None
    """Gives the embedded Hindsight a model, for observations and reflection: `openai`, `ollama` and so on."""
    standup_pm_memory_model_name: str | None = None
    """Without it, Hindsight's default for that provider."""
    standup_pm_memory_model_api_key: SecretStr | None = None
    """The key for that provider. `GROQ_API_KEY` is never used for it."""
    standup_pm_memory_model_url: str | None = None
    """Without it, the provider's own address."""

    database_url: SecretStr | None = None
    """Without it, a PostgreSQL server is started on this machine."""
    standup_pm_data_dir: Path = Field(default_factory=_default_data_dir)
    """Where the embedded servers keep everything."""


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = "; ".join(f"{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise UserError(f"{faults}. Correct it in the environment or in .env.") from None
