"""What an operator can set, in the environment or in `.env`."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.core.commands import Commands
from bot.core.errors import UserError

CommandName = Annotated[str, Field(pattern=r"^/[a-z0-9_-]{1,31}$")]
Keys = Annotated[str, Field(pattern=r"^[\w\s,]*$")]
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

    standup_pm_github_token: SecretStr | None = None
    """A token that can read the issues, pull requests and metadata of the repositories."""
    standup_pm_github_repositories: str = Field(default="", pattern=r"^[\s,]*([\w.-]+/[\w.-]+([\s,]+|$))*$")
    """Those that channels may link, as `owner/name`."""
    standup_pm_github_url: str = "https://api.github.com"
    """For Enterprise Server, `https://HOST/api/v3`."""
    standup_pm_jira_url: str | None = None
    """The site, or for a scoped token `https://api.atlassian.com/ex/jira/CLOUD_ID`."""
    standup_pm_jira_site: str | None = None
    """Where people open tickets, if that is not the address above."""
    standup_pm_jira_email: str | None = None
    """The token's account in Jira Cloud. Without it, the server is taken to be Data Center."""
    standup_pm_jira_token: SecretStr | None = None
    """An API token, or in Data Center a personal access token."""
    standup_pm_jira_projects: Keys = ""
    """The keys of those that channels may link."""
    standup_pm_linear_key: SecretStr | None = None
    """An API key that can read."""
    standup_pm_linear_teams: Keys = ""
    """The keys of those that channels may link."""
    standup_pm_linear_url: str = "https://api.linear.app/graphql"
    """For stand-ins."""
    standup_pm_poll_minutes: float = Field(default=5, gt=0, le=1440)
    """How often each link is read."""
    standup_pm_leave_feeds: SecretStr | None = None
    """The addresses of ICS calendars of leave, with spaces between them."""

    standup_pm_mcp_port: int | None = Field(default=None, ge=1, le=65535)
    """Turns on the MCP server."""
    standup_pm_mcp_host: str = "127.0.0.1"
    """The address that it listens on."""
    standup_pm_mcp_url: str | None = None
    """Where people reach it, if that is through a proxy."""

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

    @property
    def mcp_url(self) -> str | None:
        """Where people's assistants reach the MCP server, if it is on."""
        local = f"http://127.0.0.1:{self.standup_pm_mcp_port}/mcp"
        return (self.standup_pm_mcp_url or local) if self.standup_pm_mcp_port else None

    @field_validator("standup_pm_leave_feeds")
    @classmethod
    def _are_feeds(cls, feeds: SecretStr | None) -> SecretStr | None:
        addresses = feeds.get_secret_value().lower().split() if feeds else []
        if not all(each.startswith(("http://", "https://", "webcal://", "webcals://")) for each in addresses):
            raise ValueError("each address must start with https:// or webcal://, with spaces between them")
        return feeds

    @field_validator("standup_pm_github_repositories", "standup_pm_jira_projects", "standup_pm_linear_teams")
    @classmethod
    def _has_its_token(cls, listed: str, checked: ValidationInfo) -> str:
        service = str(checked.field_name).rpartition("_")[0]
        needed = [f"{service}_{each}" for each in ("token", "key", *["url"] * service.endswith("jira"))]
        if listed and (missing := [e.upper() for e in needed if e in checked.data and not checked.data[e]]):
            raise ValueError(f"it needs {' and '.join(missing)} too")
        return listed

    @field_validator(
        *("slack_api_url", "groq_base_url", "hindsight_url", "standup_pm_github_url", "standup_pm_jira_url"),
        *("standup_pm_jira_site", "standup_pm_linear_url", "standup_pm_mcp_url"),
    )
    @classmethod
    def _is_web_address(cls, url: str | None) -> str | None:
        if url and not url.strip().lower().startswith(("http://", "https://")):
            raise ValueError("it must start with http:// or https://")
        return url and url.strip()

    def with_default_commands(self) -> "Settings":
        """A copy with the usual command names, which standup logs and the demo's suggestions use."""
        names = (name for name in type(self).model_fields if name.endswith("_command"))
        return self.model_copy(update={name: type(self).model_fields[name].default for name in names})

    def without_connections(self) -> "Settings":
        """A copy that names no tracker and no feed, and serves no MCP."""
        ours = (
            "standup_pm_github",
            "standup_pm_jira",
            "standup_pm_linear",
            "standup_pm_leave",
            "standup_pm_mcp",
        )
        fields = type(self).model_fields
        return self.model_copy(
            update={name: fields[name].default for name in fields if name.startswith(ours)}
        )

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
