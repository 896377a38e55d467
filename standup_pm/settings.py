"""What an operator can set, in the environment or in `.env`."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.core.commands import Commands
from bot.core.errors import UserError

CommandName = Annotated[str, Field(pattern=r"^/[a-z0-9_-]{1,31}$")]
Port = Annotated[int, Field(ge=0, le=65535)]
LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "standup-pm"


class Settings(BaseSettings):
    """Every setting, each read from the environment variable of the same name in capitals."""

    model_config = SettingsConfigDict(
        env_file=".env",
        # Some editors begin a file with a byte-order mark, which would hide its first setting.
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        use_attribute_docstrings=True,
    )

    slack_bot_token: SecretStr | None = None
    """The Bot User OAuth Token, `xoxb-…`."""
    slack_app_token: SecretStr | None = None
    """An app-level token with `connections:write`, `xapp-…`."""
    slack_signing_secret: SecretStr | None = None
    """Turns on HTTP mode, which needs no app-level token."""
    slack_api_url: str = "https://slack.com/api/"
    """For GovSlack and stand-ins."""

    standup_pm_assign_command: CommandName = "/assign"
    """Slack gives a command to the app installed last, so another name may be needed."""
    standup_pm_decide_command: CommandName = "/decide"
    """The name of `/decide`."""
    standup_pm_pm_command: CommandName = "/pm"
    """The name of `/pm`."""

    groq_api_key: SecretStr | None = None
    """Without a key or a URL, the bot answers in plain words."""
    groq_base_url: str | None = None
    """Any OpenAI-compatible server, such as `http://localhost:11434/v1`."""
    standup_pm_answer_model: str = "openai/gpt-oss-120b"
    """Writes answers, and reads when the reading model is retired."""
    standup_pm_reading_model: str = "openai/gpt-oss-20b"
    """Reads the conversation, and answers when the answer model cannot."""
    standup_pm_model_timeout: float = Field(default=15, gt=0, le=86_400)
    """How many seconds one request to a model may take. A local model needs more."""

    hindsight_url: str | None = None
    """Without it, a Hindsight server is started on this machine."""
    hindsight_api_key: SecretStr | None = None
    """The key for `HINDSIGHT_URL`."""
    standup_pm_recall_seconds: float = Field(default=2.0, gt=0)
    """How long an answer waits for Hindsight before it goes out from the ledger alone."""
    standup_pm_reading_seconds: float = Field(default=2.0, ge=0)
    """How long a question waits for the language model to read the newest messages."""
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

    standup_pm_http_host: str = "127.0.0.1"
    """The address of the health, metrics and Slack routes."""
    standup_pm_http_port: Port | Literal["off"] = 8751
    """0 takes any free port."""
    standup_pm_listeners: int = Field(default=1, ge=1)
    """How many processes connect by Socket Mode. More connections than this cause a warning."""
    standup_pm_log_level: LogLevel = "INFO"
    """For the bot's own lines. Libraries log only warnings and errors."""

    @property
    def socket_mode(self) -> bool:
        """Whether to connect by Socket Mode, which is so unless only the signing secret is set."""
        return self.slack_app_token is not None or self.slack_signing_secret is None

    @property
    def commands(self) -> Commands:
        return Commands(
            self.standup_pm_assign_command, self.standup_pm_decide_command, self.standup_pm_pm_command
        )

    @field_validator("standup_pm_decide_command", "standup_pm_pm_command")
    @classmethod
    def _name_is_free(cls, name: str, checked: ValidationInfo) -> str:
        for other, taken in checked.data.items():
            if other.endswith("_command") and taken == name:
                raise ValueError(f"{name} is {other.upper()} already, and each command needs its own name")
        return name

    @field_validator("slack_api_url", "groq_base_url", "hindsight_url")
    @classmethod
    def _is_web_address(cls, url: str | None) -> str | None:
        if url and not url.strip().lower().startswith(("http://", "https://")):
            raise ValueError("it must start with http:// or https://")
        return url and url.strip()

    def with_default_commands(self) -> "Settings":
        """A copy with the usual command names, which standup logs and the demo's suggestions use."""
        names = (name for name in type(self).model_fields if name.endswith("_command"))
        return self.model_copy(update={name: type(self).model_fields[name].default for name in names})

    def without_models(self) -> "Settings":
        """A copy in which neither the bot nor Hindsight has a language model."""
        unset = dict.fromkeys(("groq_api_key", "groq_base_url", "standup_pm_memory_model_provider"))
        return self.model_copy(update=unset)

    @property
    def has_model(self) -> bool:
        return bool(self.groq_api_key or self.groq_base_url)

    def require_model(self) -> None:
        if not self.has_model:
            raise UserError("--model needs GROQ_API_KEY, or GROQ_BASE_URL for a server of your own.")


def load_settings() -> Settings:
    """Reads the settings, and raises a `UserError` that names any wrong one."""
    try:
        return Settings()
    except UnicodeDecodeError:
        raise UserError(".env is not readable as text. Save it as UTF-8.") from None
    except OSError as error:
        raise UserError(f"Cannot read .env ({error.strerror}). Let this user read it.") from None
    except ValidationError as error:
        faults = "; ".join(
            f"{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        )
        raise UserError(f"{faults}. Correct it in the environment or in .env.") from None
